"""The hands that it takes to tell the Hold'em starter from a tuned copy, in plain Hold'em and in duplicate."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from croupier.match.intervals import FEWEST_PAIRS
from croupier.match.judging import FOR_POWER
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError

from .progress import say
from .servers import scratch_folder

PLAIN, DUPLICATE = 20, 23
GAMES_PLAYED = {PLAIN: 240, DUPLICATE: 120}
# Doubling the starter's other threshold, for a call, changes no move: neither bot ever raises by more than a big blind.
THRESHOLD, TUNED = "bet_total <= view.big_blind", "bet_total <= 2 * view.big_blind"


def measure(tiny: bool) -> dict[str, float]:
    games = {PLAIN: 20, DUPLICATE: 10} if tiny else GAMES_PLAYED
    say(
        f"The starter plays a copy that, with a pair, goes on raising up to two big blinds, and not one: {games[PLAIN]}"
        f" games of style {PLAIN}, and {games[DUPLICATE]} of style {DUPLICATE}. Each interval's width gives the hands"
        f" for a verdict four times in five, but never fewer than those of the {2 * FEWEST_PAIRS} games that it needs."
    )
    starter = GAMES["holdem"].file("starter.py").read_text(encoding="utf-8")
    assert THRESHOLD in starter
    with scratch_folder() as folder:
        (folder / "starter.py").write_text(starter, encoding="utf-8")
        (folder / "tuned.py").write_text(starter.replace(THRESHOLD, TUNED), encoding="utf-8")
        plain = play(folder, PLAIN, games[PLAIN])["BigBlindsPer100"]
        duplicate = play(folder, DUPLICATE, games[DUPLICATE])["Adjusted"]
    # These bots seldom empty a stack, so both styles have about one edge. Two estimates would only add noise.
    edge = duplicate["Value"]
    needed = hands_needed(PLAIN, games[PLAIN], plain, edge)
    return {"hands_saved": needed / hands_needed(DUPLICATE, games[DUPLICATE], duplicate, edge)}


def play(folder: Path, style_id: int, games: int) -> Any:
    command = [sys.executable, "-P", "-m", "croupier", "match", "starter.py", "tuned.py", "--json", "--seed=1"]
    done = subprocess.run(
        [*command, f"--style={style_id}", f"--games={games}"], cwd=folder, capture_output=True, text=True
    )
    if done.returncode or (summary := json.loads(done.stdout))["Faults"]:
        raise CroupierError(f"The benchmark's match went wrong: {done.stderr.strip()}")
    return summary


def hands_needed(style_id: int, games: int, estimate: dict[str, float], edge: float) -> float:
    margin = (estimate["High"] - estimate["Low"]) / 2
    deals: int = GAMES["holdem"].styles[style_id].rules["deals"]
    by_width = games * deals * (FOR_POWER * margin / edge) ** 2
    say(f"Style {style_id}: {estimate['Value']:+.2f} big blinds per 100, within {margin:.2f}: {by_width:,.0f} hands.")
    return max(by_width, 2 * FEWEST_PAIRS * deals)
