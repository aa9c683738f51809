"""Tables of every size keep their rules under faults, and the simulation would notice if they did not."""

from collections import Counter
from dataclasses import replace

import pytest

from gamecore.arena.lobby import matching, tables
from gamecore.arena.lobby.offers import Offer
from gamecore.arena.play import deadlines
from gamecore.arena.results import ratings, settlement
from gamecore.games.holdem import places, views
from gamecore.games.holdem import state as holdem
from gamecore.games.liars_dice.state import LiarsDice
from gamecore.referee import game as referee
from gamecore.referee.game import Game
from tests.simulation.mutations import TABLE_SEEDS, assert_some_seed_fails
from tests.simulation.simulation import simulate
from tests.simulation.tables import SEAT_COUNTS

pytestmark = pytest.mark.slow

KINDS = ("holdem", "liars_dice", "staked", "free", "rated", "unrated", "house")
EVENTS = (
    *("named_opponent", "filtered", "one_user_twice", "watched"),
    *("resigned_in_turn", "resigned_out_of_turn", "timeout_in_turn", "left_to_the_house"),
    *("showdown_seen", "showdown_with_a_folded_hand", "ranked", "ranked_early", "shared_rank"),
    *("rated_in_full", "rated_without_a_leaver"),
)
COVERED = {
    *(f"{seats} seats: {kind}" for seats in SEAT_COUNTS for kind in KINDS),
    *(f"table: {event}" for event in EVENTS),
}


def test_the_seeds_reach_every_kind_of_table_at_every_size():
    seen = sum(map(simulate, TABLE_SEEDS), Counter())
    assert not COVERED - seen.keys()


def wrapped(owner, name, change):
    """A patch in which `change` gets what the real function returned, and then its arguments."""
    real = getattr(owner, name)
    return owner, name, lambda *args, **options: change(real(*args, **options), *args, **options)


def at_tables(owner, name, change):
    """For a method of Game. It is left as it is with two seats, so only a larger table can show the fault."""
    return wrapped(owner, name, lambda real, game, *args: change(real, game, *args) if len(game.seats) > 2 else real)


def leavers_see_all(update, game, index, now):
    if game.state.game == "liars_dice" and game.forfeit_of(index) and not game.ending:
        dice = game.state.view(min(game.state.movers)).dice
        return update._replace(view=replace(update.view, dice=dice))
    return update


def with_the_last_round_shown(view, state, revealed):
    if not view.previous:
        return view
    return replace(view, previous=replace(view.previous, dice=state.previous.all_dice(state.seed)))


def awaits_house_until_a_forfeit(game):
    return not game.forfeits and any(game.seats[index].kind == "house" for index in game.state.movers)


def with_the_old_clock(after, game, seats, reason, now):
    for index in after.state.movers:
        after = after.with_seat(index, since=game.seats[index].since)
    return after


def with_the_next_seat_out(after, game, now):
    [mover] = game.state.movers
    return game.after_forfeit(frozenset({(mover + 1) % len(game.seats)}), "timeout", now)


def unshared(paid, terms, ranks):
    return [terms.prize * (rank == 1) for rank in ranks] if len(ranks) > 2 else paid


def with_a_chip_lost(taken, staked, hand_ranks):
    return [chips - (len(hand_ranks) > 2 and chips == max(taken)) for chips in taken]


def newest_first(shown, game, index, now):
    if game.seats[index].interludes_due < 2:
        return shown
    *older, newest = game.interludes
    return replace(game, interludes=(newest, *older)).with_seat(
        index, interludes_due=game.seats[index].interludes_due - 1
    ), game._update_of(index, newest, None, now)


real_hands, real_estimates = views._seen_hands, ratings._estimates
FAULTS = {
    "a showdown shows the folded hands": (
        (views, "_seen_hands", lambda held, shown, folded, *rest: real_hands(held, shown, frozenset(), *rest)),
        "saw a hidden card",
    ),
    "a leaver sees the mover's dice": (at_tables(Game, "update_for", leavers_see_all), "Seat . saw hidden dice"),
    "a spectator sees the dice of a round that a forfeit ended": (
        wrapped(LiarsDice, "spectator_view", with_the_last_round_shown),
        "spectator saw hidden dice",
    ),
    "a pot for three loses a chip": (wrapped(holdem, "payouts", with_a_chip_lost), "made or lost chips"),
    "each of the first gets the whole prize": (wrapped(settlement, "payouts", unshared), "should have"),
    "a filter is ignored": (
        wrapped(Offer, "_accepts", lambda real, offer, _: real or (offer.style.seats > 2 and not offer.style.stake)),
        "seats a bot that would not",
    ),
    "a named opponent need not come": ((tables, "_missing", lambda table: set()), "without the opponent"),
    "one user may stake twice": (
        (Offer, "_shuns_own_user", property(lambda offer: offer.filters.not_same_user)),
        "one user twice",
    ),
    "one user's two bots are rated": (
        wrapped(matching, "_how_arranged", lambda real, offers: None if len(offers) > 2 else real),
        "is rated, wrongly",
    ),
    "a table is never found among more offers than seats": (
        wrapped(matching, "fill_table", lambda real, own, others: real if len(others) < own.style.seats else None),
        "all left waiting",
    ),
    "a seated offer stays in the queue": (
        wrapped(matching, "dequeue", lambda writes, offer: writes if offer.value.style.seats == 2 else []),
        "stayed in the queue|should have",
    ),
    "a table starts a seat short": (
        wrapped(matching, "fill_table", lambda real, *_: real and real[1:]),
        "with a seat empty",
    ),
    "the next mover inherits a clock": (at_tables(Game, "after_forfeit", with_the_old_clock), "ran before its turn"),
    "the wrong seat times out": (at_tables(Game, "after_timeout", with_the_next_seat_out), "on another's turn"),
    "every leaver is told that it is last": (
        (referee, "ranks_if_all_left", lambda state, seats: (seats,) * seats),
        "Rank that is not the record's",
    ),
    "the first to run out of chips ranks higher": (
        wrapped(
            holdem,
            "outcome_of",
            lambda _, rules, gains, busted, left: places.outcome_of(rules, gains, busted[::-1], left),
        ),
        "wrong order of finish",
    ),
    "a showdown is not noted as seen": (
        at_tables(
            Game,
            "shown_to",
            lambda shown, game, index, now: (game, shown[1]) if game.seats[index].interludes_due else shown,
        ),
        "shown a showdown twice",
    ),
    "a showdown is passed over": (
        at_tables(Game, "shown_to", lambda shown, game, index, now: (shown[0], game.update_for(index, now))),
        "missed a showdown",
    ),
    "the latest showdown comes first": (at_tables(Game, "shown_to", newest_first), "out of order"),
    "only the last deal is kept": ((holdem.Holdem, "_still_news", lambda state: ()), "heard of"),
    "all losers are rated alike": (
        (ratings, "_estimates", lambda rated, ranks: real_estimates(rated, [min(rank, 2) for rank in ranks])),
        "not what the rated games give",
    ),
    "only a move makes the house play": (
        (deadlines, "_house_moves_at", lambda game: 2**62),
        "never settled|still running",
    ),
    "the house can time out": ((Game, "awaits_house", property(awaits_house_until_a_forfeit)), "house forfeited"),
}


@pytest.mark.parametrize(("patch", "complaint"), FAULTS.values(), ids=FAULTS)
def test_it_fails_if(monkeypatch, patch, complaint):
    monkeypatch.setattr(*patch)
    assert_some_seed_fails(complaint, TABLE_SEEDS)
