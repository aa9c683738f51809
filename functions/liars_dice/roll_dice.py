from gamecore.arena.arena import Arena
from gamecore.arena.tables import Caller
from gamecore.protocols.liars_dice.calls import dice_call
from gamecore.protocols.liars_dice.players import place_of
from gamecore.protocols.liars_dice.replies import Roll
from gamecore.protocols.liars_dice.requests import RollDice


@dice_call(RollDice)
def handler(request: RollDice, caller: Caller, arena: Arena) -> Roll:
    sight = arena.play.acknowledge(place_of(request, caller, arena), stage_of=lambda view: view.round_number)
    return Roll(dice=list(sight.view.dice), game_id=sight.game_id, player_name=sight.names[sight.seat])
