"""Who plays a game and how it ended, with nothing of the play."""

from dataclasses import dataclass
from typing import Self

from .game import Game, Kind
from .updates import Ending

GUEST_NAME = "(guest)"  # No bot's id has brackets.


@dataclass(frozen=True)
class Listing:
    game_id: int
    game: str
    style_id: int | None
    players: tuple[tuple[str, Kind], ...]
    started_at: int
    ending: Ending | None = None
    seats_with_secrets: tuple[int, ...] = ()
    voided_later: bool = False  # Struck off its tournament after it had ended.
    tournament_id: str | None = None

    @classmethod
    def of(cls, game: Game) -> Self:
        players = tuple((seat.name, seat.kind) for seat in game.seats)
        with_secrets = tuple(index for index, seat in enumerate(game.seats) if seat.has_secret)
        terms = game.terms
        return cls(
            game.id,
            game.state.game,
            terms.style_id,
            players,
            game.started_at,
            game.ending,
            with_secrets,
            tournament_id=terms.tournament_id,
        )

    @property
    def public_names(self) -> list[str]:
        """A seat without a secret takes only its name to use, for anyone who shares its address."""
        return [
            name if self.ending or kind != "guest" or index in self.seats_with_secrets else GUEST_NAME
            for index, (name, kind) in enumerate(self.players)
        ]
