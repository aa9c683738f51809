"""A sandboxed contest beside `croupier match`, and what it does to the online games of its server."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from uuid import uuid4

from croupier.admin.target import Target
from gamecore.arena.tournaments.director import MAX_GAMES_PER_PAIRING, HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError

from .croupier_table import CroupierTable
from .match import CONTESTS, FEWEST_GAMES, compiled_in, run_match
from .progress import say
from .servers import croupier_server, scratch_folder
from .speed import LATENCY_GAMES, Contender

TEAMS = 30
ROUNDS = 5
_COMMAND = sys.executable, "-P", "-m", "croupier", "contest", "entries", "--game", "holdem"
_FIRST_GAME_S, _LAST_GAME_S = 120, 2


def measure(tiny: bool) -> dict[str, float]:
    teams, rounds = (2, 1) if tiny else (TEAMS, ROUNDS)
    say(
        f"`croupier contest` plays Hold'em between {teams} Python bots that check or call, in the sandbox, on"
        f" {len(os.sched_getaffinity(0))} cores. All of its processes' CPU time is counted, with its start-up and its"
        " checks. A match between the same bots is measured before and after it, less its start-up. Then a server"
        " plays such a contest, or none, in turn, while one table plays Four in a Row online."
    )
    with scratch_folder() as folder:
        (folder / "entries").mkdir()
        (folder / "bot.py").write_text(bot := CONTESTS["holdem"].bot, encoding="utf-8")
        for team in range(teams):
            (folder / "entries" / f"team-{team}.py").write_text(f"{bot}# {team}\n", encoding="utf-8")
        run_match(folder, FEWEST_GAMES, 0)  # Compiles the modules.
        match_rates = _match_rates(folder, rounds)
        began, cpu_s = time.monotonic(), _run_contest(folder)
        minutes, moves = (time.monotonic() - began) / 60, _moves_in(folder / "data")
        match_rate = median(match_rates + _match_rates(folder, rounds))
        say(f"{moves:,} moves, at {moves / cpu_s:,.0f} a CPU-second. The match made {match_rate:,.0f}.")
        return {
            "contest_vs_match": moves / cpu_s / match_rate,
            "contest_minutes": minutes,
            "latency_during_contest": _latency_during_contest(folder / "data", rounds),
        }


def _match_rates(folder: Path, rounds: int) -> list[float]:
    lengths = FEWEST_GAMES, CONTESTS["holdem"].games
    runs = ([run_match(folder, games, seed) for games in lengths] for seed in range(rounds))
    return [(long.moves - short.moves) / (long.cpu_s - short.cpu_s) for short, long in runs]


def _run_contest(folder: Path) -> float:
    """Returns its CPU time."""
    command = [sys.executable, "-P", "-m", f"{__package__}.whole_cpu", *_COMMAND, "--data", "data"]
    done = subprocess.run(command, cwd=folder, env=compiled_in(folder), capture_output=True, text=True)
    if done.returncode or "broken" in done.stderr:
        raise CroupierError(f"The benchmark's contest went wrong: {done.stderr.strip()}")
    return float(done.stdout)


def _moves_in(data: Path) -> int:
    with Target(data).open() as arena:
        [tournament], _ = arena.tournaments.page(1)
        ids = {each.game_id for team in arena.tournaments.every_progress(tournament) for each in team.fixtures}
        games = [arena.games.get(game_id).value for game_id in ids]
    if any(game.forfeits for game in games):
        raise CroupierError("A bot of the benchmark's contest forfeited a game.")
    return sum(game.move_count for game in games)


def _latency_during_contest(data: Path, rounds: int) -> float:
    """Over that with no contest."""
    with croupier_server(data) as server, Target(data).open() as arena:
        idle, busy = (Contender("", server, lambda: CroupierTable.open(server.port, uuid4().hex)) for _ in range(2))
        for number in range(rounds):
            idle.measure_latency(LATENCY_GAMES)
            style = arena.styles.get(GAMES["holdem"].free_style)
            each = 2 if len(arena.versions.entrants(style.game)) > 2 else MAX_GAMES_PER_PAIRING
            contest = arena.director.create(
                f"cup-{number}", style, NO_CLOSE, games_per_pairing=each, hand_ins=HandIns()
            )
            give_up_at = time.monotonic() + _FIRST_GAME_S
            while not any(team.fixtures for team in arena.tournaments.every_progress(contest)):
                if time.monotonic() > give_up_at:
                    raise CroupierError("The server did not play the benchmark's contest.")
                time.sleep(0.1)
            busy.measure_latency(LATENCY_GAMES)
            arena.director.set_close(contest.id, 0)
            time.sleep(_LAST_GAME_S)
    idle_ms, busy_ms = median(idle.delays_ms), median(busy.delays_ms)
    say(f"A move reached the opponent in {idle_ms:.2f} ms, and in {busy_ms:.2f} ms during a contest.")
    return busy_ms / idle_ms
