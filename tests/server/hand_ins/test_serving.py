import hashlib
import os
import signal
import subprocess

import pytest

from gamecore.catalog import GAMES
from tests.support.admin import admin, csv_rows
from tests.support.hand_ins import zip_of
from tests.support.processes import is_running
from tests.support.served_hand_ins import GAME, checked, hand_in, leftmost, open_to_anyone
from tests.support.server import eventually, match, register


def test_hand_ins_are_checked_and_play_a_tournament_that_another_process_made(start_server):
    server = open_to_anyone(start_server())
    ann, bob = register(server, "ann"), register(server, "bob")
    for archive, reason in (
        (zip_of({"notes.txt": ""}), "The zip holds no bot."),
        (zip_of({"croupier.toml": 'game = "holdem"\ncommand = "node bot.js"'}), "It plays holdem"),
        (leftmost().replace(b"bot.py", b"bot.px", 1), "The zip is damaged"),
    ):
        hand_in(server, ann, archive)
        assert checked(ann)["Reason"].startswith(reason)
    archive = leftmost("def each_move(view): print(view.time_left_ms)")
    for bot in ann, bob:
        assert hand_in(server, bot, archive)["Submission"]["Sha256"] == hashlib.sha256(archive).hexdigest()

    admin("--data", server.data, "tournament", "create", "cup", "--hand-ins", "--game", GAME, "--time-bank", "4m")

    def points():
        return [
            row["Points"] for row in csv_rows(admin("--data", server.data, "tournament", "standings", "cup", "--csv"))
        ]

    eventually(lambda: points() == ["1", "1"])
    game_id = server.http.get("/arena/tournaments/cup").json()["Standings"][0]["Games"][0]["GameId"]
    assert int(ann.call("GetGameLog", GameId=game_id)["Output"].split()[0]) > 240_000
    assert "Will try again" not in server.output


def test_without_a_sandbox_uploads_are_refused_and_all_else_works(start_server, monkeypatch, tmp_path):
    monkeypatch.setitem(os.environ, "PATH", str(tmp_path))
    server = start_server()
    reply = register(server, "cy1").call("StartSubmission", Game=GAME)
    assert reply["Result"] == "HAND_INS_ARE_OFF"
    assert "The sandbox needs" in reply["ErrorMessage"]
    assert "Hand-ins are refused" in server.output
    mover, _ = match(server, GAMES[GAME].free_style)
    assert mover.move({"Column": 0})["Result"] == "SUCCESS"


def descendants_of(pid):
    table = subprocess.check_output(["ps", "-eo", "pid=,ppid="], text=True)
    parents, found = dict(map(str.split, table.splitlines())), {str(pid)}
    while more := {child for child, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {str(pid)}


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_server_and_the_check_is_not_blamed_on_the_bot(start_server, stop):
    server = open_to_anyone(start_server())
    ann = register(server, "ann")
    hand_in(server, ann, leftmost("import time; time.sleep(1000)"))
    eventually(lambda: len(descendants_of(server.process.pid)) >= 7)  # With the bot and what keeps it.
    started = descendants_of(server.process.pid)
    server.process.send_signal(stop)
    eventually(lambda: not any(map(is_running, started)))
    server.restart()
    assert ann.call("GetSubmissions")["Submissions"][0]["Status"] == "CHECKING"


@pytest.mark.slow
def test_a_fault_of_the_arenas_own_is_logged_and_the_game_played_once_it_is_mended(start_server):
    server = open_to_anyone(start_server())
    archive = leftmost()
    for name in "ann", "bob":
        hand_in(server, bot := register(server, name), archive)
        checked(bot)
    [kept] = (server.data / "hand-ins").iterdir()
    aside = kept.rename(server.data / "aside")
    admin("--data", server.data, "tournament", "create", "cup", "--hand-ins", "--game", GAME)
    eventually(lambda: server.output.count("is missing or damaged") >= 2)
    aside.rename(kept)
    eventually(lambda: server.http.get("/arena/tournaments/cup").json()["Final"])
    assert [row["Points"] for row in server.http.get("/arena/tournaments/cup").json()["Standings"]] == [1, 1]
