"""What waiting costs: bots that have played each other, and wait for a team that never comes."""

from functools import partial

from croupier.client.api import Api
from croupier.client.offers import Offers
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import overwrite
from gamecore.arena.tournaments.model import Fixture, Progress
from gamecore.protocols.bot_api.requests import MAX_WAIT_MS

from .games import FORTNIGHT_MS, open_contest
from .players import Terms
from .prices import Usage
from .stack import Stack

_SAMPLE_MS = 20_000
_BACKED_OFF_MS = 60_000  # By now our client polls at its slowest.


class _Enough(Exception):
    pass


def dollars_a_fortnight(stack: Stack, count: int, *, holding_polls: bool = False) -> float:
    """Scaled up from a sample of the steady state. The bots use our client, or else hold one poll after another."""
    bots = stack.sign_up([f"team-{number}" for number in range(count)])
    terms = open_contest(stack, bots, count + 1)
    stack.run(lambda: _fill_cards(stack, terms["TournamentId"], count))
    settle_ms, sample_ms = (1000, MAX_WAIT_MS) if holding_polls else (_BACKED_OFF_MS, _SAMPLE_MS)
    readings: list[Usage] = []

    def read_meter() -> None:
        for ms in (settle_ms, sample_ms):
            stack.clock.sleep(ms)
            readings.append(stack.usage.copy())
        raise _Enough

    try:
        stack.run(read_meter, *(partial(_hold_polls if holding_polls else _wait, bot, terms) for bot in bots))
    except _Enough:
        return sum(stack.dollars(readings[1] - readings[0]).values()) * FORTNIGHT_MS / sample_ms
    raise AssertionError("The meter was never read.")


def _wait(api: Api, terms: Terms) -> None:
    Offers(api, terms, lambda notice: None).find_game()


def _hold_polls(api: Api, terms: Terms) -> None:
    key = api.call("OfferGame", terms)["PlayerKey"]
    while True:
        api.call("PollForGameState", {"PlayerKey": key}, hold_ms=MAX_WAIT_MS)


def _fill_cards(stack: Stack, tournament_id: str, teams: int) -> None:
    for team in range(teams):
        others = [other for other in range(teams) if other != team]
        fixtures = tuple(Fixture(other, number, 2**30 + other, 0.5) for other in others for number in (0, 1))
        stack.store.commit([overwrite(keys.progress(tournament_id, team), Progress(team, fixtures))])
