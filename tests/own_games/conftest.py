import itertools

import pytest

_numbers = itertools.count(1)


@pytest.fixture
def name():
    """Of no game that this process has imported."""
    return f"card{next(_numbers)}"
