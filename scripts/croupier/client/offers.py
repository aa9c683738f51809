"""Finding games: making an offer, waiting on it cheaply, and taking it back."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from threading import Condition
from typing import Any, NamedTuple
from uuid import uuid4

from gamecore.errors import CroupierError
from gamecore.protocols.bot_api.requests import MAX_START_GRACE_MS, MAX_WAIT_MS

from .api import Api
from .caller import Reply, reason
from .pacing import Urgency

_EAGER_MS = 10_000  # Polls are held for this long. A held poll occupies a Lambda, which the host pays for.
_SHORTEST_GAP_MS = 1000
_LONGEST_GAP_MS = 10_000  # Well within the start grace, and the 15 s for which a tournament counts an offer as present.
_URGENCY = Urgency(most_ms=MAX_START_GRACE_MS // 3)  # The offer may have become a game, whose clock is running.
_CANCEL_PATIENCE_MS = 5000  # Enough for a cold start.
_TOURNAMENT_ADVICE = "Unplayed games go to the team that was available for clearly longer. Ctrl-C stops."


class NoGamesLeft(Exception):
    """The tournament has no more games for this bot."""


class Match(NamedTuple):
    player_key: str
    reply: Reply | None  # The one that announced the game. A resumed game has none.


class Offers:
    """A run's offers, which all have the same terms. Several threads may each wait on one."""

    def __init__(self, api: Api, terms: dict[str, Any], notify: Callable[[str], None]) -> None:
        self._api = api
        self._clock = api.clock
        self._terms = terms
        self._notify = notify
        self._changed = Condition()
        self._closed = False
        self._in_flight = 0  # Offers whose keys have yet to come back.
        self._waiting: set[str] = set()
        self.matched: set[str] = set()  # The keys of those that became games.
        self.seats = 2

    def find_game(self) -> Match | None:
        """None once closed. Raises NoGamesLeft or CroupierError."""
        started, key = self._clock.now(), None
        while True:
            asked_at = self._clock.now()
            waited = asked_at - started
            if key is None:
                reply = self._offer()
                if reply is None:
                    return None
                key = reply.get("PlayerKey")
                if reply["Result"] == "WAITING_FOR_GAME":
                    continue
            else:
                hold_ms = MAX_WAIT_MS if waited < _EAGER_MS else 0
                reply = self._api.call("PollForGameState", {"PlayerKey": key}, hold_ms=hold_ms, urgency=_URGENCY)

            if key and reply.get("GameState"):
                self._note_match(key)
                return Match(key, reply)
            match reply["Result"]:
                case "WAITING_FOR_GAME":
                    awaited = "an opponent" if self.seats == 2 else f"a table of {self.seats} to fill"
                    advice = _TOURNAMENT_ADVICE if self._terms["TournamentId"] else "Ctrl-C stops."
                    self._notify(f"Waiting for {awaited}. {advice}")
                case "TOO_MANY_REQUESTS":
                    self._notify(f"Waiting to make an offer: {reason(reply)}")
                case "INVALID_PLAYER_KEY":  # It expired, perhaps while this machine slept.
                    self._forget(key)
                    key = None
                case "NO_GAMES_LEFT":
                    self._forget(key)
                    raise NoGamesLeft(reason(reply))
                case _:
                    raise self._api.refusal(reply)
            gap = min(max(waited / 4, _SHORTEST_GAP_MS), _LONGEST_GAP_MS)
            self._clock.sleep(max(0, asked_at + gap - self._clock.now()))

    def cancel(self, key: str, patience_ms: float = inf) -> bool:
        """False if the offer has become a game."""
        reply = self._api.call("CancelGameOffer", {"PlayerKey": key}, urgency=_URGENCY, patience_ms=patience_ms)
        if reply["Result"] == "GAME_ALREADY_STARTED":
            self._note_match(key)
            return False
        self._forget(key)
        return True

    def close(self) -> int:
        """Make no more offers, and cancel those that wait. Returns how many could not be cancelled."""
        with self._changed:
            self._closed = True
            self._changed.wait_for(lambda: not self._in_flight, _CANCEL_PATIENCE_MS / 1000)
            keys = list(self._waiting)
        with suppress(CroupierError):  # With the server out of reach, the rest would fail too.
            for key in keys:
                self.cancel(key, _CANCEL_PATIENCE_MS)
        return len(self._waiting) + self._in_flight

    def _offer(self) -> Reply | None:
        with self._changed:
            if self._closed:
                return None
            self._in_flight += 1
        try:
            # It is not held, so that Ctrl-C soon has a key to cancel.
            fields = {**self._terms, "RequestId": str(uuid4()), "StartGraceMs": MAX_START_GRACE_MS}
            reply = self._api.call("OfferGame", fields, urgency=_URGENCY)
            if key := reply.get("PlayerKey"):
                with self._changed:
                    self._waiting.add(key)
            return reply
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def _note_match(self, key: str) -> None:
        with self._changed:
            self._waiting.discard(key)
            self.matched.add(key)

    def _forget(self, key: str | None) -> None:
        with self._changed:
            self._waiting -= {key}
