import subprocess
import sys

import pytest

from dev.benchmark import cold_start


@pytest.mark.slow
def test_a_tiny_pass_plays_the_recorded_move():
    figures = cold_start.measure(tiny=True)
    assert min(figures.values()) > 0
    whole = figures["init_ms"] + figures["first_move_ms"]
    assert figures["cold_start_vs_boto3"] == pytest.approx(whole / figures["boto3_ms"])


def test_an_answered_call_imports_no_powertools():
    script = """
import sys
from types import SimpleNamespace
from functions.bot_api.make_move import handler
from gamecore.clock import SystemClock
assert handler({"body": "{}"}, None, SimpleNamespace(clock=SystemClock()))["statusCode"] == 400
assert "aws_lambda_powertools" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
