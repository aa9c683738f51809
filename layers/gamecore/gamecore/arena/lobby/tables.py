"""Choosing, among waiting offers, those that fill a table of three or more."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from .offers import Offer

_MOST_STEPS = 2000  # Only contrived filters need more, and each of their offers searches from its own start too.


def fill_table(own: Offer, waiting: Sequence[Offer]) -> list[Offer] | None:
    """The others of a table that suits every offer at it, the earliest listed if there is a choice.

    It seats one user twice only where it must, as that makes the game unrated.
    """
    there = {None, own.bot_id, *(other.bot_id for other in waiting)}
    willing = [other for other in waiting if own.can_sit_with(other) and other.filters.opponent_id in there]
    others = _without_surplus(willing, own.style.seats)
    for users_differ in True, False:
        for table in islice(_tables([own], others, users_differ), _MOST_STEPS):
            if len(table) == own.style.seats and not _missing(table):
                return table[1:]
    return None


def _tables(table: list[Offer], others: list[Offer], users_differ: bool) -> Iterator[list[Offer]]:
    """This table, and each that grows from it and could still be filled."""
    yield table
    free = table[0].style.seats - len(table)
    last = table[-1]
    others = [
        each for each in others if last.can_sit_with(each) and not (users_differ and last.user_id == each.user_id)
    ]
    missing = _missing(table)
    if not free or len(missing) > free or not missing <= {each.bot_id for each in others}:
        return
    if missing:  # A named opponent first, so that the seats are not given away.
        wanted = min(missing)
        for place, offer in enumerate(others):
            if offer.bot_id == wanted:
                yield from _tables([*table, offer], others[:place] + others[place + 1 :], users_differ)
        return
    for place, offer in enumerate(others):
        if _most_seated(others[place:], users_differ) < free:
            return
        yield from _tables([*table, offer], others[place + 1 :], users_differ)


def _missing(table: Sequence[Offer]) -> set[str]:
    """The opponents that have been named, and are not at it."""
    return {
        named
        for offer in table
        if (named := offer.filters.opponent_id) and not any(each.bot_id == named for each in table if each is not offer)
    }


def _most_seated(offers: Sequence[Offer], users_differ: bool) -> int:
    return len({offer.user_id if users_differ else offer.alone_among for offer in offers})


def _without_surplus(offers: Sequence[Offer], seats: int) -> list[Offer]:
    """A bot may have more offers of one kind than a table could seat."""
    copies: Counter[object] = Counter()
    kept = []
    for offer in offers:
        kind = offer.bot_id, offer.filters
        copies[kind] += 1
        if copies[kind] < (seats if offer.alone_among == offer.ticket_key else 2):
            kept.append(offer)
    return kept
