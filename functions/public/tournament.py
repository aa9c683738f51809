from gamecore.arena.arena import Arena
from gamecore.protocols.public.routes import public_route
from gamecore.protocols.public.tournaments import GetTournament, TournamentStandings, standings_of


@public_route(GetTournament)
def handler(lookup: GetTournament, arena: Arena) -> TournamentStandings:
    return standings_of(arena, lookup.id)
