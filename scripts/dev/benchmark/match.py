"""Moves a CPU-second of `croupier match`, beside PettingZoo's steps, and what a match takes to start."""

import json
import os
import resource
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

import pettingzoo

from gamecore.errors import CroupierError

from .progress import say
from .servers import scratch_folder

ROUNDS = 5
STEPS = 5_000
FEWEST_GAMES = 2
_CHECK_OR_CALL = 1


class Contest(NamedTuple):
    bot: str
    games: int
    environment: str
    choose: Callable[[Random, Sequence[int]], int]  # As the bot does, from PettingZoo's legal actions.


CONTESTS = {
    "holdem": Contest(
        bot="""
from croupier import HoldemMove

GAME = "holdem"

def move(view):
    return HoldemMove(bet_size=view.call_size)
""",
        games=20,
        environment="classic/texas_holdem_no_limit-v6",
        choose=lambda random, legal: _CHECK_OR_CALL,
    ),
    "four": Contest(
        bot="""
import random
from croupier import FourInARowMove

GAME = "four_in_a_row"

def move(view):
    return FourInARowMove(column=random.choice(view.legal_columns))
""",
        games=800,
        environment="classic/connect_four-v3",
        choose=Random.choice,
    ),
}


class Run(NamedTuple):
    moves: int
    cpu_s: float


def measure(tiny: bool) -> dict[str, float]:
    rounds, steps = (1, 100) if tiny else (ROUNDS, STEPS)
    say(
        "Two Python bots check or call in Hold'em, and drop at random in Four in a Row, in a match with --jobs 1."
        f" The CPU time of all its processes is counted, less that of a match of {FEWEST_GAMES} games, which is the"
        f" start-up. PettingZoo plays the same way in one process for {steps:,} steps, each with its observation."
        f" The figures are medians of {rounds} rounds."
    )
    figures, start_ups = {}, []
    with scratch_folder() as folder:
        for name, contest in CONTESTS.items():
            (folder / "bot.py").write_text(contest.bot, encoding="utf-8")
            run_match(folder, FEWEST_GAMES, 0)  # Compiles the modules.
            ours, theirs = [], []
            for seed in range(rounds):
                short, long = (run_match(folder, games, seed) for games in (FEWEST_GAMES, contest.games))
                ours.append((long.moves - short.moves) / (long.cpu_s - short.cpu_s))
                start_ups.append(short.cpu_s - short.moves / ours[-1])
                peer = run_environment(pettingzoo_environment(contest), contest.choose, steps, seed)
                theirs.append(peer.moves / peer.cpu_s)
            say(f"{name}: Croupier {median(ours):,.0f} moves a CPU-second, PettingZoo {median(theirs):,.0f}.")
            figures[f"match_vs_pettingzoo_{name}"] = median(
                one / other for one, other in zip(ours, theirs, strict=True)
            )
    return figures | {"match_start_cpu_seconds": median(start_ups)}


def compiled_in(folder: Path) -> dict[str, str]:
    """An environment. An installed package has its modules compiled, whatever this shell says."""
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "compiled")}


def run_match(folder: Path, games: int, seed: int) -> Run:
    command = [sys.executable, "-P", "-m", "croupier", "match", "bot.py", "bot.py", "--jobs", "1", "--json"]
    environment = compiled_in(folder)
    before = _children_cpu_s()
    done = subprocess.run(
        [*command, f"--games={games}", f"--seed={seed}"], cwd=folder, env=environment, capture_output=True, text=True
    )
    cpu_s = _children_cpu_s() - before
    if done.returncode or (summary := json.loads(done.stdout))["Faults"]:
        raise CroupierError(f"The benchmark's match went wrong: {done.stderr.strip()}")
    return Run(sum(summary[side]["Times"]["Moves"] for side in "AB"), cpu_s)


def pettingzoo_environment(contest: Contest) -> Any:
    with warnings.catch_warnings(action="ignore"):  # About its own number types.
        return pettingzoo.make("aec", contest.environment)


def run_environment(environment: Any, choose: Callable[[Random, Sequence[int]], int], steps: int, seed: int) -> Run:
    """Only the steps that make a move are counted."""
    environment.reset(seed=seed)
    random, moves, began = Random(seed), 0, time.process_time()
    while moves < steps:
        observation, _, ended, cut_short, _ = environment.last()
        if ended or cut_short:
            environment.reset()
        else:
            environment.step(choose(random, observation["action_mask"].nonzero()[0].tolist()))
            moves += 1
    return Run(moves, time.process_time() - began)


def _children_cpu_s() -> float:
    """With their own children, as each process of a match waits for those that it started."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
