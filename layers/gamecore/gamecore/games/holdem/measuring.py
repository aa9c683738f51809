"""What a match reports of Hold'em, beside who won.

A deal's luck is the pot times the change in a hand's share of it, summed over the dealing and each turn of the board.
The pot is fixed before those cards are seen, so the luck averages 0 whatever the bots do.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import floor
from operator import add
from random import Random

from gamecore.kit.chance import block
from gamecore.kit.measuring import Winnings

from . import hands
from .betting import FOLD, HoldemMove
from .equity import quick_share
from .hands import hand_rank
from .history import BOARD_SIZES, PREFLOP, RIVER
from .rules import HoldemRules
from .seating import Seating, next_seating, positions
from .state import Holdem

Turn = tuple[Holdem, HoldemMove]

_LARGE_POT = 100  # Big blinds. Deeper stacks seldom go in.
_BIG_BLINDS_A_SHUFFLE, _MOST_SHUFFLES = 25, 4  # A share that more chips ride on is sampled more closely.


def is_judged_on_chips(rules: HoldemRules) -> bool:
    return rules.reset_stacks


def large_pot(rules: HoldemRules) -> float:
    return min(rules.stack / rules.big_blind, _LARGE_POT)


def chips(last: Holdem, seat: int) -> int:
    """Where stacks are reset, a forfeit's payoff is a stack a deal, which would decide a whole tournament."""
    assert last.outcome
    if last.bankrolls is None:
        return _in_whole_chips(last.outcome.payoffs)[seat]
    return last.bankrolls[seat] + _in_whole_chips(_forfeited(last))[seat]


def winnings(turns: Iterable[Turn], last: Holdem) -> tuple[Winnings, ...]:
    """Over the finished deals or, where stacks are reset, over them all."""
    rules, deal, seats = last.rules, last.previous, range(len(last.stacks))
    finished = deal.number if deal else 0
    if last.bankrolls:
        won, counted = list(map(add, last.bankrolls, _forfeited(last))), rules.deals
        if finished < counted:
            turns = [*turns, (last, FOLD)]
    else:
        won = [deal.starting_stacks[seat] + deal.nets[seat] - rules.stack if deal else 0 for seat in seats]
        counted = finished
    by_deal = groupby(turns, key=lambda turn: turn[0].deal_number)
    lucks = [0.0] * len(seats)
    if len(seats) == 2:
        # It is reckoned for seat 0, so that a pair in which the bots played alike cancels exactly.
        luck = sum(_luck(list(moves)) for number, moves in by_deal if number <= counted)
        lucks = [luck, -luck]
    return tuple(Winnings(won[seat] / rules.big_blind, lucks[seat] / rules.big_blind, counted) for seat in seats)


def _in_whole_chips(amounts: Sequence[float]) -> list[int]:
    """Of amounts that add up to 0, as these then do. The odd chips of a share go to the first seats that have one."""
    whole = [floor(amount) for amount in amounts]
    for seat in [seat for seat, amount in enumerate(amounts) if amount % 1][: -sum(whole)]:
        whole[seat] += 1
    return whole


def _forfeited(last: Holdem) -> list[float]:
    """What each seat gains if those that left fold each remaining deal, so that crashing saves no chips.

    The seats that stayed share it equally.
    """
    assert last.outcome
    seats = range(len(last.stacks))
    left_in = {seat: number for group, number in zip(last.left, last.left_in, strict=False) for seat in group}
    if not (last.previous and last.previous.number == last.rules.deals):  # Too few were left to play on.
        left_in = {seat: left_in.get(seat, last.deal_number) for seat in seats if last.outcome.ranks[seat] > 1}
    lost = {seat: last.staked[seat] + _blinds_missed(last, seat, left_in) for seat in left_in}
    share = sum(lost.values()) / (len(seats) - len(lost))
    return [-lost[seat] if seat in lost else share for seat in seats]


def _blinds_missed(last: Holdem, seat: int, left_in: Mapping[int, int]) -> int:
    """What the seat would have posted after it left, had it alone stayed."""
    rules, seating, missed = last.rules, Seating(len(last.stacks)), 0
    for number in range(2, rules.deals + 1):
        absent = frozenset(other for other, went in left_in.items() if other != seat and went < number)
        seating = next_seating(seating, number - 1, absent)
        if number > left_in[seat]:
            _, small_blind, big_blind, _ = positions(seating, number)
            missed += {small_blind: rules.small_blind, big_blind: min(rules.big_blind, rules.stack)}.get(seat, 0)
    return missed


def _luck(turns: list[Turn]) -> float:
    """Seat 0's, in chips."""
    state, (fold, size) = turns[-1]
    rules = state.rules
    pots = {before.round: before.pot for before, _ in turns}  # As each round's cards were dealt.
    pots[PREFLOP] = 2 * min(rules.big_blind, rules.stack)
    if not fold:
        assert state.mover is not None
        last_pot = state.pot + 2 * (state.bets[state.mover] + (size or 0))
        pots |= dict.fromkeys(range(state.round + 1, RIVER + 1), last_pot)
    # Gathered by share, the sum needs only those of the last round, and of rounds in which the pot grew.
    luck = -pots[PREFLOP] / 2
    for round, pot in pots.items():
        if weight := pot - pots.get(round + 1, 0):
            shuffles = min(1 + abs(weight) // (_BIG_BLINDS_A_SHUFFLE * rules.big_blind), _MOST_SHUFFLES)
            luck += weight * _share(state.seed, state.deal_number, round, shuffles)
    return luck


@lru_cache(maxsize=4096)  # The other game of the pair asks for most of them again.
def _share(seed: str, deal_number: int, round: int, shuffles: int) -> float:
    (first, second), board = hands.deal_cards(seed, deal_number)
    if round == RIVER:
        mine, theirs = hand_rank(first + board), hand_rank(second + board)
        return 0.5 if mine == theirs else float(mine < theirs)
    luck = Random(block(seed, f"holdem/shares/{round}", deal_number))
    return quick_share(first, second, board[: BOARD_SIZES[round]], shuffles, luck)
