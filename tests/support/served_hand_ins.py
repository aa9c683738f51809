"""Hand-ins on a real server, in the real sandbox."""

import sys

from tests.support.admin import admin
from tests.support.hand_ins import zip_of
from tests.support.outside import missing, program
from tests.support.server import eventually

GAME = "four_in_a_row"
# Of two such bots, the first to move wins.
LEFTMOST = """
from croupier import FourInARowMove
GAME = "four_in_a_row"

def each_move(view): ...

def move(view):
    each_move(view)
    return FourInARowMove(column=view.legal_columns[0])
"""


def require_sandbox():
    if sys.platform != "linux":
        missing("The sandbox needs Linux")
    program("bwrap")


def open_to_anyone(server, *flags):
    require_sandbox()
    admin("--data", server.data, "hand-ins", "--from", "anyone", *flags)
    return server


def leftmost(code=""):
    return zip_of({"bot.py": LEFTMOST + code})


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
