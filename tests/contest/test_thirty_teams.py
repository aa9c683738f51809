"""A whole contest over HTTP, with a team that never comes, a bot that crashes and a server that is killed."""

import os
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import Future
from contextlib import closing
from itertools import combinations
from threading import Thread

import pytest

from croupier.client.api import Api
from croupier.client.credentials import Keyring
from croupier.client.registration import register_bot
from croupier.client.run import Plan, Run
from croupier.client.transport import HttpTransport
from dev.local_bots import load_local, local_bots
from gamecore.clock import SystemClock
from tests.support.admin import admin, csv_rows
from tests.support.client import write_bot

TEAMS = ["=SUM(A1)", "Équipe Zéro", *(f"Team {number}" for number in range(3, 31))]
ABSENT, CRASHING = "Team 7", "Team 12"
GAMES_TO_PLAY = 29 * 28 // 2
PATIENCE_S = 300

# Short games that either side may win: each bot keeps to one column, and now and then strays.
BOT = """
    import os, random, signal
    from croupier import FourInARowMove

    GAME = "four_in_a_row"
    moves = 0

    def move(view):
        global moves
        moves += 1
        if str(moves) == os.environ.get("CRASH_AT_MOVE"):
            os.kill(os.getppid(), signal.SIGKILL)  # The command, whose process runs the bot's.
            signal.pause()
        own = 0 if view.color == "cyan" else 6
        stray = own not in view.legal_columns or random.random() < 0.15
        return FourInARowMove(column=random.choice(view.legal_columns) if stray else own)
"""


def in_background(function, *arguments):
    """A daemon, so that a failed test need not wait for its bots."""
    future = Future()

    def work():
        try:
            future.set_result(function(*arguments))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=work, daemon=True).start()
    return future


def sign_up(url, invites, folder, monkeypatch):
    """Each team's credentials. Every team has a config folder of its own, as if on its own laptop."""
    credentials = {}
    with closing(HttpTransport(url)) as transport:
        for number, (team, row) in enumerate(zip(TEAMS, invites, strict=True)):
            monkeypatch.setenv("CROUPIER_CONFIG_DIR", str(folder / team))
            register_bot(url, transport, f"bot-{number}", row["Invite code"])
            credentials[team] = Keyring(url).choose(None)
    return credentials


def play(url, credentials, file):
    games = []
    with closing(HttpTransport(url)) as transport:
        run = Run(
            Api(url, credentials, transport, SystemClock()), local_bots(file), Plan(games=None, tournament_id="cup")
        )
        run.play(games.append, lambda notice: None)
    return games


def play_in_a_process(url, config, path, crash_at_move=""):
    command = [sys.executable, "-m", "croupier", "play", path, "--tournament", "cup", "--server", url]
    environment = os.environ | {"CROUPIER_CONFIG_DIR": str(config), "CRASH_AT_MOVE": crash_at_move}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE_S)


def wait_for_games(server, count, players):
    give_up_at = time.monotonic() + PATIENCE_S
    while True:
        table = server.http.get("/arena/tournaments/cup").json()["Standings"]
        statuses = Counter(game["Status"] for team in table for game in team["Games"])
        if statuses["PLAYED"] >= 2 * count:
            return statuses
        assert not [player.result() for player in players if player.done()], "A bot stopped before the close."
        assert time.monotonic() < give_up_at, statuses
        time.sleep(0.5)


def public_records(server):
    records, page = [], {}
    while True:
        listed = server.http.get("/arena/games", params={"limit": 200} | page).json()
        records += [server.http.get(f"/arena/games/{game['GameId']}").json() for game in listed["Games"]]
        if not listed["Next"]:
            return records
        page = {"after": listed["Next"]}


