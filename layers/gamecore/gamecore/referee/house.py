"""House bots. Each sees its seat's view and nothing else."""

from collections.abc import Callable
from random import Random

from gamecore.catalog import GAMES
from gamecore.kit.chance import block
from gamecore.kit.state import AnyState, Move

PREFIX = "housebot-"
PRACTISE = "housebot-practise"
HOUSE_BOTS = (PRACTISE, "housebot-competition")

HouseMove = Callable[[str, AnyState, int, int], Move]


def house_move(name: str, state: AnyState, seat: int, move_number: int) -> Move:
    decide = getattr(GAMES[state.game].part("house"), name.removeprefix(PREFIX))
    # A one-way function of the seed: the same seed replays, and the bot learns nothing of the cards.
    if decision := state.decision(seat):
        luck = Random(block(state.seed, f"house/{seat}/{decision}"))
    else:
        luck = Random(block(state.seed, f"house/{seat}", move_number))
    move: Move = decide(state.view(seat), luck)
    return move
