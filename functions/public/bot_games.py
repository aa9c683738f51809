from gamecore.arena.arena import Arena
from gamecore.protocols.public.lists import GamesPage, ListBotGames, games_page
from gamecore.protocols.public.routes import public_route


@public_route(ListBotGames)
def handler(lookup: ListBotGames, arena: Arena) -> GamesPage:
    return games_page(lookup, arena, arena.accounts.get(lookup.id).id)
