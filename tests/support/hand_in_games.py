"""Plays Four in a Row between hand-ins in a process of its own, which may be another user's."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from gamecore.catalog import GAMES
from gamecore.referee.game import Terms
from gamecore.runner.hand_in_game import Entry, launch_without_sandbox, play_hand_in_game
from gamecore.runner.limits import Limits
from gamecore.runner.sandbox.launcher import Sandbox

CHECKOUT = Path(__file__).resolve().parents[2]
NOBODY = 65534

# Each seat keeps to its own column, so the first wins with its fourth move, unless it is at fault.
STACKER = """
from croupier import FourInARowMove
GAME = "four_in_a_row"
moves = 0

def first_move(): ...
def each_move(): ...

def move(view):
    global moves
    moves += 1
    if moves == 1:
        first_move()
    each_move()
    return FourInARowMove(column=int(view.color[0] == "c"))
"""


def play(folders, launcher, game="four_in_a_row", **limits):
    """None is a house bot."""
    entries = [Entry(f"team{at}" if folder else "housebot-practise", folder) for at, folder in enumerate(folders)]
    spec = GAMES[game]
    rules = spec.rules_of(spec.demo_rules)
    return play_hand_in_game(1, entries, Terms(30_000), spec, rules, "ab" * 32, Limits(**limits), launcher)


class Referee:
    def __init__(self, as_nobody, environment):
        command = [*(_as_nobody() if as_nobody else ()), sys.executable, "-m", __name__]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=CHECKOUT, env=os.environ | environment
        )

    def play(self, *folders, sandboxed=True, **limits):
        """For each seat: `won`, `output` and `reason`, which is None without a fault."""
        self.process.stdin.write(json.dumps([list(map(str, folders)), sandboxed, limits]).encode() + b"\n")
        self.process.stdin.flush()
        return [SimpleNamespace(**seat) for seat in json.loads(self.process.stdout.readline())]

    def close(self):
        self.process.communicate()


def _as_nobody():
    """Python or the checkout may be in root's home, so they are shown through it, in a private view of the files."""
    needed = sorted({Path(sys.base_prefix), Path(sys.prefix), CHECKOUT})
    closed = {parent for path in needed for parent in path.parents if not parent.stat().st_mode & 1}
    words = ["bwrap", "--dev-bind", "/", "/"]
    for folder in sorted(closed):
        words += ["--tmpfs", folder]
    for path in (path for path in needed if closed.intersection(path.parents)):
        words += ["--dir", path, "--ro-bind", path, path]
    return [*words, "setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--inh-caps=-all"]


if __name__ == "__main__":
    with Sandbox() as sandbox:
        for line in sys.stdin:
            folders, sandboxed, limits = json.loads(line)
            game, conduct = play(map(Path, folders), sandbox.launch if sandboxed else launch_without_sandbox, **limits)
            seats = [
                {
                    "won": rank < max(game.ending.ranks),
                    "output": seat.output,
                    "reason": seat.fault and seat.fault.reason,
                }
                for rank, seat in zip(game.ending.ranks, conduct, strict=True)
            ]
            print(json.dumps(seats), flush=True)
