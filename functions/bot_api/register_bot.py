from gamecore.arena.arena import Arena
from gamecore.protocols.bot_api.calls import open_call
from gamecore.protocols.bot_api.replies import RegisterReply
from gamecore.protocols.bot_api.requests import RegisterBot


@open_call(RegisterBot)
def handler(request: RegisterBot, arena: Arena) -> RegisterReply:
    new = arena.accounts.register(request.bot_id, request.user_key, request.invite_code, request.request_id)
    return RegisterReply(bot_id=new.bot_id, bot_password=new.password, user_key=new.user_key, balance=new.balance)
