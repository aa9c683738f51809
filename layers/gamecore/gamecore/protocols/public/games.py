"""Asking for one game."""

from pydantic import Field

from gamecore.kit.wire import Integer

from .routes import Lookup


class GetGame(Lookup):
    """Get a game's record."""

    id: Integer
    """The game's id."""
    moves_from: Integer = Field(default=0, ge=0)
    """How many of an ended game's moves to leave out. A reply holds at most 10,000."""


class GetFrames(Lookup):
    """Get up to 100 of an ended game's table views, in order."""

    id: Integer
    """The game's id."""
    first: Integer = Field(default=0, ge=0, alias="from")
    """The first frame to return. Frames count from 0."""
    odds: bool = False
    """Whether to add each seat's chances. A page then holds up to 20 frames."""
