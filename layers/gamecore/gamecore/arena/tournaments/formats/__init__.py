"""The formats. Each is a module with the functions of `Format`, and one entry here."""

from gamecore.arena.tournaments.model import KNOCKOUT, Tournament

from . import knockout, round_robin, tables
from .base import Format, PairedFormat

FORMATS: dict[str, PairedFormat] = {"round_robin": round_robin, KNOCKOUT: knockout}


def format_of(tournament: Tournament) -> Format:
    return tables if tournament.has_tables else FORMATS[tournament.format]
