"""What each call of the bot API returns. A refusal has the same fields, empty, and an ErrorMessage."""

from typing import Any, Literal

from pydantic import Field, SerializeAsAny

from gamecore.kit.game_wire import GameState
from gamecore.kit.wire import PascalModel

Result = Literal[
    "SUCCESS",
    "CALL_ALREADY_IN_PROCESS",
    "WAITING_FOR_GAME",
    "GAME_ALREADY_STARTED",
    "GAME_HAS_ENDED",
    "INVALID_LOGIN_OR_PASSWORD",
    "INVALID_PLAYER_KEY",
    "BOT_IS_SUSPENDED",
    "BOT_IS_INACTIVE",
    "INSUFFICIENT_BALANCE",
    "NOT_YOUR_MOVE",
    "INVALID_MOVE",
    "INVALID_GAME_STYLE",
    "OPPONENT_NOT_FOUND",
    "INVALID_INVITE_CODE",
    "BOT_ID_TAKEN",
    "TOURNAMENT_NOT_FOUND",
    "NOT_ENTERED",
    "NO_GAMES_LEFT",
    "HAND_INS_ARE_OFF",
    "NOT_INVITED",
    "INVALID_SUBMISSION",
    "VERSION_NOT_FOUND",
    "LOG_NOT_FOUND",
    "INVALID_REQUEST",
    "TOO_MANY_REQUESTS",
    "TRY_AGAIN",
]


def _is_none(value: object) -> bool:
    return value is None


class Reply(PascalModel):
    result: Result = "SUCCESS"
    error_message: str | None = Field(default=None, exclude_if=_is_none)
    """Only with a refusal: a sentence that names the cause."""


class StateReply(Reply):
    game_state: SerializeAsAny[GameState] | None = None


class OfferReply(StateReply):
    player_key: str | None = None
    """Names this offer, and the game that comes of it, in later calls."""
    balance: int | None = None


class CancelReply(StateReply):
    balance: int | None = None


class GameStyle(PascalModel):
    game_style_id: int
    game_type: int
    stake: int
    prize: int
    move_time: int
    """In milliseconds."""
    parameter1: int
    parameter2: int
    playing: int
    """Seats in this style's live games, not counting the house's."""
    waiting: int
    name: str
    rules: dict[str, Any]
    seats: int
    """How many play each game."""


class StylesReply(Reply):
    game_styles: list[GameStyle] = Field(default_factory=list)
    balance: int | None = None


class RegisterReply(Reply):
    bot_id: str | None = None
    bot_password: str | None = Field(default=None, repr=False)
    user_key: str | None = Field(default=None, repr=False)
    """Adds more bots to this user, and updates them."""
    balance: int | None = None


class MyGame(PascalModel):
    player_key: str
    game_style_id: int
    game_id: int | None
    """Null while the offer waits."""
    tournament_id: str | None = Field(default=None, exclude_if=_is_none)
    """Only in a tournament."""


class MyGamesReply(Reply):
    games: list[MyGame] = Field(default_factory=list)


class UpdateReply(Reply):
    bot_id: str | None = None
    active: bool | None = None
    bot_password: str | None = Field(default=None, exclude_if=_is_none, repr=False)
    """Only after NewPassword."""
