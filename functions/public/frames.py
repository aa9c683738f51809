from gamecore.arena.arena import Arena
from gamecore.protocols.public.games import GetFrames
from gamecore.protocols.public.routes import public_route
from gamecore.referee.frames import FramesPage


@public_route(GetFrames)
def handler(lookup: GetFrames, arena: Arena) -> FramesPage:
    return arena.spectators.frames(lookup.id, lookup.first, with_odds=lookup.odds)
