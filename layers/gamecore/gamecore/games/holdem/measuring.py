"""What a match reports of Hold'em, beside who won."""

from collections.abc import Iterable, Mapping
from operator import add

from gamecore.kit.measuring import Winnings

from .betting import FOLD
from .luck import Turn, heads_up_luck, table_luck
from .rules import HoldemRules
from .seating import Seating, next_seating, positions
from .state import Holdem

_LARGE_POT = 100  # Big blinds. Deeper stacks seldom go in.


def is_judged_on_chips(rules: HoldemRules) -> bool:
    return rules.reset_stacks


def large_pot(rules: HoldemRules) -> float:
    return min(rules.stack / rules.big_blind, _LARGE_POT)


def chips(last: Holdem, seat: int) -> int:
    """Where stacks are reset, a forfeit's payoff is a stack a deal, which would decide a whole tournament."""
    assert last.outcome
    if len(last.stacks) > 2 and not any(seat in group for group in last.left):
        return _won_in_play(last, seat)
    return round(last.bankrolls[seat] + _forfeited(last)[seat] if last.bankrolls else last.outcome.payoffs[seat])


def winnings(turns: Iterable[Turn], last: Holdem) -> tuple[Winnings, ...]:
    """Over the finished deals or, where stacks are reset, over them all."""
    rules, deal, seats = last.rules, last.previous, range(len(last.stacks))
    finished = deal.number if deal else 0
    if last.bankrolls:
        won, counted = list(map(add, last.bankrolls, _forfeited(last))), rules.deals
    else:
        won = [deal.starting_stacks[seat] + deal.nets[seat] - rules.stack if deal else 0 for seat in seats]
        counted = finished
    if len(seats) > 2:
        lucks = table_luck(turns, len(seats))
    else:
        lucks = heads_up_luck([*turns, (last, FOLD)] if finished < counted else turns, counted)
    return tuple(Winnings(won[seat] / rules.big_blind, lucks[seat] / rules.big_blind, counted) for seat in seats)


def _won_in_play(last: Holdem, seat: int) -> int:
    """With the pot that it was left alone in, if the game ended so."""
    pot = 0 if last.is_out(seat) else sum(last.staked)
    if last.bankrolls:
        return last.bankrolls[seat] + pot - last.staked[seat]
    return last.stacks[seat] + pot - last.rules.stack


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
