"""A seed gives the games that it gave in the first release, which is where every value here was recorded."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from gamecore.catalog import GAMES

STARTER, PRACTISE, COMPETITION = "starter.py", "housebot-practise", "housebot-competition"
RELEASED = [
    ("holdem", STARTER, PRACTISE, [1.0, 1.0, 1.0, 1.0], "3bde5901bacfdac4", "95088dc7efc7e72b"),
    ("holdem", COMPETITION, PRACTISE, [1.0, 1.0, 1.0, 1.0], "a5018088625f633a", "8557902e4df4f40b"),
    ("blackjack", STARTER, PRACTISE, [1.0, 1.0, 1.0, 1.0], "3c66e26beb0f0ab6", "f2d39a8a75962ced"),
    ("blackjack", COMPETITION, PRACTISE, [1.0, 1.0, 1.0, 1.0], "dffa85808fdf73fd", "8b852157f952ddc9"),
    ("four_in_a_row", STARTER, PRACTISE, [1.0, 1.0, 1.0, 1.0], "0cbf045f7820609d", "64e9d13f481593b2"),
    ("four_in_a_row", COMPETITION, PRACTISE, [1.0, 1.0, 1.0, 1.0], "d26cb0251a42ec4d", "19f66037d8526cd3"),
    ("liars_dice", STARTER, PRACTISE, [1.0, 1.0, 1.0, 1.0], "53c512bcef750dff", "fdd9c1de79ae639f"),
    ("liars_dice", COMPETITION, PRACTISE, [1.0, 1.0, 1.0, 1.0], "907d50fcb4b1594a", "fb5ef9617188b2e8"),
]


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def result_of(game, a, b):
    """A's scores, and hashes of the released keys of the result and of the saved moves, without their times."""
    Path(STARTER).write_bytes(GAMES[game].file("starter.py").read_bytes())
    options = ["--game", game, "--games", "4", "--seed", "7", "--jobs", "1", "--json", "--save", "saved"]
    done = subprocess.run([sys.executable, "-m", "croupier", "match", a, b, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    figures = [result.get(key) for key in ("GameStyleId", "DistinctPairs", "Draws", "Verdict", "Faults")]
    figures += [[result[side]["Wins"], result[side]["Times"]["Moves"]] for side in "AB"]
    records = [json.loads(path.read_bytes()) for path in sorted(Path("saved").glob("game-*.json"))]
    moves = [[record["Seed"], *([move["Seat"], move["Move"]] for move in record["Moves"])] for record in records]
    return result["Scores"], digest(figures), digest(moves)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "a", "b", "scores", "figures", "moves"), RELEASED)
def test_a_seed_gives_the_released_scores_and_moves(game, a, b, scores, figures, moves):
    assert result_of(game, a, b) == (scores, figures, moves)
