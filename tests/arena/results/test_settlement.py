"""A game of more than two seats is paid, rated and recorded by its whole order of finish."""

from dataclasses import replace

import pytest
from openskill.models import PlackettLuce

from croupier.records.verifying import verify_record
from gamecore.arena.results.settlement import payouts
from gamecore.referee.game import Terms
from tests.support.records import NAMES, new_game, played_on

TERMS = Terms(3000, 50, stake=10, prize=35, rated=True)
FOUR = NAMES[:4]


@pytest.mark.parametrize(
    ("ranks", "paid"),
    [
        ((3, 1, 4, 2), [0, 35, 0, 0]),
        ((3, 1, 4, 1), [0, 18, 0, 17]),
        ((1, 1, 4, 1), [12, 12, 0, 11]),
        ((1, 1, 1, 1), [10, 10, 10, 10]),
    ],
)
def test_those_who_are_first_share_the_prize(ranks, paid):
    assert payouts(TERMS, ranks) == paid


def settle(world, game):
    """Each seat's winnings, and its rating."""
    arena, bots = world.arena, [world.register(name) for name in FOUR]
    before = [bot.balance for bot in bots]
    arena.games.create(replace(game, terms=TERMS), [])
    assert arena.deadlines.current(game.id).value.settled
    won = [bot.balance - balance for bot, balance in zip(bots, before, strict=True)]
    return won, [arena.ratings.of(arena.accounts.get(name))["liars_dice"] for name in FOUR]


def openskill_mus(ranks):
    model = PlackettLuce()
    return [rating.mu for [rating] in model.rate([[model.rating()] for _ in ranks], ranks=list(ranks))]


def test_four_seats_are_settled_in_their_order_of_finish(world):
    game = played_on(new_game("liars_dice", names=FOUR, dice_per_player=1))
    won, ratings = settle(world, game)
    record = verify_record(world.arena.spectators.record(game.id))
    assert sorted(record.ranks) == [1, 2, 3, 4]
    assert record.payoffs == pytest.approx([{1: 1, 2: 1 / 3, 3: -1 / 3, 4: -1}[rank] for rank in record.ranks])
    assert won == [35 * (rank == 1) for rank in record.ranks]
    assert [rating.mu for rating in ratings] == pytest.approx(openskill_mus(record.ranks))
    assert [(rating.wins, rating.losses) for rating in ratings] == [(rank == 1, rank > 1) for rank in record.ranks]


def test_a_seat_that_leaves_at_once_comes_last_and_lifts_nobody(sqlite_world):
    game = new_game("liars_dice", names=FOUR, dice_per_player=1).after_forfeit(frozenset({3}), "resigned", 0)
    game = played_on(game)
    _, (*stayed, left) = settle(sqlite_world, game)
    ranks = verify_record(sqlite_world.arena.spectators.record(game.id)).ranks
    assert ranks[3] == 4
    assert [rating.mu for rating in stayed] == pytest.approx(openskill_mus(ranks[:3]))
    assert (left.mu, left.sigma) == pytest.approx((openskill_mus(ranks)[3], 25 / 3))


def test_a_seat_that_leaves_early_gains_nothing_from_those_that_left_before_it(sqlite_world):
    game = new_game("liars_dice", names=FOUR)
    for seat in 3, 2, 1:
        game = game.after_forfeit(frozenset({seat}), "resigned", 0)
    arena = sqlite_world.arena
    for name in FOUR:
        sqlite_world.register(name)
    arena.games.create(replace(game, terms=TERMS), [])
    assert arena.deadlines.current(game.id).value.ending.ranks == (1, 2, 3, 4)
    board, _ = arena.ratings.leaderboard("liars_dice", 10)
    last_place = openskill_mus((1, 2, 3, 4))[3]
    assert {each.bot_id: each.mu for each in board} == pytest.approx(dict.fromkeys(FOUR[1:], last_place))
