from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.protocols.bot_api.calls import bot_call
from gamecore.protocols.bot_api.replies import MyGame, MyGamesReply
from gamecore.protocols.bot_api.requests import GetMyGames


@bot_call(GetMyGames)
def handler(request: GetMyGames, bot: Bot, arena: Arena) -> MyGamesReply:
    games = [
        MyGame(
            player_key=each.key,
            game_style_id=each.style_id,
            game_id=each.place.game_id if each.place else None,
            tournament_id=each.tournament_id,
        )
        for each in arena.lobby.open_tickets(bot)
    ]
    return MyGamesReply(games=games)
