from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.arena.refusals import GameEnded
from gamecore.protocols.guests.liars_dice.calls import dice_call
from gamecore.protocols.guests.liars_dice.replies import GameSummary
from gamecore.protocols.guests.liars_dice.requests import StartGame
from gamecore.protocols.guests.liars_dice.statuses import status, summary


@dice_call(StartGame)
def handler(request: StartGame, caller: Caller, arena: Arena) -> GameSummary:
    update = arena.play.look(arena.guest_games.start(request.game_id, caller))
    if update.ending:
        raise GameEnded("The game has ended.", update)
    return summary(status(update))
