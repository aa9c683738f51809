from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.games.liars_dice.state import LiarsDiceMove
from gamecore.protocols.guests.liars_dice.calls import dice_call
from gamecore.protocols.guests.liars_dice.players import play
from gamecore.protocols.guests.liars_dice.replies import Status
from gamecore.protocols.guests.liars_dice.requests import Bid


@dice_call(Bid)
def handler(request: Bid, caller: Caller, arena: Arena) -> Status:
    return play(request, LiarsDiceMove(request.bid_count, request.bid_die), caller, arena)
