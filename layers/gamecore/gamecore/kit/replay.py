"""Playing a game again from its start, its moves and its forfeits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from .state import AnyState, Move

Cause = Literal["start", "move", "interlude", "forfeit"]


class Step(NamedTuple):
    """A state of the game, and what led to it. "interlude" means that the state before it was one."""

    cause: Cause
    state: AnyState
    move_number: int  # The moves of all seats so far.
    seats: tuple[int, ...] = ()  # The seat that moved, or those that forfeited.
    move: Move | None = None  # As it was played.


def replay(
    start: AnyState,
    moves: Iterable[tuple[int, Move]],
    forfeits: Iterable[tuple[int, tuple[int, ...]]] = (),
    *,
    moves_before: int = 0,
) -> Iterator[Step]:
    """Every state in order. A move comes with its seat, and a forfeit's seats with the number of moves before it.

    `start` may be a state in the middle of a game, after `moves_before` moves. Raises IllegalMove when it reaches one.
    """
    leaving: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)
    for after_moves, seats in forfeits:
        leaving[after_moves].append(seats)

    def until_next_move(step: Step) -> list[Step]:
        steps = _through_interludes(step)
        for seats in leaving.get(step.move_number, ()):
            left = steps[-1].state.without(frozenset(seats))
            steps += _through_interludes(Step("forfeit", left, step.move_number, seats))
        return steps

    steps = until_next_move(Step("start", start, moves_before))
    yield from steps
    for number, (seat, move) in enumerate(moves, moves_before + 1):
        state = steps[-1].state
        played = state.check(seat, move)
        steps = until_next_move(Step("move", state.after(seat, played), number, (seat,), played))
        yield from steps


def _through_interludes(step: Step) -> list[Step]:
    steps = [step]
    while (following := steps[-1].state.resume()) is not None:
        steps.append(Step("interlude", following, step.move_number))
    return steps


def ended_deals(steps: Iterable[Step], *, revealed: bool) -> Iterator[object]:
    """Each deal or round that ended, once, as a spectator sees it."""
    last = None
    for step in steps:
        previous = step.state.spectator_view(revealed=revealed).previous
        if previous != last:
            yield previous
        last = previous
