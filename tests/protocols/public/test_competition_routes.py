"""Leaderboards, bots, tournaments and styles, as anyone may read them."""

import pytest

from tests.support.resigning import resign_after
from tests.support.world import event


def get(world, function, query=None, **path):
    return world.invoke(f"public.{function}", event(method="GET", query=query, path_parameters=path))


def beats(winner, loser, style=40, **fields):
    return resign_after(4, loser.offer(style, **fields), winner.offer(style, **fields))["GameId"]


def test_a_leaderboard_is_ranked_across_its_pages(world):
    ann, bob, cat = (world.register(name) for name in ("Ann", "bob", "cat"))
    assert get(world, "leaderboard", game="four_in_a_row") == {"Next": None, "Game": "four_in_a_row", "Bots": []}
    for winner, loser in ((ann, bob), (ann, cat), (bob, cat)):
        beats(winner, loser)
    first = get(world, "leaderboard", {"limit": "2"}, game="Four_in_a_Row")
    second = get(world, "leaderboard", {"limit": "2", "after": first["Next"]}, game="four_in_a_row")
    rows = [(bot["Rank"], bot["BotId"], bot["Games"], bot["Wins"]) for bot in first["Bots"] + second["Bots"]]
    assert (rows, second["Next"]) == ([(1, "Ann", 2, 2), (2, "bob", 2, 1), (3, "cat", 2, 0)], None)
    best = first["Bots"][0]
    assert best["Rating"] == pytest.approx(best["Mu"] - 3 * best["Sigma"], abs=0.03)


def test_a_bots_profile_has_its_record_and_curve(world):
    ann, bob = world.register("Ann", InviteCode=world.arena.invites.make(team="Aces")), world.register("bob")
    beats(ann, bob)
    beats(bob, ann)
    profile = get(world, "bot", id="ann")
    [rating] = profile.pop("Ratings")
    assert profile == {"BotId": "Ann", "Team": "Aces"}
    assert (rating["Game"], rating["Wins"], rating["Losses"]) == ("four_in_a_row", 1, 1)
    assert [point["Games"] for point in rating["Curve"]] == [1, 2]
    assert rating["Curve"][-1]["Rating"] == rating["Rating"]


def test_a_tournament_shows_its_standings_and_seals_its_records_until_the_close(world):
    arena = world.arena
    arena.director.create("Cup", arena.styles.get(20), world.clock.now() + 60_000, teams=["Absent"], open_places=2)
    ann, bob = (world.register(name).offer(None, TournamentId="cup") for name in ("ann", "bob"))
    game_id = resign_after(0, bob, ann)["GameId"]
    [listed] = get(world, "tournaments")["Tournaments"]
    assert (listed["TournamentId"], listed["Status"], listed["TeamCount"]) == ("Cup", "OPEN", 3)
    cup = get(world, "tournament", id="CUP")
    assert not cup["Final"]
    assert cup["Standings"][0]["Games"][2:] == [
        {"Opponent": 2, "Status": "PLAYED", "GameId": game_id, "Points": 1, "Chips": None},
        {"Opponent": 2, "Status": "UNPLAYED", "GameId": None, "Points": None, "Chips": None},
    ]
    record = get(world, "game", id=str(game_id))
    assert ("Seed" in record, record["View"]["Hands"]) == (False, [["XX", "XX"], ["XX", "XX"]])

    world.clock.sleep(60_000)
    cup = get(world, "tournament", id="cup")
    assert (cup["Status"], cup["Final"]) == ("CLOSED", True)
    figures = ("Team", "BotId", "Points", "PlayedPoints", "AwardedPoints", "Wins", "Losses")
    assert [tuple(row[name] for name in figures) for row in cup["Standings"]] == [
        ("ann", "ann", 4, 1, 3, 4, 0),
        ("Absent", None, 0, 0, 0, 0, 4),
        ("bob", "bob", 0, 0, 0, 0, 4),
    ]
    assert "Seed" in get(world, "game", id=str(game_id))


def test_styles_name_only_the_bots_that_would_play_anyone(world):
    ann, bob, cat = (world.register(name) for name in ("ann", "bob", "cat"))
    cat.offer(30)
    world.clock.sleep(200_000)
    for _ in range(2):
        ann.offer(40, DontPlayAgainstSameBot=True)
    bob.offer(40, OpponentId="cat")
    waiting = {style["GameStyleId"]: style["WaitingBots"] for style in get(world, "styles")["Styles"]}
    assert {style: bots for style, bots in waiting.items() if bots} == {40: ["ann"]}
    offers = {style["GameStyleId"]: style["WaitingOffers"] for style in get(world, "styles")["Styles"]}
    assert {style: count for style, count in offers.items() if count} == {40: 2}


@pytest.mark.parametrize(
    ("function", "query", "path", "status"),
    [
        ("leaderboard", None, {"game": "chess"}, 400),
        ("leaderboard", {"after": "x~y"}, {"game": "holdem"}, 400),
        ("bot", None, {"id": "nobody"}, 404),
        ("tournament", None, {"id": "x" * 3000}, 404),
    ],
    ids=range(4),
)
def test_what_is_not_there_is_refused_with_a_sentence(sqlite_world, function, query, path, status):
    reply = get(sqlite_world, function, query, **path)
    assert (reply.status, list(reply)) == (status, ["Result", "ErrorMessage"])
