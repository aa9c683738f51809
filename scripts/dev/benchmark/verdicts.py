"""The hands that it takes to tell the Hold'em starter from tuned copies, in plain Hold'em and in duplicate."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from croupier.match.intervals import FEWEST_PAIRS
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError

from .progress import say
from .servers import scratch_folder

PLAIN, DUPLICATE = 20, 23
GAMES_PLAYED = {PLAIN: 240, DUPLICATE: 120}
# What each copy has in place of the starter's reason to raise. Only the luck of cards that are still to come can be
# taken out, so the saving depends on how early in a deal two versions part.
RAISES = "has_pair and view.min_raise_size is not None and view.player_round_bet_total <= view.big_blind"
COPIES = {
    "hands_saved": RAISES.replace("has_pair", '(has_pair or (not board and "A" in (first, second)))'),
    "hands_saved_after_flop": RAISES.replace("view.big_blind", "2 * view.big_blind"),
}


def measure(tiny: bool) -> dict[str, float]:
    games = {PLAIN: 20, DUPLICATE: 10} if tiny else GAMES_PLAYED
    say(
        "The starter plays a copy that also raises with an ace before the flop, and then one that raises a pair once"
        f" more: {games[PLAIN]} games of style {PLAIN}, and {games[DUPLICATE]} of style {DUPLICATE}. The hands for a"
        " verdict go with the square of an interval's width. These bots seldom empty a stack, so both styles have about"
        f" one edge. That any interval takes {2 * FEWEST_PAIRS} whole games is left out."
    )
    starter = GAMES["holdem"].file("starter.py").read_text(encoding="utf-8")
    assert RAISES in starter
    figures = {}
    with scratch_folder() as folder:
        (folder / "starter.py").write_text(starter, encoding="utf-8")
        for key, raises in COPIES.items():
            (folder / "tuned.py").write_text(starter.replace(RAISES, raises), encoding="utf-8")
            plain = hands_needed(folder, PLAIN, games[PLAIN], "BigBlindsPer100")
            figures[key] = plain / hands_needed(folder, DUPLICATE, games[DUPLICATE], "Adjusted")
    return figures


def play(folder: Path, style_id: int, games: int) -> Any:
    command = [sys.executable, "-P", "-m", "croupier", "match", "starter.py", "tuned.py", "--json", "--seed=1"]
    done = subprocess.run(
        [*command, f"--style={style_id}", f"--games={games}"], cwd=folder, capture_output=True, text=True
    )
    if done.returncode or (summary := json.loads(done.stdout))["Faults"]:
        raise CroupierError(f"The benchmark's match went wrong: {done.stderr.strip()}")
    return summary


def hands_needed(folder: Path, style_id: int, games: int, measure: str) -> float:
    """To know the edge within one big blind per 100."""
    estimate = play(folder, style_id, games)[measure]
    margin: float = (estimate["High"] - estimate["Low"]) / 2
    deals: int = GAMES["holdem"].styles[style_id].rules["deals"]
    say(f"Style {style_id}: {estimate['Value']:+.2f} big blinds per 100, within {margin:.2f}.")
    return games * deals * margin**2
