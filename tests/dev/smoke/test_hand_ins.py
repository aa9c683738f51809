"""The smoke test's hand-ins, against a stack on moto that works while the smoke test waits."""

import json
import time
from types import SimpleNamespace

import httpx
import pytest
import requests

from dev.smoke import checks, hand_ins
from dev.smoke.bots import Pair
from dev.smoke.checks import Failed, Skipped
from dev.smoke.deployment import Deployment
from tests.support.hand_in_stack import hand_in_stack
from tests.support.outside import program

pytestmark = pytest.mark.slow


@pytest.fixture
def smoke(monkeypatch):
    def smoke(stack):
        def answer(request):
            if request.url.host == "arena.test":
                reply = stack.call(request.url.path.rpartition("/")[2], **json.loads(request.content))
                return httpx.Response(reply.status, json=reply)
            return httpx.Response(requests.post(str(request.url), request.content, headers=request.headers).status_code)

        waiting = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: stack.deliver() or stack.sweep())
        monkeypatch.setattr(checks, "time", waiting)
        deployment = Deployment("https://arena.test")
        deployment.http = httpx.Client(transport=httpx.MockTransport(answer))
        pair = Pair(deployment)
        pair.sign_up(stack.arena.invites.make())
        return hand_ins.check(deployment, pair)

    return smoke


def test_both_starters_pass(smoke, tmp_path):
    program("node")
    with hand_in_stack(tmp_path) as stack:
        stack.pass_the_probe()
        assert smoke(stack).endswith("passed their checks.")


def test_it_waits_for_the_probe_and_fails_if_that_gets_out(smoke, tmp_path):
    with hand_in_stack(tmp_path) as stack, pytest.raises(Failed, match="a test bot could reach the API"):
        smoke(stack)


def test_hand_ins_that_are_off_are_skipped(smoke, tmp_path):
    with hand_in_stack(tmp_path, HandIns="off") as stack, pytest.raises(Skipped, match="HandIns=on"):
        smoke(stack)
