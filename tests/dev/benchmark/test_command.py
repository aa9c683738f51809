import json
import subprocess

import pytest

from dev.benchmark.targets import TARGETS, Target
from tests.support.outside import CHECKOUT, program


@pytest.mark.slow
def test_a_tiny_pass_prints_one_object_with_every_figure():
    program("node")
    program("npm")
    printed = subprocess.check_output([CHECKOUT / "scripts/bench", "--tiny", "--json"], timeout=900)
    figures = json.loads(printed)
    assert list(figures) == list(TARGETS)
    assert min(figures.values()) > 0


def test_a_figure_on_the_wrong_side_of_its_target_is_a_miss():
    at_least, at_most = Target("part", at_least=2), Target("part", at_most=2)
    verdicts = [target.verdict(figure).split()[0] for target in (at_least, at_most) for figure in (1.9, 2, 2.1)]
    assert verdicts == ["MISSES", "meets", "meets", "meets", "meets", "MISSES"]
