"""What a match reports of Hold'em, beside who won.

A deal's luck is the pot times the change in a hand's share of it, summed over the dealing and each turn of the board.
The pot is fixed before those cards are seen, so the luck averages 0 whatever the bots do.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from random import Random

from gamecore.kit.chance import block
from gamecore.kit.measuring import Winnings

from . import hands
from .betting import FOLD, HoldemMove
from .equity import quick_share
from .hands import first_dealt, hand_rank
from .history import BOARD_SIZES, PREFLOP, RIVER
from .rules import HoldemRules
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
        return int(last.outcome.payoffs[seat])
    is_whole = last.previous is not None and last.previous.number == last.rules.deals
    return last.bankrolls[seat] + (0 if is_whole else -_forfeited(last) if seat else _forfeited(last))


def winnings(turns: Iterable[Turn], last: Holdem, seat: int) -> Winnings:
    """Over the finished deals or, where stacks are reset, over them all."""
    rules, deal = last.rules, last.previous
    finished = deal.number if deal else 0
    if last.bankrolls:
        won, counted = last.bankrolls[0], rules.deals
        if finished < counted:
            won, turns = won + _forfeited(last), [*turns, (last, FOLD)]
    else:
        won, counted = deal.starting_stacks[0] + deal.nets[0] - rules.stack if deal else 0, finished
    by_deal = groupby(turns, key=lambda turn: turn[0].deal_number)
    luck = sum(_luck(list(moves)) for number, moves in by_deal if number <= counted)
    # All is reckoned for seat 0, so that a pair in which the bots played alike cancels exactly.
    sign = -1 if seat else 1
    return Winnings(sign * won / rules.big_blind, sign * luck / rules.big_blind, counted)


def _forfeited(last: Holdem) -> int:
    """What seat 0 gains if a seat that has forfeited folds each remaining deal, so that crashing saves no chips."""
    assert last.outcome
    rules, winner = last.rules, last.outcome.winner
    if winner is None:
        return 0
    loser, big_blind = 1 - winner, min(rules.big_blind, rules.stack)
    later = range(last.deal_number + 1, rules.deals + 1)
    lost = last.pot // 2 + last.bets[loser]
    lost += sum(rules.small_blind if first_dealt(number, 2) == loser else big_blind for number in later)
    return lost if loser else -lost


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
