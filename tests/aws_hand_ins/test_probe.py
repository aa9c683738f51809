"""The probe aims at two loopback servers of the test's own. A network namespace stands in for the runner's VPC."""

import json

import pytest

from gamecore.aws_hand_ins.probe import objection_to
from gamecore.runner import players
from gamecore.runner.remote.player import Tenants
from tests.support.hand_in_stack import stacker
from tests.support.hand_ins import invited
from tests.support.outside import program

pytestmark = pytest.mark.slow


@pytest.fixture
def cut_off(monkeypatch):
    words = program("bwrap"), "--dev-bind", "/", "/", "--unshare-net"
    return lambda: monkeypatch.setattr(players, "PYTHON_HOST", (*words, *players.PYTHON_HOST))


def refusal(bot):
    return bot.call("StartSubmission", Game="holdem").get("ErrorMessage")


def test_uploads_are_refused_until_a_bot_has_failed_to_reach_the_stack(untested_stack, cut_off):
    stack, bot = untested_stack, invited(untested_stack, "Ann")
    assert refusal(bot) == "The arena is testing its sandbox before its first hand-in. Try again in a minute."
    stack.sweep()
    stack.deliver()
    assert "does not hold: a test bot could reach the API, reach the table." in refusal(bot)
    cut_off()
    stack.run_until_idle()
    assert refusal(bot) is None
    assert stack.planned() == []


def test_hand_ins_that_a_restore_brought_wait_for_the_probe(stack, cut_off):
    bot = stack.hand_in("Ann", stacker(0, "raise SystemExit"))
    stack.arena.backend.verdict.record("untested")
    stack.sweep()
    stack.deliver()
    assert [request["Unpack"] for _, request in stack.runner_calls if "Unpack" in request] == ["probe"]
    cut_off()
    stack.run_until_idle()
    assert bot.call("GetSubmissions")["Submissions"][0]["Status"] == "FAILED"


def test_a_target_that_is_down_proves_nothing(untested_stack, cut_off):
    cut_off()
    stack, bot = untested_stack, invited(untested_stack, "Ann")
    stack.servers[1].shutdown(2)
    refusal(bot)
    stack.run_until_idle()
    assert "could not test its sandbox. Even the referee can't reach the table." in refusal(bot)


def test_a_name_that_can_be_looked_up_is_a_way_out(stack, cut_off):
    cut_off()

    def call(tenant, request, wait_s):
        return stack.tenants.invoke(tenant, json.dumps(request))

    tenants = Tenants(call, stack.clock, stack.clock.now() + 1000)
    url = f"http://localhost:{stack.servers[0].getsockname()[1]}"
    assert "a test bot could look up the API. Tell" in objection_to(tenants, {"the API": url})
