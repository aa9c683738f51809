"""Hold'em with the stacks reset for each deal."""

import pytest

from gamecore.games.holdem import SPEC
from gamecore.games.holdem.rules import HoldemRules
from gamecore.games.holdem.state import Holdem
from gamecore.kit.seat_view import seat_view
from tests.support.holdem import SEED, fix_cards, holdem, play
from tests.support.records import after, croupier, new_game, record_json, save


def duplicate(**rules):
    return Holdem.start(HoldemRules(betting="standard", reset_stacks=True, **rules), SEED)


@pytest.fixture
def _seat_0_wins(monkeypatch):
    fix_cards(monkeypatch, "AS AD", "KS KD", "2C 7D 9H JS 3C")


@pytest.mark.usefixtures("_seat_0_wins")
def test_a_lost_stack_is_full_again_for_the_next_deal():
    showdown = play(duplicate(), 990, 980)
    assert (showdown.stacks, showdown.outcome) == ((2000, 0), None)
    view = showdown.resume().view(1)
    assert (view.deal_number, view.player_stack, view.opponent_stack, view.bankroll) == (2, 990, 980, -1000)


@pytest.mark.usefixtures("_seat_0_wins")
def test_the_larger_total_wins_whoever_won_the_last_deal():
    ended = play(play(duplicate(deals=2), 990, 980).resume(), 90, "fold")
    assert (ended.stacks, ended.outcome.payoffs, ended.outcome.winner) == ((980, 1020), (980, -980), 0)
    assert SPEC.wire.score_in_words(seat_view(SPEC, ended, 0)) == "a bankroll of +980 chips"


def test_equal_totals_draw():
    assert play(duplicate(deals=2), "fold", "fold").outcome.ranks == (1, 1)


@pytest.mark.usefixtures("_seat_0_wins")
def test_a_seat_that_leaves_loses_however_far_ahead_it_was():
    ahead = play(play(duplicate(), 990, 980).resume(), 990, 980).resume()
    assert (ahead.is_lost(0), ahead.is_lost(1)) == (False, True)
    assert ahead.without(frozenset({0})).outcome.payoffs == (-10_000, 10_000)


def test_where_stacks_carry_over_there_is_no_bankroll():
    assert play(holdem(), "fold").view(0).bankroll is None


@pytest.mark.parametrize(("rules", "message"), [({"stack": 10}, "small_blind"), ({"stack": 10**9}, "times deals")])
def test_rules_that_cannot_be_played_are_refused(rules, message):
    with pytest.raises(ValueError, match=message):
        duplicate(**rules)


def test_a_replay_shows_the_bankrolls(tmp_path):
    game = after(new_game("holdem", deals=2, reset_stacks=True), (True,), (False, 50), (True,))
    drawn = croupier("replay", save(tmp_path, record_json(game))).stdout
    assert "bob, dealer, stack 1,000, bankroll +10" in drawn
    assert "Bankrolls: ann -30, bob 30" in drawn


def test_an_online_tournament_never_repeats_cards(world):
    bots = [world.register(name) for name in ("ann", "bob")]
    world.arena.director.create("cup", world.arena.styles.get(23), world.clock.now() + 3_600_000, open_places=2)
    hashes = set()
    for _ in range(2):
        players = [bot.offer(None, TournamentId="cup") for bot in bots]
        assert players[0].state["Bankroll"] == 0
        hashes.add(players[0].state["SeedHash"])
        players[0].call("Resign")
    assert len(hashes) == 2
