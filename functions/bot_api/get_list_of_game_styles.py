from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.catalog import GAMES
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.replies import GameStyle, StylesReply
from gamecore.protocols.bot_api.requests import GetListOfGameStyles


@bot_call(GetListOfGameStyles)
def handler(request: GetListOfGameStyles, bot: Bot, arena: Arena) -> StylesReply:
    listed = [
        style for style in arena.styles.all() if GAMES[style.game].type_id_for(style.seats) == request.game_type_id
    ]
    waiting = arena.queues.lengths([style.id for style in listed])
    playing = arena.listings.seats_in_play()
    styles = []
    for style in listed:
        spec = GAMES[style.game]
        parameter1, parameter2 = spec.wire.parameters(spec.rules_of(style.rules), style.seats)
        styles.append(
            GameStyle(
                game_style_id=style.id,
                game_type=request.game_type_id,
                stake=style.stake,
                prize=style.prize,
                move_time=style.move_time_ms,
                parameter1=parameter1,
                parameter2=parameter2,
                playing=playing[style.id],
                waiting=waiting[style.id],
                name=style.name,
                rules=style.rules,
                seats=style.seats,
            )
        )
    return StylesReply(game_styles=styles, balance=arena.lobby.balance(bot.id))
