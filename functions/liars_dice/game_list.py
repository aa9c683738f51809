from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.protocols.guests.liars_dice.calls import dice_call
from gamecore.protocols.guests.liars_dice.replies import GameIds
from gamecore.protocols.guests.liars_dice.requests import GameList


@dice_call(GameList)
def handler(request: GameList, caller: Caller, arena: Arena) -> GameIds:
    return GameIds(game_ids=arena.guest_games.unstarted_for(request.player_name))
