"""What each request returns. A refusal is a reply like any other, with its own status and HTTP 200."""

from typing import Literal

from pydantic import Field

from gamecore.kit.wire import Model


class Reply(Model):
    """A field with no value is left out."""


class PairingResponse(Reply):
    type: Literal["pairing_response"] = "pairing_response"
    id: str | None = Field(default=None, repr=False)
    """Only in answer to pairing_request. It names the player in every later request, so keep it secret."""
    status: Literal["waiting", "paired", "too_many_players", "unknown_id"]
    color: Literal["cyan", "magenta"] | None = None
    """Only when paired. Cyan moves first."""
    game_id: int | None = None
    """Only when paired. The game's public id, for its record and replay."""


class PlaceTokenResponse(Reply):
    type: Literal["place_token"] = "place_token"
    status: Literal["accepted", "illegal", "not_your_turn", "game_ended", "not_paired_yet", "unknown_id"]
    """The winning move is accepted; later ones are game_ended."""


class WhoseTurnResponse(Reply):
    type: Literal["whose_turn"] = "whose_turn"
    status: Literal["cyan", "magenta", "game_ended", "not_paired_yet", "unknown_id"]


class DisconnectResponse(Reply):
    type: Literal["disconnect"] = "disconnect"
    status: Literal["ok", "unknown_id"]


class BoardStateResponse(Reply):
    type: Literal["board_state"] = "board_state"
    status: Literal["in_progress", "game_ended", "not_paired", "unknown_id"]
    board: list[Literal["e", "c", "m"]] | None = None
    """Only when there is a game: its 56 cells, each empty, cyan or magenta. A cell's index is row * 7 + column."""


class GameStateResponse(Reply):
    type: Literal["game_state"] = "game_state"
    status: Literal[
        "in_progress", "cyan_won", "magenta_won", "draw", "opponent_disconnected", "not_paired", "unknown_id"
    ]


class Error(Reply):
    """A request that was not read (HTTP 400 or 413), or that the arena could not answer (HTTP 503)."""

    type: Literal["invalid_syntax", "invalid_type", "try_again"]
    message: str
    """A sentence that names the cause."""
