from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.hand_ins import StartSubmission, UploadReply


@bot_call(StartSubmission)
def handler(request: StartSubmission, bot: Bot, arena: Arena) -> UploadReply:
    upload_id, form = arena.uploads.start(bot, request.game, request.size, request.invite_code)
    return UploadReply(upload_id=upload_id, upload_url=form.url, upload_fields=form.fields)
