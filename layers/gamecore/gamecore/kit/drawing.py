"""The layout that every game's drawing shares: moves are numbered in the margin."""

from collections.abc import Iterable, Sequence

from .replay import Step

_MARGIN = 5


def move_line(step: Step, names: Sequence[str], deed: str) -> str:
    return f"{step.move_number:>{_MARGIN}}  {names[step.seats[0]]} {deed}"


def aside(text: str) -> str:
    return f"{'':{_MARGIN}}  {text}"


def spaced(things: Iterable[object]) -> str:
    return f"[{' '.join(map(str, things))}]"


def stacks_line(names: Sequence[str], stacks: Sequence[int]) -> str:
    return ", ".join(f"{name} {stack:,}" for name, stack in zip(names, stacks, strict=True))
