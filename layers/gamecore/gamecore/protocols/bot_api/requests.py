"""What each call of the bot API takes. A class has its call's name."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from gamecore.arena.accounts.bots import BOT_ID
from gamecore.kit.wire import Integer, PascalRequest

from . import replies

MAX_WAIT_MS = 5000
MAX_START_GRACE_MS = 15_000


def _clamped(ms: float) -> int:
    return int(max(0, min(ms, MAX_WAIT_MS)))


# Clients take a refused poll for the end of the game, so even a wait with a fraction is taken.
WaitMs = Annotated[
    Integer, BeforeValidator(lambda ms: _clamped(ms) if isinstance(ms, float) else ms), AfterValidator(_clamped)
]


class Call(PascalRequest):
    reply: ClassVar[type[replies.Reply]]


class BotCall(Call):
    model_config = ConfigDict(str_strip_whitespace=True)  # A password read from a file has its line's end.

    bot_id: str
    bot_password: str = Field(repr=False)


class KeyedCall(BotCall):
    player_key: str


class RegisterBot(Call):
    """Sign up a bot, for a new user or an existing one."""

    reply = replies.RegisterReply

    bot_id: str
    """1 to 40 letters, digits, hyphens, underscores and dots. Ids match in any case."""
    user_key: Annotated[str, AfterValidator(str.strip)] | None = Field(default=None, repr=False)
    """Makes this another bot of an existing user."""
    invite_code: str | None = Field(default=None, repr=False)
    request_id: str | None = Field(default=None, min_length=32, max_length=200, repr=False)
    """A random secret. For ten minutes, until the bot's first call, the same request again gets the same reply."""

    @field_validator("bot_id")
    @classmethod
    def _is_an_id(cls, bot_id: str) -> str:
        if not BOT_ID.fullmatch(bot_id):
            raise ValueError("An id has 1 to 40 characters, each an ASCII letter, a digit, '-', '_' or '.'")
        return bot_id


class UpdateBot(Call):
    """Retire or revive a bot, or change its password."""

    model_config = ConfigDict(str_strip_whitespace=True)
    reply = replies.UpdateReply

    user_key: str = Field(repr=False)
    bot_id: str
    active: bool | None = None
    new_password: bool = False


class GetListOfGameStyles(BotCall):
    """List a game's styles, with the bot's balance."""

    reply = replies.StylesReply

    game_type_id: Integer
    """3 Hold'em, 6 Duplicate Blackjack, 101 Four in a Row, 102 Liar's Dice. A host's own games are from 1000 on."""


class OfferGame(BotCall):
    """Pay the stake, and start a game or wait for one."""

    reply = replies.OfferReply

    game_style_id: Integer | None = None
    """Required, except with a TournamentId."""
    maximum_wait_time: WaitMs = 500
    """How long to wait for an opponent, in milliseconds. It is clamped to 0-5000."""
    dont_play_against_same_user: bool = False
    dont_play_against_same_bot: bool = False
    opponent_id: str | None = None
    """Play only this bot. housebot-practise and housebot-competition start at once, on a style with no stake."""
    request_id: str | None = Field(default=None, max_length=200)
    """The same id again returns the same PlayerKey, and takes no second stake."""
    start_grace_ms: Integer = Field(default=0, ge=0, le=MAX_START_GRACE_MS)
    """Extra time for the first move, for a bot that sleeps between polls while it waits for an opponent."""
    tournament_id: str | None = None
    """Play the next game of this tournament."""

    @model_validator(mode="after")
    def _names_what_to_play(self) -> Self:
        if self.game_style_id is None and not self.tournament_id:
            raise ValueError("GameStyleId is required")
        if self.tournament_id and self.opponent_id:
            raise ValueError("OpponentId can't go with TournamentId: the tournament chooses the opponent")
        return self


class CancelGameOffer(KeyedCall):
    """Take back a waiting offer and its stake."""

    reply = replies.CancelReply


class PollForGameState(KeyedCall):
    """Get the game's state, as soon as there is news or it is this seat's turn."""

    reply = replies.StateReply

    maximum_wait_time: WaitMs = 500
    """How long to wait for news, in milliseconds. It is clamped to 0-5000."""


class MakeMove(KeyedCall):
    """Play a move."""

    reply = replies.StateReply

    move: dict[str, Any] = Field(default_factory=dict)
    move_number: Integer | None = None
    """The state's MoveNumber. With it, a move that is sent twice is played once."""
    maximum_wait_time: WaitMs = 0
    """After the move, wait as a poll would."""


class GetMyGames(BotCall):
    """List the bot's waiting offers and running games."""

    reply = replies.MyGamesReply


class Resign(KeyedCall):
    """Lose the game now."""

    reply = replies.StateReply
