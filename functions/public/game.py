from gamecore.arena.arena import Arena
from gamecore.protocols.public.record import GetGame, Record, record_of, record_page
from gamecore.protocols.public.routes import public_route


@public_route(GetGame)
def handler(lookup: GetGame, arena: Arena) -> Record:
    game = arena.deadlines.current(lookup.id).value
    if not game.ending:
        return record_of(game, ())
    return record_page(arena.games, game, lookup.moves_from, sealed=arena.tournaments.is_sealed(game))
