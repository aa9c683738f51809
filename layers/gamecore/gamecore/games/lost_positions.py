"""Positions that a seat has as good as lost, in a running game of two. They can arise within a few moves."""

from gamecore.games.base import AnyState
from gamecore.games.blackjack import Blackjack
from gamecore.games.four_in_a_row import FourInARow, FourInARowMove
from gamecore.games.holdem.state import Holdem
from gamecore.games.liars_dice import LiarsDice

_MOVES_AHEAD = 4


def is_lost(state: AnyState, seat: int) -> bool:
    match state:
        case FourInARow():
            return _is_forced_to_lose(state, seat, _MOVES_AHEAD)
        case Holdem():
            chips = [stack + bet + state.pot // 2 for stack, bet in zip(state.stacks, state.bets, strict=True)]
            return _is_far_behind(chips, seat)
        case Blackjack():
            # A seat's own view has the deal that it has just lost, which the table settles only once both finish.
            views = map(state.view, (0, 1))
            return _is_far_behind([view.player_stack + view.player_bet for view in views], seat)
        case LiarsDice():
            return _is_far_behind(list(state.round.dice_counts), seat)
    return False


def _is_far_behind(holdings: list[int], seat: int) -> bool:
    return 2 * holdings[seat] <= holdings[1 - seat]


def _is_forced_to_lose(state: FourInARow, seat: int, moves_ahead: int) -> bool:
    if state.outcome or not moves_ahead:
        return state.outcome is not None and state.outcome.winner == 1 - seat
    [mover] = state.movers
    following = (state.after(mover, FourInARowMove(column)) for column in state.view(mover).legal_columns)
    return (all if mover == seat else any)(_is_forced_to_lose(each, seat, moves_ahead - 1) for each in following)
