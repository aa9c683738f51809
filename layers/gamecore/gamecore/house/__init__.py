"""House bots. Each sees its seat's view and nothing else."""

from collections.abc import Callable
from importlib import import_module
from random import Random

from gamecore.games.base import AnyState, Move
from gamecore.games.chance import block

PREFIX = "housebot-"
HOUSE_BOTS = ("housebot-practise", "housebot-competition")

HouseMove = Callable[[str, AnyState, int, int], Move]


def house_move(name: str, state: AnyState, seat: int, move_number: int) -> Move:
    # Each game's module has one function for each house bot. Most calls need none, so it loads on first use.
    decide = getattr(import_module(f"{__name__}.{state.game}"), name.removeprefix(PREFIX))
    # A one-way function of the seed: the same seed replays, and the bot learns nothing of the cards.
    luck = Random(block(state.seed, f"house/{seat}", move_number))
    move: Move = decide(state.view(seat), luck)
    return move
