import pytest

from tests.support.hand_in_stack import hand_in_stack


@pytest.fixture
def untested_stack(tmp_path):
    with hand_in_stack(tmp_path) as stack:
        yield stack


@pytest.fixture
def stack(untested_stack):
    untested_stack.pass_the_probe()
    return untested_stack
