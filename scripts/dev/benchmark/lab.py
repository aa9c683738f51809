"""Steps a CPU-second of `croupier.rl.env`, beside PettingZoo's own environments, and what a search costs."""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from croupier import imagine, new_game, rl
from gamecore.catalog import GAMES

from .match import CONTESTS, pettingzoo_environment, run_environment
from .progress import say

ROUNDS = 7
STEPS = 5_000
# An episode of PettingZoo's Hold'em is one deal.
ENVIRONMENTS = {"holdem": partial(rl.env, "holdem", deals=1), "four": partial(rl.env, "four_in_a_row")}
_OPENING_MOVES = 6


def measure(tiny: bool) -> dict[str, float]:
    rounds, steps = (1, 100) if tiny else (ROUNDS, STEPS)
    say(
        f"One loop takes {steps:,} random legal steps, each with its observation, in our environment and in"
        f" PettingZoo's. An episode of Hold'em is one deal in both. The figures are medians of {rounds} rounds,"
        " and env_vs_pettingzoo is the lower of the two."
    )
    figures = {}
    for name, make in ENVIRONMENTS.items():
        both = make(), pettingzoo_environment(CONTESTS[name])
        runs = [[run_environment(each, Random.choice, steps, seed) for each in both] for seed in range(rounds)]
        ours, theirs = (median(steps / run.cpu_s for run in side) for side in zip(*runs, strict=True))
        say(f"{name}: Croupier {ours:,.0f} steps a CPU-second, PettingZoo {theirs:,.0f}.")
        figures[f"env_vs_pettingzoo_{name}"] = median(peer.cpu_s / own.cpu_s for own, peer in runs)
    for game in GAMES:
        _say_search_costs(game, steps // 5)
    return figures | {"env_vs_pettingzoo": min(figures.values())}


def _say_search_costs(game: str, calls: int) -> None:
    position, luck = new_game(game, seed=1), Random(1)
    for _ in range(_OPENING_MOVES):
        seat = min(position.movers)
        following = (position.after(seat, move) for move in position.legal_moves(seat)[:2][::-1])
        position = next((each for each in following if each.movers), position)
    seat = min(position.movers)
    view = position.view(seat)

    def step() -> None:
        position.after(seat, luck.choice(position.legal_moves(seat)))

    def imagine_and_look() -> None:  # Dice are rolled only once something needs them.
        imagined = imagine(view, luck)
        imagined.view(min(imagined.movers))

    imagining, stepping = (_microseconds(work, calls) for work in (imagine_and_look, step))
    say(f"{game}: imagine and a view take {imagining:.0f} µs; legal_moves and after take {stepping:.0f} µs.")


def _microseconds(work: Callable[[], None], calls: int) -> float:
    work()
    began = time.process_time()
    for _ in range(calls):
        work()
    return (time.process_time() - began) / calls * 1e6
