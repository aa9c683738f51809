from gamecore.arena.arena import Arena
from gamecore.protocols.public.routes import public_route
from gamecore.protocols.public.styles import ListStyles, StylesList, styles_list


@public_route(ListStyles)
def handler(lookup: ListStyles, arena: Arena) -> StylesList:
    return styles_list(lookup, arena)
