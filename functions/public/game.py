from gamecore.arena.arena import Arena
from gamecore.protocols.public.games import GetGame
from gamecore.protocols.public.routes import public_route
from gamecore.referee.record import Record


@public_route(GetGame)
def handler(lookup: GetGame, arena: Arena) -> Record:
    return arena.spectators.record(lookup.id, lookup.moves_from)
