import pytest


@pytest.fixture(params=[pytest.param("dynamodb", marks=pytest.mark.slow), "sqlite"])
def world(request):
    """moto is slow, and the protocols' quick tests already run the arena on it."""
    return request.getfixturevalue(f"{request.param}_world")
