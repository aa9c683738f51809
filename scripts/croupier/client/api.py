"""One bot's calls to one server."""

from math import inf
from typing import Any

from gamecore.arena.tournaments.model import TOURNAMENT_ID
from gamecore.clock import Clock
from gamecore.errors import CroupierError

from .caller import Call, Caller, Reply, reason
from .credentials import Credentials
from .pacing import Urgency
from .transport import Transport

_OUTSIDE_A_GAME = Urgency()


class Api:
    """It keeps nothing for a game, so games in several threads share it.

    By default it waits out an outage of any length, as the arena then gives the clocks back.
    """

    def __init__(
        self, server: str, credentials: Credentials, transport: Transport, clock: Clock, patience_ms: float = inf
    ) -> None:
        self.server = server
        self.bot_id = credentials.bot_id
        self.clock = clock
        self.caller = Caller(server, transport, clock)
        self._login = {"BotId": credentials.bot_id, "BotPassword": credentials.bot_password}
        self._patience_ms = patience_ms

    def call(
        self,
        name: str,
        fields: dict[str, Any],
        *,
        hold_ms: int = 0,
        urgency: Urgency = _OUTSIDE_A_GAME,
        patience_ms: float = inf,
    ) -> Reply:
        """The call must be safe to repeat. Raises CroupierError."""
        patience_ms = min(patience_ms, self._patience_ms)
        return self.caller.ask(Call(f"/Api/{name}", self._login | fields, hold_ms, urgency, patience_ms))

    def succeed(self, name: str, fields: dict[str, Any], urgency: Urgency = _OUTSIDE_A_GAME) -> Reply:
        """As `call`, but a refusal raises CroupierError too."""
        reply = self.call(name, fields, urgency=urgency)
        if reply["Result"] != "SUCCESS":
            raise self.refusal(reply)
        return reply

    def tournament(self, tournament_id: str) -> Reply:
        """Its public terms. Raises CroupierError."""
        if not TOURNAMENT_ID.fullmatch(tournament_id):
            raise CroupierError(f"{tournament_id!r} is not a tournament's id. Check --tournament.")
        reply = self.caller.ask(Call(f"/arena/tournaments/{tournament_id}", patience_ms=self._patience_ms))
        if "Result" in reply:
            raise self.refusal(reply | {"Result": "TOURNAMENT_NOT_FOUND"})
        return reply

    def refusal(self, reply: Reply) -> CroupierError:
        next_step = {
            "INVALID_LOGIN_OR_PASSWORD": f"Check the password saved for {self.bot_id}, or run `croupier register`.",
            "INSUFFICIENT_BALANCE": "Choose a cheaper --style.",
            "OPPONENT_NOT_FOUND": "Check --opponent.",
            "TOURNAMENT_NOT_FOUND": "Check --tournament.",
            "NOT_INVITED": "Give it with --invite.",
            "NOT_ENTERED": "Check --as, or ask the host.",
        }.get(reply["Result"], "")
        return CroupierError(f"{self.server} refused: {reason(reply)} {next_step}".rstrip())
