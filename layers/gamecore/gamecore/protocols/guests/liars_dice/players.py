"""A player's name, secret and round, as the arena's places and moves."""

from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.arena.play.turns import Place
from gamecore.arena.refusals import NotStarted, Refusal
from gamecore.games.liars_dice.state import LiarsDiceMove, LiarsDiceView
from gamecore.kit.wire import Unreadable

from .replies import Status
from .requests import MoveCall, PlayerCall
from .statuses import status


class WrongRound(Refusal):
    pass


def require_secret(caller: Caller, arena: Arena) -> None:
    """For the calls that take a seat."""
    if arena.settings.require_dice_secrets and not caller.secret:
        raise Unreadable("secret is required on this arena. Choose one, and send it with every call.")


def place_of(request: PlayerCall, caller: Caller, arena: Arena) -> Place:
    _, place = arena.guest_games.visit(request.game_id, request.player_name, caller)
    if place is None:
        raise NotStarted("The game has not started.")
    return place


def play(request: MoveCall, move: LiarsDiceMove, caller: Caller, arena: Arena) -> Status:
    def require_round(view: LiarsDiceView) -> None:
        if request.round_number != view.round_number:
            raise WrongRound(f"The game is in round {view.round_number}.")

    return status(arena.play.move(place_of(request, caller, arena), move, precondition=require_round))