def recount(records, team_of):
    """The rules of docs/hosting.md, with none of the arena's code: each team's rank and figures."""
    taken = {team: {} for team in TEAMS}
    for record in records:
        teams = [team_of[bot_id] for bot_id in record["Players"]]
        for seat, team in enumerate(teams):
            taken[team][teams[1 - seat]] = 0.5 if record["Winner"] is None else float(record["Winner"] == seat)
    for team in set(TEAMS) - {ABSENT}:
        taken[team][ABSENT], taken[ABSENT][team] = 1, 0
    total = {team: sum(taken[team].values()) for team in TEAMS}
    merit = {
        team: (
            total[team],
            sum(points for other, points in taken[team].items() if total[other] == total[team]),
            sum(points * total[other] for other, points in taken[team].items()),
        )
        for team in TEAMS
    }
    best_first = sorted(merit.values(), reverse=True)
    return {
        team: [best_first.index(merit[team]) + 1, *merit[team], *map(list(taken[team].values()).count, (1, 0.5, 0))]
        for team in TEAMS
    }


@pytest.mark.slow
def test_thirty_teams_finish_a_round_robin(start_server, tmp_path, monkeypatch):
    server = start_server("--registration", "invite")
    roster, path = tmp_path / "roster.csv", write_bot(tmp_path, BOT)
    students = "".join(f"Student {number};{team}\r\n" for number, team in enumerate(TEAMS * 2))
    roster.write_text(f"Spring Cup;\r\n;\r\nStudent;TEAM\r\n{students}", encoding="utf-8-sig", newline="")

    def host(*arguments):
        return admin("--data", server.data, *arguments)

    credentials = sign_up(server.url, csv_rows(host("invite", "--roster", roster)), tmp_path, monkeypatch)
    terms = "--game four_in_a_row --games-per-pairing 1 --time-bank 5m --close 1h"
    host("tournament", "create", "cup", "--roster", roster, *terms.split())

    file = load_local(path)
    steady = [team for team in TEAMS if team not in (ABSENT, CRASHING)]
    unsteady = (server.url, tmp_path / CRASHING, path)
    players = [in_background(play, server.url, credentials[steady[0]], file)]
    try:
        # Its game stays open, on the time bank, until after the server's own crash.
        assert play_in_a_process(*unsteady, crash_at_move="2").returncode == -signal.SIGKILL
        players += [in_background(play, server.url, credentials[team], file) for team in steady[1:]]
        assert wait_for_games(server, GAMES_TO_PLAY // 4, players)["UNPLAYED"] > GAMES_TO_PLAY // 2
        server.kill()
        assert "Running games: 0" not in host("status").stdout
        server.restart()
        resuming = in_background(play_in_a_process, *unsteady)
        wait_for_games(server, GAMES_TO_PLAY, [*players, resuming])
    finally:
        host("tournament", "close", "cup")  # Which sends every bot home.

    resumed = resuming.result(PATIENCE_S)
    assert resumed.returncode == 0, resumed.stderr
    assert "Resuming 1 game." in resumed.stderr

    records = public_records(server)
    team_of = {each.bot_id: team for team, each in credentials.items()}
    pairings = Counter(frozenset(team_of[bot_id] for bot_id in record["Players"]) for record in records)
    assert pairings == Counter(map(frozenset, combinations(set(TEAMS) - {ABSENT}, 2)))
    assert {(record["Reason"], record["TournamentId"], record["Sealed"]) for record in records} == {
        ("FINISHED", "cup", False)
    }

    expected = recount(records, team_of)
    export = host("tournament", "standings", "cup", "--csv")
    columns = ("Rank", "Points", "Head to head", "Sonneborn-Berger", "Wins", "Draws", "Losses")
    assert export.stderr == f"Final. Games: {GAMES_TO_PLAY} played, 29 awarded, 0 running, 0 unplayed.\n"
    assert {row["Team"]: [float(row[column]) for column in columns] for row in csv_rows(export)} == {
        team.replace("=", "'="): figures for team, figures in expected.items()
    }

    # What each bot was told agrees too, less the win that it was awarded.
    for team, player in zip(steady, players, strict=True):
        told = Counter(game.view.game_status for game in player.result(PATIENCE_S))
        assert [told["WON"] + 1, told["DRAWN"], told["LOST"]] == expected[team][-3:]
