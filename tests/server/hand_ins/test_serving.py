import hashlib
import os

from gamecore.catalog import GAMES
from tests.support.admin import admin, csv_rows
from tests.support.hand_ins import zip_of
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
