from gamecore.arena.arena import Arena
from gamecore.arena.refusals import GameEnded
from gamecore.arena.tables import Caller
from gamecore.protocols.liars_dice.calls import dice_call
from gamecore.protocols.liars_dice.replies import GameSummary
from gamecore.protocols.liars_dice.requests import StartGame
from gamecore.protocols.liars_dice.statuses import status, summary


@dice_call(StartGame)
def handler(request: StartGame, caller: Caller, arena: Arena) -> GameSummary:
    sight = arena.play.look(arena.tables.start(request.game_id, caller))
    if sight.ending:
        raise GameEnded("The game has ended.", sight)
    return summary(status(sight))
