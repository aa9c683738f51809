from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.hand_ins import GetGameLog, LogReply


@bot_call(GetGameLog)
def handler(request: GetGameLog, bot: Bot, arena: Arena) -> LogReply:
    return LogReply.model_validate(arena.logs.read(bot, request.game_id)._asdict())
