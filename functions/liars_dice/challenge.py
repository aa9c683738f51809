from gamecore.arena.arena import Arena
from gamecore.arena.tables import Caller
from gamecore.games.liars_dice import CHALLENGE
from gamecore.protocols.liars_dice.calls import dice_call
from gamecore.protocols.liars_dice.players import play
from gamecore.protocols.liars_dice.replies import Status
from gamecore.protocols.liars_dice.requests import Challenge


@dice_call(Challenge)
def handler(request: Challenge, caller: Caller, arena: Arena) -> Status:
    # The protocol fixes player_turn as false here, even for a challenger who lost and opens the next round.
    return play(request, CHALLENGE, caller, arena).model_copy(update={"player_turn": False})
