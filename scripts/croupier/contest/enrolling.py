"""Entries as the arena knows them: a team, its bot, and a version."""

import re
import unicodedata
from itertools import count

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.versions import Version
from gamecore.referee import house

_ID_LENGTH = 30


def as_id(name: str, otherwise: str) -> str:
    """What a bot's id and a tournament's both allow, with room for an ending."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain))[:_ID_LENGTH].rstrip("-") or otherwise


def bot_of(arena: Arena, team: str) -> Bot:
    """A team that the arena lacks is signed up."""
    if not (bot_id := arena.invites.first_bot_of(team)):
        stem = as_id(team, "team")
        stem = f"team-{stem}" if f"{stem}-".startswith(house.PREFIX) else stem
        choices = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        bot_id = next(choice for choice in choices if not arena.accounts.find(choice))
        arena.accounts.register(bot_id, invite_code=arena.invites.make(team=team))
    return arena.accounts.get(bot_id)


def version_of(arena: Arena, bot: Bot, game: str, sha256: str | None) -> Version | None:
    versions = arena.versions.latest_first(bot.user_id)
    return next((version for version in versions if (version.game, version.sha256) == (game, sha256)), None)
