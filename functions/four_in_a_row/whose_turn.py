from gamecore.arena.arena import Arena
from gamecore.games.four_in_a_row.state import COLORS
from gamecore.protocols.guests.four_in_a_row.calls import guest_call
from gamecore.protocols.guests.four_in_a_row.guests import place_of
from gamecore.protocols.guests.four_in_a_row.replies import WhoseTurnResponse
from gamecore.protocols.guests.four_in_a_row.requests import WhoseTurn


@guest_call(WhoseTurn)
def handler(request: WhoseTurn, arena: Arena) -> WhoseTurnResponse:
    place = place_of(request.id, arena)
    if place is None:
        return WhoseTurnResponse(status="not_paired_yet")
    update = arena.play.look(place)
    if update.ending:
        return WhoseTurnResponse(status="game_ended")
    return WhoseTurnResponse(status=COLORS[update.seat if update.is_mover else 1 - update.seat])
