from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.arena.lobby.offers import Filters
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.replies import OfferReply
from gamecore.protocols.bot_api.requests import OfferGame
from gamecore.referee.wire import game_state
from gamecore.store.base import Unavailable


@bot_call(OfferGame)
def handler(request: OfferGame, bot: Bot, arena: Arena) -> OfferReply:
    ticket = arena.lobby.offer(
        bot,
        request.game_style_id,
        Filters(request.dont_play_against_same_user, request.dont_play_against_same_bot, request.opponent_id or None),
        tournament_id=request.tournament_id or None,
        request_id=request.request_id,
        start_grace_ms=request.start_grace_ms,
        wait_ms=request.maximum_wait_time,
    )
    try:
        state = game_state(arena.play.look_and_mark_seen(ticket.place)) if ticket.place else None
        balance = arena.lobby.balance(bot.id)
    except Unavailable:
        # The offer stands. With the key, the bot's next poll finds out the rest.
        state, balance = None, None
    return OfferReply(
        result="SUCCESS" if state else "WAITING_FOR_GAME", game_state=state, player_key=ticket.key, balance=balance
    )
