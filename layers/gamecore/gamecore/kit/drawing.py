"""The layout that every game's drawing shares: moves are numbered in the margin."""

from collections.abc import Iterable, Iterator, Sequence

from .replay import Step
from .spec import GameSpec
from .state import AnyState

_MARGIN = 5


def step_lines(spec: GameSpec, before: AnyState | None, step: Step, names: Sequence[str]) -> Iterator[str]:
    """By the game's own `draw_step`, or else the move and then the table. `before` is None at the start."""
    if draw_step := getattr(spec.part("drawing"), "draw_step", None):
        yield from draw_step(before, step, names)
        return
    assert spec.draw_view
    yield ""
    if step.move is not None:
        sent = spec.wire.move.from_move(step.move).model_dump(mode="json", exclude_none=True)
        fields = (name if value is True else f"{name} {value}" for name, value in sent.items() if value is not False)
        yield move_line(step, names, f"plays {', '.join(fields) or 'an empty move'}")
    picture = spec.draw_view(step.state.spectator_view(revealed=True), names)
    yield from (aside(line).rstrip() for line in picture.splitlines())


def move_line(step: Step, names: Sequence[str], deed: str) -> str:
    return f"{step.move_number:>{_MARGIN}}  {names[step.seats[0]]} {deed}"


def aside(text: str) -> str:
    return f"{'':{_MARGIN}}  {text}"


def spaced(things: Iterable[object]) -> str:
    return f"[{' '.join(map(str, things))}]"


def stacks_line(names: Sequence[str], stacks: Sequence[int]) -> str:
    return ", ".join(f"{name} {stack:,}" for name, stack in zip(names, stacks, strict=True))
