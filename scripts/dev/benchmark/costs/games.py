"""What a whole game of Hold'em uses, from the offers to the timer's last check."""

from dataclasses import dataclass, replace
from functools import partial

from croupier.bots.loading import BotFile
from croupier.client.api import Api
from dev.local_bots import load_local
from gamecore.arena.context import DAY_MS
from gamecore.catalog import GAMES
from gamecore.games.holdem import rival as holdem_rival
from gamecore.games.holdem import starter as holdem
from gamecore.kit.game_wire import GameState

from .players import Client, Terms, Thinker
from .prices import Billed, Usage
from .stack import Stack

STYLE_ID = 20
SIX_SEAT_STYLE_ID = 24
TEAMS = 30
FORTNIGHT_MS = 14 * DAY_MS


@dataclass(frozen=True)
class Played:
    moves: int
    seconds: float
    usage: Usage
    dollars: dict[Billed, float]

    @property
    def total(self) -> float:
        return sum(self.dollars.values())

    @property
    def dollars_per_million_moves(self) -> float:
        return self.total / self.moves * 1e6


def shorten_games(stack: Stack, deals: int, style_id: int = STYLE_ID) -> None:
    def shorten() -> None:
        style = stack.arena.styles.get(style_id)
        stack.arena.host.load_styles([replace(style, rules={**style.rules, "deals": deals})])

    stack.run(shorten)


def open_contest(stack: Stack, bots: list[Api], places: int) -> Terms:
    """A tournament that these bots have entered, in this order."""
    arena, name = stack.arena, "contest"

    def create() -> None:
        closes_at = stack.clock.now() + FORTNIGHT_MS
        arena.director.create(name, arena.styles.get(STYLE_ID), closes_at, open_places=places)
        for bot in bots:
            arena.pairing.enter(arena.tournaments.stored(name), arena.accounts.get(bot.bot_id))

    stack.run(create)
    return {"TournamentId": name}


def play(
    stack: Stack, client: Client, thinking_ms: int, *, in_contest: bool = False, style_id: int = STYLE_ID
) -> Played:
    """The starter bot against the demo's rival, in alternate seats of a larger table."""
    style = GAMES["holdem"].styles[style_id]
    bots = stack.sign_up([f"team-{number}" for number in range(TEAMS if in_contest else style.seats)])
    terms = open_contest(stack, bots, TEAMS) if in_contest else {"GameStyleId": style_id}
    endings: list[GameState] = []
    times = [stack.clock.now()]

    def take_seat(api: Api, file: BotFile) -> None:
        endings.append(client(api, Thinker(file, stack.clock, thinking_ms), terms, style.move_time_ms))
        times.append(stack.clock.now())

    files = [load_local(str(module.__file__)) for module in (holdem, holdem_rival) * (style.seats // 2)]
    usage = stack.run(*(partial(take_seat, api, file) for api, file in zip(bots, files, strict=False)))
    assert not any(ending.game_status.endswith("TIMEOUT") for ending in endings)
    moves = sum(ending.move_number - 1 for ending in endings)
    return Played(moves, (times[-1] - times[0]) / 1000, usage, stack.dollars(usage))
