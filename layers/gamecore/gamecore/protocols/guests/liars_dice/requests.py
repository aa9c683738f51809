"""What each call takes."""

from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from gamecore.arena.accounts.names import same_name_form
from gamecore.games.liars_dice import SPEC
from gamecore.games.liars_dice.state import MAX_DICE_PER_PLAYER, LiarsDiceRules
from gamecore.kit.wire import Integer, Model, Request

from . import replies
from .names import Name

MIN_PLAYERS, MAX_PLAYERS = SPEC.seat_counts[0], SPEC.seat_counts[-1]
_DEFAULT_RULES = LiarsDiceRules()

# A form with six boxes sends the unused ones blank.
OptionalName = Annotated[Name | None, BeforeValidator(lambda name: name if str(name).strip() else None)]
Secret = Annotated[str | None, Field(max_length=200, repr=False)]


class Call(Request):
    name: ClassVar[str]
    reply: ClassVar[type[Model]]

    @property
    def callers_secret(self) -> str | None:
        return getattr(self, "secret", None)


class PlayerCall(Call):
    game_id: Integer
    player_name: Name
    """Matched without regard to case or outer spaces."""
    secret: Secret = None
    """Needed if this player has one. A player with none has to call from the address that took the seat."""


class MoveCall(PlayerCall):
    round_number: Integer
    """The round that this move is meant for."""


class Create(Call):
    """Make a game for named players. The caller is player 1, and has joined."""

    name = "create"
    reply = replies.GameSummary

    player_count: Integer = Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)
    player1_name: Name
    """Each name has 1 to 40 printable characters, and differs from the others by more than case."""
    player2_name: Name
    player3_name: OptionalName = None
    player4_name: OptionalName = None
    player5_name: OptionalName = None
    player6_name: OptionalName = None
    secret: Secret = None
    """Player 1's. A player with a secret needs it on every later call but game_list."""
    player1_secret: Secret = None
    """Another name for secret."""
    player2_secret: Secret = None
    """Set in advance, so that nobody else can take the seat."""
    player3_secret: Secret = None
    player4_secret: Secret = None
    player5_secret: Secret = None
    player6_secret: Secret = None
    dice_per_player: Integer = Field(default=_DEFAULT_RULES.dice_per_player, ge=1, le=MAX_DICE_PER_PLAYER)
    ones_wild: bool = _DEFAULT_RULES.ones_wild
    """Whether a 1 matches every face."""
    move_time_ms: Integer = Field(default=60_000, ge=1000, le=600_000)
    """A player who takes longer over a move is out."""

    @property
    def callers_secret(self) -> str | None:
        return self.secret or self.player1_secret

    @property
    def players(self) -> list[tuple[str, str | None]]:
        """Each name, with its secret."""
        others = range(2, self.player_count + 1)
        return [
            (self.player1_name, self.callers_secret),
            *((getattr(self, f"player{number}_name"), getattr(self, f"player{number}_secret")) for number in others),
        ]

    @model_validator(mode="after")
    def _names_each_player_once(self) -> Self:
        if self.player1_secret and self.player1_secret != self.callers_secret:
            raise ValueError("secret and player1_secret are both player 1's, and they differ")
        fields_by_name: dict[str, str] = {}
        for number in range(1, MAX_PLAYERS + 1):
            field = f"player{number}_name"
            name = getattr(self, field)
            if (name is not None) != (number <= self.player_count):
                fault = "is required, as" if name is None else "is given, but"
                raise ValueError(f"{field} {fault} player_count is {self.player_count}")
            if name and (first := fields_by_name.setdefault(same_name_form(name), field)) != field:
                raise ValueError(f"{field} is the same name as {first}")
        return self


class GameList(Call):
    """List the games that name a player and have not started."""

    name = "game_list"
    reply = replies.GameIds

    player_name: Name


class JoinGame(PlayerCall):
    """Take a seat, which then belongs to its secret or else to this address. The last to join starts the game."""

    name = "join_game"
    reply = replies.GameSummary


class StartGame(Call):
    """Start without those who have not joined."""

    name = "start_game"
    reply = replies.GameSummary

    game_id: Integer
    secret: Secret = None
    """Needed if player 1 has one. If not, any player who has joined may start the game."""


class RollDice(PlayerCall):
    """See this round's dice, once a round. It is optional: game_status shows the same dice."""

    name = "roll_dice"
    reply = replies.Roll


class GameStatus(PlayerCall):
    """Get the game as this player sees it."""

    name = "game_status"
    reply = replies.Status


class Bid(MoveCall):
    """Open the bidding, or raise: a higher count with any face, or the same count with a higher face."""

    name = "bid"
    reply = replies.Status

    bid_count: Integer
    """From 1 to the number of dice in play."""
    bid_die: Integer
    """The face, from 1 to 6."""


class Challenge(MoveCall):
    """Call the standing bid a lie. The reply shows the next round, with the result in previous_round."""

    name = "challenge"
    reply = replies.Status
