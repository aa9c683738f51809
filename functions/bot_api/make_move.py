from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.protocols.bot_api.calls import bot_call, place_of
from gamecore.protocols.bot_api.replies import StateReply
from gamecore.protocols.bot_api.requests import MakeMove
from gamecore.referee.wire import game_state, read_move


@bot_call(MakeMove)
def handler(request: MakeMove, bot: Bot, arena: Arena) -> StateReply:
    place = place_of(request, bot, arena)
    move = read_move(place.game, request.move)
    update = arena.play.move(place, move, number=request.move_number, wait_ms=request.maximum_wait_time)
    return StateReply(game_state=game_state(update))
