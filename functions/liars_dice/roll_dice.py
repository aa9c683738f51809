from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.protocols.guests.liars_dice.calls import dice_call
from gamecore.protocols.guests.liars_dice.players import place_of
from gamecore.protocols.guests.liars_dice.replies import Roll
from gamecore.protocols.guests.liars_dice.requests import RollDice


@dice_call(RollDice)
def handler(request: RollDice, caller: Caller, arena: Arena) -> Roll:
    update = arena.play.acknowledge(place_of(request, caller, arena), stage_of=lambda view: view.round_number)
    return Roll(dice=list(update.view.dice), game_id=update.game_id, player_name=update.names[update.seat])
