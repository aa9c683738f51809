from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.protocols.guests.liars_dice.calls import dice_call
from gamecore.protocols.guests.liars_dice.replies import Status
from gamecore.protocols.guests.liars_dice.requests import GameStatus
from gamecore.protocols.guests.liars_dice.statuses import status_for


@dice_call(GameStatus)
def handler(request: GameStatus, caller: Caller, arena: Arena) -> Status:
    return status_for(request, caller, arena)
