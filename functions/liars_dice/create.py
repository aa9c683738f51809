from gamecore.arena.arena import Arena
from gamecore.arena.lobby.guest_games import Caller
from gamecore.games.liars_dice.state import LiarsDice, LiarsDiceRules
from gamecore.protocols.guests.liars_dice.calls import dice_call
from gamecore.protocols.guests.liars_dice.players import require_secret
from gamecore.protocols.guests.liars_dice.replies import GameSummary
from gamecore.protocols.guests.liars_dice.requests import Create


@dice_call(Create)
def handler(request: Create, caller: Caller, arena: Arena) -> GameSummary:
    require_secret(caller, arena)
    rules = LiarsDiceRules(request.dice_per_player, request.ones_wild)
    guest_game = arena.guest_games.create(LiarsDice.game, rules, request.move_time_ms, request.players, caller)
    return GameSummary(game_id=guest_game.game_id, game_state="not_started")
