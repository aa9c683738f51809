"""Who may sit together, as docs/bots/bot-api.md has it, from the offers as they were sent."""

from itertools import permutations
from typing import NamedTuple


class Sent(NamedTuple):
    bot_id: str | None  # None for a guest.
    user: str | None
    opponent_id: str | None
    not_same_bot: bool
    not_same_user: bool

    @classmethod
    def of(cls, fields, accounts):
        user = next((account.user_key for account in accounts if account.id == fields.get("BotId")), None)
        shuns = (fields.get(f"DontPlayAgainstSame{whom}", False) for whom in ("Bot", "User"))
        return cls(fields.get("BotId"), user, fields.get("OpponentId"), *shuns)


def objection(table, style):
    """Why these offers may not make a game together, or None."""
    for one, other in permutations(table, 2):
        if one.not_same_bot and one.bot_id == other.bot_id:
            return "a bot that would not play itself"
        if one.not_same_user and one.user == other.user:
            return "a bot that would not play its own user"
        if one.bot_id and one.opponent_id == one.bot_id != other.bot_id:
            return "a stranger with a bot that asked for itself"
        if style.stake and style.seats > 2 and one.user == other.user:
            return "one user twice, for a stake"
    for place, offer in enumerate(table):
        if offer.opponent_id not in (None, *(other.bot_id for other in table[:place] + table[place + 1 :])):
            return "a bot without the opponent that it named"
    return None


def is_rated(table, style):
    users = {offer.user for offer in table if offer.bot_id}
    return len(users) == style.seats and not any(offer.opponent_id for offer in table)
