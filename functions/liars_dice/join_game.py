from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.protocols.guests.liars_dice.calls import dice_call
from gamecore.protocols.guests.liars_dice.players import require_secret
from gamecore.protocols.guests.liars_dice.replies import GameSummary
from gamecore.protocols.guests.liars_dice.requests import JoinGame
from gamecore.protocols.guests.liars_dice.statuses import status_for, summary


@dice_call(JoinGame)
def handler(request: JoinGame, caller: Caller, arena: Arena) -> GameSummary:
    require_secret(caller, arena)
    arena.guest_games.join(request.game_id, request.player_name, caller)
    return summary(status_for(request, caller, arena))
