"""What becomes of a bet that is outside its limits, in classic and in standard betting."""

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


def as_played(rules: HoldemRules, move: HoldemMove, sizes: BetSizes, owed: int, stack: int) -> HoldemMove:
    """FOLD, or a bet within the limits. Raises IllegalMove. `owed` is what it takes to match the highest bet."""
    size, (call, min_raise, most) = move.bet_size, sizes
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
        fault = (
            "An opponent is all-in, so you can't raise: nobody could call, or the all-in was less than a full raise."
        )
    else:
        fault = "That is less than the minimum raise."
    raise IllegalMove(f"{fault} {_choices(call, min_raise, most)}")


def _choices(call: int, min_raise: int | None, most: int) -> str:
    stay = f"add {call} to {'call' if call else 'check'}"
    if min_raise is None:
        return f"You may fold, or {stay}."
    amounts = str(most) if min_raise == most else f"{min_raise} to {most}"
    return f"You may fold, {stay}, or add {amounts} to raise."
