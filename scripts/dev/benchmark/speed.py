"""Moves a second, and how soon a move reaches the opponent, beside boardgame.io."""

import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from statistics import median
from uuid import uuid4

from gamecore.errors import CroupierError

from .croupier_table import CroupierTable
from .peer_table import PeerTable, PollingSession, WebSocketSession
from .progress import say
from .servers import Server, croupier_server, peer_server, scratch_folder
from .tables import Play, Table, run, together

TABLES = 16
ROUNDS = 11  # Many short ones, as a shared machine's speed drifts.
GAMES = 5  # At each table, in each round.
LATENCY_GAMES = 3
WARM_UP_GAMES = 20  # Node compiles what runs often.
THINK_S = 0.002  # Lets the opponent's poll get back to the server before a move is timed.
ROUND_TIMEOUT_S = 60


@dataclass
class Contender:
    name: str
    server: Server
    open_table: Callable[[], Awaitable[Table]]
    rates: list[float] = field(default_factory=list)
    delays_ms: list[float] = field(default_factory=list)
    client_cpu_s: float = 0
    server_cpu_s: float = 0
    elapsed_s: float = 0

    def measure_throughput(self, games: int) -> int:
        """Returns how many moves were made."""
        plays = [Play(seed) for seed in range(TABLES)]
        server_before, client_before = self.server.cpu_seconds(), time.process_time()
        elapsed_s = run(self.play(plays, games), ROUND_TIMEOUT_S)
        self.client_cpu_s += time.process_time() - client_before
        self.server_cpu_s += self.server.cpu_seconds() - server_before
        self.elapsed_s += elapsed_s
        moves = sum(play.moves for play in plays)
        self.rates.append(moves / elapsed_s)
        return moves

    def measure_latency(self, games: int) -> None:
        play = Play(seed=0, think_s=THINK_S)
        run(self.play([play], games), ROUND_TIMEOUT_S)
        self.delays_ms.append(1000 * median(play.delays_s))

    async def play(self, plays: list[Play], games: int) -> float:
        """Returns the seconds that the games took, without signing up or connecting."""

        async def play_games(table: Table, play: Play) -> None:
            for _ in range(games):
                await table.play_game(play)
                play.end_game()

        with ExitStack() as open_tables:
            tables = [open_tables.enter_context(closing(await self.open_table())) for _ in plays]
            began = time.perf_counter()
            await together(map(play_games, tables, plays))
            return time.perf_counter() - began

    def summary(self) -> str:
        return (
            f"{self.name:24}{median(self.rates):7,.0f} moves/s ({min(self.rates):,.0f} to {max(self.rates):,.0f}),"
            f" {median(self.delays_ms):.2f} ms to the opponent. The clients took"
            f" {self.client_cpu_s / (self.client_cpu_s + self.server_cpu_s):.0%} of the CPU time,"
            f" or {self.client_cpu_s / self.elapsed_s:.0%} of one core."
        )


def measure(tiny: bool) -> dict[str, float]:
    rounds, games, latency_games, warm_up = (1, 1, 1, 1) if tiny else (ROUNDS, GAMES, LATENCY_GAMES, WARM_UP_GAMES)
    say(
        f"{TABLES} tables each play {games} random games of Four in a Row, the same on every server, in each of"
        f" {rounds} rounds after a warm-up. Starting and ending games is timed too: on Croupier two offers that"
        " name each other, and on boardgame.io create, join and sync. Croupier syncs every move to SQLite."
        " boardgame.io keeps games in memory, in production mode and with undo off. Latency is at one table."
    )
    with scratch_folder() as data, croupier_server(data) as ours, peer_server() as peer:
        contenders = croupier, polling, websocket = (
            Contender("Croupier", ours, lambda: CroupierTable.open(ours.port, uuid4().hex)),
            Contender("boardgame.io, polling", peer, lambda: PeerTable.open(PollingSession, peer.port)),
            Contender("boardgame.io, WebSocket", peer, lambda: PeerTable.open(WebSocketSession, peer.port)),
        )
        for contender in contenders:
            run(contender.play([Play(seed) for seed in range(TABLES)], warm_up), ROUND_TIMEOUT_S)
        for _ in range(rounds):
            if len({contender.measure_throughput(games) for contender in contenders}) > 1:
                raise CroupierError("The servers ended the same games at different moves, so their rules differ.")
            for contender in contenders:
                contender.measure_latency(latency_games)
    for contender in contenders:
        say(contender.summary())
    return {
        "moves_per_second": median(croupier.rates),
        "throughput_vs_polling": _median_ratio(croupier.rates, polling.rates),
        "throughput_vs_websocket": _median_ratio(croupier.rates, websocket.rates),
        "latency_vs_polling": _median_ratio(croupier.delays_ms, polling.delays_ms),
    }


def _median_ratio(ours: list[float], theirs: list[float]) -> float:
    return median(one / other for one, other in zip(ours, theirs, strict=True))
