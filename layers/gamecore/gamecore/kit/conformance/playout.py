"""A game that the suite has played, with every state that it went through."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gamecore.kit.state import AnyState


class Action(NamedTuple):
    """A seat's move, some seats leaving or, with neither, the end of an interlude."""

    seat: int = 0
    move: Any = None
    leaving: frozenset[int] = frozenset()

    def applied_to(self, state: AnyState) -> Any:
        if self.leaving:
            return state.without(self.leaving)
        return state.resume() if self.move is None else state.after(self.seat, self.move)

    def as_code(self) -> str:
        if self.leaving:
            return f"without({self.leaving!r})"
        return "resume()" if self.move is None else f"after({self.seat}, {self.move!r})"


class Playout(NamedTuple):
    seats: int
    actions: list[Action]
    states: list[Any]  # The one before each action, and the last.

    @property
    def last(self) -> Any:
        return self.states[-1]

    def add(self, action: Action) -> None:
        following = action.applied_to(self.last)
        self.actions.append(action)
        self.states.append(following)

    def transitions(self) -> Iterator[tuple[Any, Action, Any]]:
        return zip(self.states, self.actions, self.states[1:], strict=False)

    def up_to(self, count: int) -> "Playout":
        return Playout(self.seats, self.actions[:count], self.states[: count + 1])

    def again(self, seed: str, actions: Iterable[Action] = ()) -> "Playout":
        """With the same rules and seats."""
        first = self.states[0]
        other = Playout(self.seats, [], [first.start(first.rules, seed, self.seats)])
        for action in actions:
            other.add(action)
        return other

    def as_code(self) -> list[str]:
        """Python that leaves the last state in `state`."""
        first = self.states[0]
        kinds = type(first), first.rules_type, first.move_type
        modules = {kind.__module__: [each for each in kinds if each.__module__ == kind.__module__] for kind in kinds}
        return [
            *(f"from {module} import {', '.join(kind.__name__ for kind in own)}" for module, own in modules.items()),
            f"state = {type(first).__name__}.start({first.rules!r}, {first.seed!r}, {self.seats})",
            *(f"state = state.{action.as_code()}" for action in self.actions),
        ]
