"""Whether another game may start. The caps are soft: calls that arrive together can each take the last place."""

from dataclasses import dataclass

from gamecore.arena.context import Context
from gamecore.arena.refusals import OverLimit
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import overwrite


@dataclass(frozen=True)
class Controls:
    paused: bool = False


@dataclass(frozen=True)
class UnstartedGame:
    game_id: int


class Capacity:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._db = context.db

    @property
    def paused(self) -> bool:
        return self._db.get_or(Controls(), keys.CONTROLS).value.paused

    def set_paused(self, paused: bool) -> None:
        self._db.commit([overwrite(keys.CONTROLS, Controls(paused))])

    def require_unpaused(self) -> None:
        if self.paused:
            raise OverLimit("The host has paused new games. Try again later.")

    def require_room(self, *, for_guests: bool) -> None:
        settings = self._context.settings
        if for_guests and not settings.guest_cap:
            raise OverLimit("This arena does not take guests. Register a bot instead.")
        self.require_unpaused()
        # An unstarted game holds its place from when it is made, but only against other guests.
        unstarted = len(self.unstarted_games()) if for_guests else 0
        if self._db.count(keys.live_games()) + unstarted >= settings.max_live_games:
            raise OverLimit(f"The arena is full, with {settings.max_live_games} live games. Try again shortly.")
        if for_guests and self._db.count(keys.live_games(guests_only=True)) + unstarted >= settings.guest_cap:
            raise OverLimit(f"Guests have all of their {settings.guest_cap} games. Try again shortly.")

    def require_room_for_unstarted(self) -> None:
        """A game that nobody joins holds its place for an hour, so these leave a quarter of the guests' places."""
        self.require_room(for_guests=True)
        cap = self._context.settings.guest_cap
        if len(self.unstarted_games()) >= cap - cap // 4:
            raise OverLimit("Too many games are waiting for their players to join. Try again shortly.")

    def has_room(self, *, for_guests: bool) -> bool:
        try:
            self.require_room(for_guests=for_guests)
        except OverLimit:
            return False
        return True

    def unstarted_games(self, name_digest: str | None = None) -> list[int]:
        """Those that have not expired, oldest first: all, or those that name one guest."""
        now = keys.unstarted_game(name_digest, self._context.clock.now(), 0)
        return [found.value.game_id for found in self._db.query(UnstartedGame, now._replace(sort=""), after=now.sort)]
