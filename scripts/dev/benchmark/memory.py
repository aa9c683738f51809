"""The local server's memory while many games are being played."""

import asyncio
from contextlib import ExitStack, closing

from gamecore.errors import CroupierError

from .croupier_table import FOUR_IN_A_ROW, Bot, CroupierTable
from .progress import say
from .servers import Server, croupier_server, scratch_folder
from .tables import Play, run

GAMES = 500
THINK_S = 1.0
SAMPLES = 30  # One for each move of a game. A seat that the server neglects forfeits well within that.
FOUR_IN_A_ROW_TYPE = 101
TIMEOUT_S = 120


def measure(tiny: bool) -> dict[str, float]:
    games, think_s, samples = (4, 0.1, 5) if tiny else (GAMES, THINK_S, SAMPLES)
    say(
        f"{games} tables play Four in a Row for {samples * think_s:g} s, with {think_s:g} s of thinking a move and the"
        " other seat's request held meanwhile. The figure is the most resident memory seen. A forfeit stops the run."
    )
    with scratch_folder() as data, croupier_server(data) as server:
        return {"megabytes_at_500_games": run(most_megabytes(server, games, think_s, samples), TIMEOUT_S)}


async def most_megabytes(server: Server, games: int, think_s: float, samples: int) -> float:
    plays = [Play(seed, think_s) for seed in range(games)]

    async def keep_playing(table: CroupierTable, number: int) -> None:
        await asyncio.sleep(think_s * number / games)
        while True:
            await table.play_game(plays[number])
            plays[number].end_game()

    with ExitStack() as connections:
        observer = await Bot.register(server.port, "observer")
        connections.enter_context(closing(observer.http))
        tables = [
            connections.enter_context(closing(await CroupierTable.open(server.port, f"table-{number}")))
            for number in range(games)
        ]
        playing = [asyncio.create_task(keep_playing(table, number)) for number, table in enumerate(tables)]
        megabytes, most_live = 0.0, 0
        try:
            for _ in range(samples):
                failed, _ = await asyncio.wait(playing, timeout=think_s, return_when=asyncio.FIRST_EXCEPTION)
                for task in failed:
                    task.result()
                megabytes = max(megabytes, server.megabytes())
                most_live = max(most_live, await _live_games(observer))
        finally:
            for task in playing:
                task.cancel()
    if most_live < games:
        raise CroupierError(f"Only {most_live} of {games} games were ever live at once.")
    delays_s = sorted(delay for play in plays for delay in play.delays_s)
    say(
        f"{most_live} games were live at once. Of {len(delays_s):,} moves, 99% reached the opponent within"
        f" {1000 * delays_s[len(delays_s) * 99 // 100]:.0f} ms."
    )
    return megabytes


async def _live_games(observer: Bot) -> int:
    styles = (await observer.call("GetListOfGameStyles", GameTypeId=FOUR_IN_A_ROW_TYPE))["GameStyles"]
    return sum(style["Playing"] for style in styles if style["GameStyleId"] == FOUR_IN_A_ROW) // 2
