from gamecore.arena.arena import Arena
from gamecore.protocols.public.lists import GamesPage, ListGames, games_page
from gamecore.protocols.public.routes import public_route


@public_route(ListGames)
def handler(lookup: ListGames, arena: Arena) -> GamesPage:
    return games_page(lookup, arena)
