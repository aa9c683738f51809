from gamecore.arena.arena import Arena
from gamecore.protocols.public.ladders import GetLadder, LadderPage, ladder_page
from gamecore.protocols.public.routes import public_route


@public_route(GetLadder)
def handler(lookup: GetLadder, arena: Arena) -> LadderPage:
    return ladder_page(*arena.tournaments.ladder(lookup.id, lookup.limit, lookup.after_key))
