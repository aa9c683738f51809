"""What a game tells the suite. Its checks.py holds one of these, as `CHECKS`."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import Any

from .blending import blended_chance
from .playout import Action, Playout

SPECTATOR = None
Viewer = int | None  # A seat, or SPECTATOR.


class Checks:
    """Most games need only `may_know`. Write each method from the rules of the game, and never from a view."""

    rules: Sequence[Any] = ()  # To try beside those of its styles, such as extreme ones.
    # For each field of a move, legal and illegal values to try. Without them, the fields' types give some.
    field_values: Sequence[Sequence[Any]] = ()

    def may_know(self, state: Any, viewer: Viewer, label: str) -> bool | Collection[int]:
        """Whether the viewer may see what the `Stream` with this label gives, or which of its results, counted from 0.

        What a viewer may know in one state, it may know in all later ones.
        """
        return False

    def may_see_move(self, state: Any, viewer: Viewer, seat: int, before: Any) -> bool:
        """Whether, in `state`, the viewer may know which move another seat made in the earlier state `before`."""
        return True

    def told(self, state: Any, viewer: Viewer) -> object:
        """What the rules tell the viewer about secrets without showing them, such as whose hidden card was higher."""
        return None

    def assert_conserved(self, before: Any, action: Action, after: Any) -> None:
        """Assert whatever else must hold across every action, such as that the chips add up."""

    def number_of(self, previous: Any) -> int | None:
        """Of a spectator's last deal or round, if they count from 1."""
        return None

    @contextmanager
    def twin(self, game: Playout, viewer: Viewer, seed: str, luck: Random) -> Iterator[Playout | None]:
        """A game from another seed, which agrees with this one only in what the viewer may know.

        None if this seed gives no such game.
        """

        @cache
        def known(label: str) -> bool | Collection[int]:
            places: set[int] = set()
            for state in reversed(game.states):
                answer = self.may_know(state, viewer, label)
                if answer is True:
                    return True
                places.update(answer or ())
            return places

        with blended_chance(seed, game.last.seed, known):
            yield self._following(game, viewer, game.again(seed), luck)

    def _following(self, game: Playout, viewer: Viewer, twin: Playout, luck: Random) -> Playout | None:
        for before, action, _ in game.transitions():
            if self.told(twin.last, viewer) != self.told(before, viewer):
                return None
            if action.move is not None and action.seat != viewer:
                legal = twin.last.legal_moves(action.seat)
                if legal and not self.may_see_move(game.last, viewer, action.seat, before):
                    action = Action(action.seat, luck.choice(legal))
                elif legal and action.move not in legal:
                    return None  # The move showed something of that seat's secrets, as playing a card does.
            twin.add(action)
        return twin if self.told(twin.last, viewer) == self.told(game.last, viewer) else None
