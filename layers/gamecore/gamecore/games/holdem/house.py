"""The house's Hold'em bots. Both keep within the view's bet sizes, so they suit either kind of betting."""

from random import Random

from gamecore.kit.cards import RANKS

from .betting import FOLD, HoldemMove
from .equity import share_against_random
from .views import HoldemView

SAMPLES = 120  # Deals imagined for a decision after the flop, which puts a hand's strength within about 0.045.
_RIVAL_WEIGHT = 0.5  # A hand's share against several is near a power of its share against one, and far cheaper.
_RIVAL_PAYS = 0.35


def practise(view: HoldemView, luck: Random) -> HoldemMove:
    """Ignores its cards. It bets in proportion to the pot, so that a game lasts."""
    roll = luck.random()
    if roll < 0.2:
        return _raise(view, luck.uniform(0.25, 1))
    if roll < 0.45 and view.call_size:
        return FOLD
    return _call(view)


def competition(view: HoldemView, luck: Random) -> HoldemMove:
    """Raises its strong hands, calls when the pot pays for it, and now and then bluffs."""
    # An opponent who has put in more probably holds more than a random hand, so each large bet asks for a better one.
    large_bets = sum(not action.is_player and action.bet_size > view.big_blind for action in view.deal_actions)
    rivals = sum(not each.folded for each in view.seats) - 1
    chance = _strength(view, luck) ** (1 + 0.35 * large_bets + _RIVAL_WEIGHT * (rivals - 1))
    # A smaller share is worth a raise where more seats can pay it.
    lead = chance * (1 + _RIVAL_PAYS * (rivals - 1))
    if lead > 0.58:
        return _raise(view, 1 if lead > 0.75 else 0.6)
    if not view.call_size:
        return _raise(view, 0.6) if view.board_cards and luck.random() < 0.12 / rivals**2 else _call(view)
    return _call(view) if chance * (view.pot_to_call + view.call_size) >= view.call_size else FOLD


def _strength(view: HoldemView, luck: Random) -> float:
    """The share of the pot that this hand would win, on average, in a showdown with a random one."""
    if not view.board_cards:
        return _opening_strength(*view.player_hand)
    return share_against_random(view.player_hand, view.board_cards, 1, SAMPLES, luck)


def _opening_strength(first: str, second: str) -> float:
    """A line fitted to sampled showdowns, typically within 0.025: closer than SAMPLES deals, and far cheaper."""
    low, high = sorted(RANKS.index(card[0]) for card in (first, second))
    if low == high:
        return 0.51 + 0.029 * high
    return 0.272 + 0.0203 * high + 0.0117 * low + 0.026 * (first[1] == second[1])


def _call(view: HoldemView) -> HoldemMove:
    return HoldemMove(bet_size=view.call_size)


def _raise(view: HoldemView, share_of_pot: float) -> HoldemMove:
    if view.min_raise_size is None:
        return _call(view)
    wanted = view.call_size + round(share_of_pot * (view.pot_to_call + view.call_size))
    return HoldemMove(bet_size=min(max(wanted, view.min_raise_size), view.max_bet_size))
