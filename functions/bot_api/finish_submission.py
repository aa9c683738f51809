from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.hand_ins import FinishSubmission, SubmissionReply, submissions_of


@bot_call(FinishSubmission)
def handler(request: FinishSubmission, bot: Bot, arena: Arena) -> SubmissionReply:
    [submission] = submissions_of([arena.uploads.finish(bot, request.upload_id)], bot.user_id, arena.versions)
    return SubmissionReply(submission=submission)
