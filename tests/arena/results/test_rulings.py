"""A game that the host rules out comes off the ratings."""

import pytest

from gamecore.arena.results.ratings import Change, Rating
from tests.arena.tournaments.test_tournaments import join, tournament
from tests.support.resigning import resign_after


def beats(winner, loser, moves=4):
    waiting = join(winner)
    return resign_after(moves, join(loser), waiting)["GameId"]


def board(world):
    """Each bot's rating, which must be the one on the leaderboard."""
    rows = {}
    for listed in world.arena.ratings.leaderboard("four_in_a_row", 10)[0]:
        [own] = world.arena.ratings.of(world.arena.accounts.get(listed.bot_id)).values()
        assert (own.mu, own.curve[-1]) == (listed.mu, (own.games, round(own.score, 2)))
        assert [games for games, _ in own.curve] == sorted({games for games, _ in own.curve})
        rows[own.bot_id] = (round(own.mu, 6), round(own.sigma, 6), own.wins, own.losses)
    return rows


@pytest.mark.parametrize("moves", [4, 0], ids=["played", "empty"])
def test_voiding_the_latest_game_puts_the_ratings_back_as_they_were(world, moves):
    ann, bob, cat = tournament(world)
    beats(cat, ann)
    before = board(world)
    game_id = beats(ann, bob, moves)
    assert board(world) != before
    for _ in range(2):
        world.arena.director.void("cup", game_id)
        assert board(world) == before
    assert world.arena.ratings.of(world.arena.accounts.get("bob")) == {}


def test_voiding_an_earlier_game_leaves_nearly_what_the_later_ones_alone_give(sqlite_world):
    ann, bob, cat, dan, eve, fay = tournament(sqlite_world, ("ann", "bob", "cat", "dan", "eve", "fay"))
    game_id = beats(ann, bob)
    for winner, loser in (ann, cat), (dan, ann), (eve, fay), (bob, eve):
        if winner is bob:
            sqlite_world.arena.director.void("cup", game_id)
        beats(winner, loser)
    rows = board(sqlite_world)
    assert rows["ann"] == pytest.approx(rows["eve"], abs=0.25)


def test_a_disqualified_teams_games_come_off_the_ratings_until_it_is_taken_back(world):
    ann, bob, cat = tournament(world)
    director = world.arena.director
    beats(bob, cat)
    without = board(world)
    beats(ann, bob), beats(cat, ann)
    whole = board(world)
    voided = beats(ann, cat)
    for _ in range(2):
        director.set_disqualified("cup", "ann", True)
        assert board(world) == without
    director.void("cup", voided)
    director.set_disqualified("cup", "bob", True)
    director.set_disqualified("cup", "ann", False)
    assert board(world).keys() == {"ann", "cat"}
    director.set_disqualified("cup", "bob", False)
    assert board(world) == whole


def test_of_two_rulings_at_once_the_ratings_follow_the_later(sqlite_world):
    ann, bob, _ = tournament(sqlite_world)
    beats(ann, bob)
    before, director = board(sqlite_world), sqlite_world.arena.director
    sqlite_world.store.before_next_commit(lambda: None)
    sqlite_world.store.before_next_commit(lambda: director.set_disqualified("cup", "ann", False))
    director.set_disqualified("cup", "ann", True)
    assert board(sqlite_world) == before


def test_no_ruling_leaves_a_rating_less_sure_than_a_new_bots():
    rating = Change(0, precision=1, weighted_mu=25).applied(Rating("ann", sigma=5, wins=2), (1, 2), -1)
    assert (rating.mu, rating.sigma) == pytest.approx((25, 25 / 3))
