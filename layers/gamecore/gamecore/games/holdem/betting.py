"""What a seat may bet. This is all that differs between classic and standard betting."""

from typing import NamedTuple

from gamecore.kit.state import IllegalMove

from .rules import HoldemRules


class HoldemMove(NamedTuple):
    fold: bool = False
    bet_size: int | None = None  # The chips that this move adds; 0 checks.


FOLD = HoldemMove(fold=True)


class BetSizes(NamedTuple):
    """The limits on a move's `bet_size`."""

    call: int
    min_raise: int | None  # None where no raise is possible.
    most: int


NO_BET = BetSizes(call=0, min_raise=None, most=0)


def bet_sizes(rules: HoldemRules, owed: int, stack: int, opponent_stack: int) -> BetSizes:
    """`owed` is how far the opponent's bet is ahead of the mover's."""
    if owed >= stack or not opponent_stack:
        call = min(owed, stack)
        return BetSizes(call, None, call)
    if rules.betting == "classic":
        return BetSizes(owed, owed + 1, min(stack, owed + opponent_stack))
    # With two seats, what is owed is the last raise of this round, or else part of the big blind.
    return BetSizes(owed, min(stack, owed + max(owed, rules.big_blind)), stack)


def as_played(rules: HoldemRules, move: HoldemMove, owed: int, stack: int, opponent_stack: int) -> HoldemMove:
    """FOLD, or a bet within the limits. Raises IllegalMove."""
    fold, size = move
    if fold:
        return FOLD
    call, min_raise, most = bet_sizes(rules, owed, stack, opponent_stack)
    if rules.betting == "classic":
        return FOLD if size is None or size < call else HoldemMove(False, min(size, most))

    if size is None:
        fault = "A move needs a bet size or a fold."
    elif call <= size <= owed:  # Matching a bet that is more than the stack calls all-in.
        return HoldemMove(False, call)
    elif min_raise is not None and min_raise <= size <= most:
        return move
    elif size < 0:
        fault = "A bet can't be negative."
    elif size < call:
        fault = "That is too little to call."
    elif size > stack:
        fault = f"That is more than your stack of {stack}."
    elif min_raise is None:
        fault = "Your opponent is all-in, so you can't raise."
    else:
        fault = "That is less than the minimum raise."
    raise IllegalMove(f"{fault} {_choices(call, min_raise, most)}")


def _choices(call: int, min_raise: int | None, most: int) -> str:
    stay = f"add {call} to {'call' if call else 'check'}"
    if min_raise is None:
        return f"You may fold, or {stay}."
    amounts = str(most) if min_raise == most else f"{min_raise} to {most}"
    return f"You may fold, {stay}, or add {amounts} to raise."
