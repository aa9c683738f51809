from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.arena.refusals import GameEnded
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.replies import StateReply
from gamecore.protocols.bot_api.requests import PollForGameState
from gamecore.referee.wire import game_state


@bot_call(PollForGameState)
def handler(request: PollForGameState, bot: Bot, arena: Arena) -> StateReply:
    # Waiting for the match and waiting for news share one allowance.
    wait_ms = min(request.maximum_wait_time, arena.settings.max_held_wait_ms)
    until = arena.clock.now() + wait_ms
    place = arena.lobby.ticket(bot, request.player_key, wait_ms).place
    if place is None:
        return StateReply(result="WAITING_FOR_GAME")
    update = arena.play.poll(place, max(0, until - arena.clock.now()))
    if update.had_seen_end:
        raise GameEnded("The game has ended.", update)
    return StateReply(game_state=game_state(update))
