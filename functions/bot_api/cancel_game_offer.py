from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.arena.refusals import AlreadyStarted
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.replies import CancelReply
from gamecore.protocols.bot_api.requests import CancelGameOffer


@bot_call(CancelGameOffer)
def handler(request: CancelGameOffer, bot: Bot, arena: Arena) -> CancelReply:
    if place := arena.lobby.cancel(bot, request.player_key):
        raise AlreadyStarted("The offer has already become a game.", arena.play.look(place))
    return CancelReply(balance=arena.lobby.balance(bot.id))
