from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.protocols.bot_api.calls import bot_call, place_of
from gamecore.protocols.bot_api.replies import StateReply
from gamecore.protocols.bot_api.requests import Resign
from gamecore.referee.wire import game_state


@bot_call(Resign)
def handler(request: Resign, bot: Bot, arena: Arena) -> StateReply:
    return StateReply(game_state=game_state(arena.play.resign(place_of(request, bot, arena))))
