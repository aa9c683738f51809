from gamecore.arena.arena import Arena
from gamecore.arena.tables import Caller
from gamecore.games.liars_dice import LiarsDiceMove
from gamecore.protocols.liars_dice.calls import dice_call
from gamecore.protocols.liars_dice.players import play
from gamecore.protocols.liars_dice.replies import Status
from gamecore.protocols.liars_dice.requests import Bid


@dice_call(Bid)
def handler(request: Bid, caller: Caller, arena: Arena) -> Status:
    return play(request, LiarsDiceMove(request.bid_count, request.bid_die), caller, arena)
