import json
import re
import shutil

import pytest
from jsonschema import Draft202012Validator

from functions.public.openapi import DOCUMENT
from tests.support.own_game import FIRST_ID, install_game, python_with
from tests.support.server import register
from tests.support.world import play_out

pytestmark = pytest.mark.slow

PATIENT = "styles.toml", 'name = "High Card', 'move_time_ms = 600000\nname = "High Card'
NO_SECOND_CLOCK = "styles.toml", "move_time_ms = 60000\n", ""


@pytest.fixture
def server(tmp_path, monkeypatch, start_server):
    install_game(tmp_path, edits=[NO_SECOND_CLOCK, PATIENT])
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return start_server()


@pytest.fixture
def croupier(tmp_path, server):
    def run(*words):
        place = ("--data", server.data) if words[0] == "admin" else ("--server", server.url)
        done = python_with(tmp_path, "-m", "croupier", *words, *place)
        assert done.returncode == 0, done.stderr
        return done

    return run


def first_legal(state):
    return state["LegalMoves"][0]


def test_the_description_gains_the_game_and_renames_nothing(server):
    described = server.http.get("/openapi.json").json()
    built_in = json.loads(DOCUMENT.read_bytes())["components"]["schemas"]
    added = described["components"]["schemas"].keys() - built_in.keys()
    assert built_in.keys() <= described["components"]["schemas"].keys()
    assert all(name.startswith("HighCard") for name in added)

    def validate(reply, method, path):
        schema = described["paths"][path][method]["responses"]["200"]["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": described["components"]}).validate(reply)

    players = [register(server, name).offer(FIRST_ID) for name in ("ann", "bob")]
    validate(players[0].poll(), "post", "/Api/PollForGameState")
    game_id = play_out(players, first_legal)[0]["GameId"]
    for path in "/arena/games/{id}", "/arena/games/{id}/frames":
        validate(server.http.get(path.format(id=game_id)).json(), "get", path)


def test_what_an_uninstalled_game_leaves_stops_nothing_and_plays_on_when_it_is_back(server, croupier, tmp_path):
    ann, bob = register(server, "ann"), register(server, "bob")
    ended = play_out([bot.offer(FIRST_ID) for bot in (ann, bob)], first_legal)[0]["GameId"]
    running = [bot.offer(FIRST_ID + 1) for bot in (ann, bob)]
    for tournament in "cup", "plate":
        croupier(
            "admin", "tournament", "create", tournament, "--game", "high_card", "--close", "2h", "--open-places", 2
        )
    play_out([bot.offer(None, TournamentId="cup") for bot in (ann, bob)], first_legal)
    in_tournament = [bot.offer(None, TournamentId="plate") for bot in (ann, bob)]
    waiting = ann.offer(FIRST_ID + 1)
    before = running[0].state

    shutil.move(tmp_path / "high_card-1.dist-info", tmp_path / "uninstalled")
    server.restart()

    line = "The game high_card is not installed"
    assert server.output.count(line) == 1
    for refused in running[0].poll(), running[0].move({"Action": "SHOW"}), running[1].call("Resign"):
        assert (refused["Result"], line in refused["ErrorMessage"]) == ("TRY_AGAIN", True)
    for path in f"games/{ended}", f"games/{ended}/frames", f"games/{before['GameId']}":
        reply = server.http.get(f"/arena/{path}")
        assert (reply.status_code, line in reply.json()["ErrorMessage"]) == (404, True)
    assert ann.try_offer(FIRST_ID)["Result"] == "INVALID_GAME_STYLE"
    assert line in ann.try_offer(None, TournamentId="cup")["ErrorMessage"]
    assert ann.call("GetMyGames")["Result"] == "SUCCESS"
    assert waiting.call("CancelGameOffer")["Result"] == "SUCCESS"

    other = play_out([bot.offer(40) for bot in (ann, bob)])[0]["GameId"]
    for path in (
        "games",
        "games?status=live",
        "bots/ann/games?status=live",
        "bots/ann",
        "bots/ann/games",
        "styles",
        "tournaments",
        "tournaments/plate",
    ):
        assert server.http.get(f"/arena/{path}").status_code == 200, path
    exported = croupier("export", "--bot", "ann")
    assert [json.loads(record)["GameId"] for record in exported.stdout.splitlines()] == [other]
    assert exported.stderr.count(line) == 1
    for command in ["status"], ["bots"], ["styles"], ["backup", "saved"], ["tournament", "close", "cup"]:
        croupier("admin", *command)
    assert not re.search("Traceback|Error", server.output)

    shutil.move(tmp_path / "uninstalled", tmp_path / "high_card-1.dist-info")
    server.restart()
    assert running[0].state["Card"] == before["Card"]
    for players in running, in_tournament:
        assert {final["EndReason"] for final in play_out(players, first_legal)} == {"FINISHED"}
    assert "verified" in croupier("verify", ended).stdout.lower()
