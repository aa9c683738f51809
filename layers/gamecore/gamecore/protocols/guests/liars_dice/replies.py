"""What each call returns."""

from typing import Literal

from pydantic import Field

from gamecore.kit.wire import Model

GameState = Literal["not_started", "playing", "ended"]
Code = Literal[
    "invalid_request",
    "illegal_bid",
    "not_a_player",
    "wrong_secret",
    "unknown_game",
    "not_started",
    "too_few_players",
    "game_ended",
    "not_your_turn",
    "wrong_round",
    "no_bid",
    "already_rolled",
    "too_many_games",
    "try_again",
]


class Error(Model):
    error: str
    """A sentence that names the cause."""
    code: Code


class GameSummary(Model):
    game_id: int
    game_state: GameState
    round_number: int | None = Field(default=None, exclude_if=lambda number: number is None)
    """Counts from 1. Left out until the game starts."""


class GameIds(Model):
    game_ids: list[int]
    """The games that name this player and have not started, oldest first."""


class Roll(Model):
    dice: list[int]
    game_id: int
    player_name: str


class PlayerBid(Model):
    player_name: str
    bid_count: int
    bid_die: int


class Player(Model):
    player_name: str
    dice_count: int
    """0 before the game starts, and once the player is out."""


class PreviousRound(Model):
    round_number: int
    dice: dict[str, list[int]]
    """What each player held, by name. Empty if the round ended with a timeout, which shows no dice."""
    bids: list[PlayerBid]
    challenger: str | None
    """Null if the round ended with a timeout."""
    loser: str | None
    """Who dropped a die, or ran out of time."""


class Status(Model):
    game_id: int
    game_state: GameState
    round_number: int | None = None
    """Counts from 1. Null until the game starts."""
    player_turn: bool = False
    """Whether it is this player's turn. Always false in the reply to a challenge: see current_player."""
    dice: list[int] = Field(default_factory=list)
    """This player's dice for this round."""
    bid: str | None = None
    """The standing bid, for display, such as "3 x 6's". Null before the round's first."""
    bids: list[PlayerBid] = Field(default_factory=list)
    """This round's bids, oldest first."""
    players: list[Player]
    """In the order of play. Until the game starts, those who have joined."""
    current_player: str | None = None
    winner: str | None = None
    previous_round: PreviousRound | None = None
    """The last round that ended."""
