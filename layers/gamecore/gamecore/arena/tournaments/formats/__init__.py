"""The formats. Each is a module with the functions of `Format`, and one entry here."""

from gamecore.arena.tournaments.model import KNOCKOUT, Tournament

from . import knockout, round_robin
from .base import Format

FORMATS: dict[str, Format] = {"round_robin": round_robin, KNOCKOUT: knockout}


def format_of(tournament: Tournament) -> Format:
    return FORMATS[tournament.format]
