"""What each request takes. A class has its request's type, which only /api needs in the body."""

from typing import ClassVar

from pydantic import Field

from gamecore.kit.wire import Integer, Request

from . import replies


class Call(Request):
    name: ClassVar[str]
    reply: ClassVar[type[replies.Reply]]


class PlayerCall(Call):
    id: str = Field(repr=False)
    """From pairing_request."""


class PairingRequest(Call):
    """Get an id, and start a game or wait for one."""

    name = "pairing_request"
    reply = replies.PairingResponse


class CheckPairing(PlayerCall):
    """Ask whether the game has started. A player who asks nothing for 30 seconds leaves the queue."""

    name = "check_pairing"
    reply = replies.PairingResponse


class PlaceToken(PlayerCall):
    """Drop a token."""

    name = "place_token"
    reply = replies.PlaceTokenResponse

    position: Integer
    """Any empty cell, from 0 at the top left to 55. The token falls down that cell's column."""


class WhoseTurn(PlayerCall):
    """Ask which color moves next."""

    name = "whose_turn"
    reply = replies.WhoseTurnResponse


class Disconnect(PlayerCall):
    """Leave the queue or the game. A running game is lost."""

    name = "disconnect"
    reply = replies.DisconnectResponse


class RequestBoardState(PlayerCall):
    """Get the board."""

    name = "request_board_state"
    reply = replies.BoardStateResponse


class GameState(PlayerCall):
    """Ask how the game stands. Once each guest has read the result this way, their ids are forgotten."""

    name = "game_state"
    reply = replies.GameStateResponse
