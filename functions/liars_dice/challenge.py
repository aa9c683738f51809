from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.games.liars_dice.state import CHALLENGE
from gamecore.protocols.guests.liars_dice.calls import dice_call
from gamecore.protocols.guests.liars_dice.players import play
from gamecore.protocols.guests.liars_dice.replies import Status
from gamecore.protocols.guests.liars_dice.requests import Challenge


@dice_call(Challenge)
def handler(request: Challenge, caller: Caller, arena: Arena) -> Status:
    # The protocol fixes player_turn as false here, even for a challenger who lost and opens the next round.
    return play(request, CHALLENGE, caller, arena).model_copy(update={"player_turn": False})
