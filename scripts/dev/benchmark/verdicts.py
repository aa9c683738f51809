"""The hands that it takes to tell the Hold'em starter from a tuned copy, in plain Hold'em and in duplicate."""

import json
import subprocess
import sys
from pathlib import Path

from croupier.match.intervals import FEWEST_PAIRS
from croupier.match.judging import FOR_POWER
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError

from .progress import say
from .servers import scratch_folder

PLAIN, DUPLICATE = 20, 23
GAMES_PLAYED = {PLAIN: 600, DUPLICATE: 100}
THRESHOLD, TUNED = "view.call_size <= view.big_blind", "view.call_size <= 2 * view.big_blind"


def measure(tiny: bool) -> dict[str, float]:
    say(
        f"The starter plays a copy that calls two big blinds without a pair, and not one: {GAMES_PLAYED[PLAIN]} games"
        f" of style {PLAIN}, and {GAMES_PLAYED[DUPLICATE]} of style {DUPLICATE}. Each interval's width gives the hands"
        f" for a verdict four times in five, but never fewer than those of the {2 * FEWEST_PAIRS} games that it needs."
    )
    starter = GAMES["holdem"].file("starter.py").read_text(encoding="utf-8")
    assert THRESHOLD in starter
    with scratch_folder() as folder:
        (folder / "starter.py").write_text(starter, encoding="utf-8")
        (folder / "tuned.py").write_text(starter.replace(THRESHOLD, TUNED), encoding="utf-8")
        plain = hands_needed(folder, PLAIN, "BigBlindsPer100", 20 if tiny else GAMES_PLAYED[PLAIN])
        duplicate = hands_needed(folder, DUPLICATE, "Adjusted", 10 if tiny else GAMES_PLAYED[DUPLICATE])
    return {"hands_saved": plain / duplicate}


def hands_needed(folder: Path, style_id: int, figure: str, games: int) -> float:
    command = [sys.executable, "-P", "-m", "croupier", "match", "starter.py", "tuned.py", "--json", "--seed=1"]
    done = subprocess.run(
        [*command, f"--style={style_id}", f"--games={games}"], cwd=folder, capture_output=True, text=True
    )
    if done.returncode or (summary := json.loads(done.stdout))["Faults"]:
        raise CroupierError(f"The benchmark's match went wrong: {done.stderr.strip()}")
    # Both figures measure the same edge, and the adjusted one does so more closely.
    edge, margin = summary["Adjusted"]["Value"], (summary[figure]["High"] - summary[figure]["Low"]) / 2
    deals: int = GAMES["holdem"].styles[style_id].rules["deals"]  # These two bots never empty a stack.
    by_width: float = games * deals * (FOR_POWER * margin / edge) ** 2
    say(f"Style {style_id}: {edge:+.2f} big blinds per 100, within {margin:.2f}, which takes {by_width:,.0f} hands.")
    return max(by_width, 2 * FEWEST_PAIRS * deals)
