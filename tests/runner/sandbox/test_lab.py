"""The rules as a library, inside a hand-in."""

import pytest

from gamecore.catalog import GAMES
from gamecore.runner.sandbox.launcher import Sandbox
from tests.support.hand_in_games import play

BOT = """
import sys
import croupier

GAME = %r
trained = croupier.rl.bot(GAME, lambda observation: observation["action_mask"].argmax())
print(croupier.poker.hand_name("AS AH KD KC 2S"), croupier.new_game(GAME).payoffs, "pettingzoo" in sys.modules)

def move(view):
    position = croupier.imagine(view)
    position.after(position.seat, chosen := trained(view))
    return chosen
"""


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_in_can_use_all_of_it(sandbox, new_folder, game):
    _, (conduct, _) = play([new_folder({"bot.py": BOT % game}), None], sandbox.launch, game)
    assert (conduct.fault, conduct.output) == (None, "two pair None False\n")
