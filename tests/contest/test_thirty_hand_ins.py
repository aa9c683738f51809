"""Thirty teams hand in at different times and leave, and the server is killed while it plays their contest."""

from collections import Counter
from contextlib import closing
from itertools import permutations

import pytest

from croupier.admin.target import host_arena
from croupier.server.data_folder import open_store
from tests.support.admin import admin, csv_rows
from tests.support.hand_ins import zip_of
from tests.support.served_hand_ins import GAME, hand_in, open_to_anyone
from tests.support.server import eventually, register

TEAMS = [f"team-{number}" for number in range(30)]
GAMES = 30 * 29
PATIENCE_S = 900

# Short games, in which some teams are better than others.
BOT = """
import random
from croupier import FourInARowMove

GAME = "four_in_a_row"

def move(view):
    own = 0 if view.color == "cyan" else 6
    strays = own not in view.legal_columns or random.random() < {}
    return FourInARowMove(column=random.choice(view.legal_columns) if strays else own)
"""


@pytest.mark.slow
def test_every_game_is_played_once_and_the_standings_equal_a_recount(start_server):
    server, hashes = open_to_anyone(start_server()), {}
    for number, team in enumerate(TEAMS):
        reply = hand_in(server, register(server, team), zip_of({"bot.py": BOT.format(number / 100)}))
        hashes[team] = reply["Submission"]["Sha256"]
    admin("--data", server.data, "tournament", "create", "cup", "--hand-ins", "--game", GAME)

    def stored_games():
        with closing(open_store(server.data)) as store:
            return store.count("ended")

    eventually(lambda: stored_games() > GAMES // 10, PATIENCE_S)
    server.kill()
    assert stored_games() < GAMES
    server.restart()
    eventually(lambda: stored_games() >= GAMES, PATIENCE_S)
    eventually(lambda: server.http.get("/arena/tournaments/cup").json()["Final"])

    with closing(open_store(server.data)) as store:
        games = [host_arena(store).games.get(int(item.key.sort.split("#")[1])).value for item in store.query("ended")]
    assert sorted(tuple(seat.name for seat in game.seats) for game in games) == sorted(permutations(TEAMS, 2))
    assert {(seat.name, seat.version) for game in games for seat in game.seats} == set(hashes.items())
    assert {game.ending.reason for game in games} == {"finished"}
    recount = Counter()
    for game in games:
        for seat, own, other in zip(game.seats, game.ending.ranks, reversed(game.ending.ranks), strict=True):
            recount[seat.name] += 1 if own < other else 0.5 * (own == other)
    standings = csv_rows(admin("--data", server.data, "tournament", "standings", "cup", "--csv"))
    assert {row["Team"]: float(row["Points"]) for row in standings} == recount
    assert len(set(recount.values())) > 5
