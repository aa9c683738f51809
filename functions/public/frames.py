from gamecore.arena.arena import Arena
from gamecore.arena.refusals import Refusal
from gamecore.protocols.public.frames import FramesPage, GetFrames, frames_of
from gamecore.protocols.public.routes import public_route


@public_route(GetFrames)
def handler(lookup: GetFrames, arena: Arena) -> FramesPage:
    game = arena.deadlines.current(lookup.id).value
    if not game.ending:
        raise Refusal("That game is still running, and has no frames until it ends. Its record has the table.")
    return frames_of(arena.games.history(game), lookup.first, sealed=arena.tournaments.is_sealed(game))
