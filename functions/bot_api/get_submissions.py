from itertools import islice

from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.hand_ins import VERSIONS_PER_REPLY, GetSubmissions, SubmissionsReply, submissions_of


@bot_call(GetSubmissions)
def handler(request: GetSubmissions, bot: Bot, arena: Arena) -> SubmissionsReply:
    versions, user_id = arena.versions, bot.user_id
    if request.version is None:
        found, output = list(islice(versions.latest_first(user_id, request.before), VERSIONS_PER_REPLY)), None
    else:
        found, output = [versions.get(user_id, request.version)], versions.output_of_check(user_id, request.version)
    return SubmissionsReply(submissions=submissions_of(found, user_id, versions), output=output)
