"""Hand-ins on a real server, in the real sandbox."""

import sys

from tests.support.admin import admin
from tests.support.hand_in_games import STACKER
from tests.support.hand_ins import zip_of
from tests.support.outside import missing, program
from tests.support.server import eventually

GAME = "four_in_a_row"


def require_sandbox():
    if sys.platform != "linux":
        missing("The sandbox needs Linux")
    program("bwrap")


def open_to_anyone(server, *flags):
    require_sandbox()
    admin("--data", server.data, "hand-ins", "--from", "anyone", *flags)
    return server


def stacker(code=""):
    return zip_of({"bot.py": STACKER + code})


def send(server, started, archive):
    return server.http.post(started["UploadUrl"], data=started["UploadFields"], files={"file": archive})


def hand_in(server, bot, archive):
    """The reply to FinishSubmission."""
    started = bot.call("StartSubmission", Game=GAME)
    assert send(server, started, archive).status_code == 204
    return bot.call("FinishSubmission", UploadId=started["UploadId"])


def checked(bot):
    """Its latest version, once that has been checked."""
    eventually(lambda: bot.call("GetSubmissions")["Submissions"][0]["Status"] != "CHECKING")
    return bot.call("GetSubmissions")["Submissions"][0]
