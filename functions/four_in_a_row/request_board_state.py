from gamecore.arena.arena import Arena
from gamecore.protocols.guests.four_in_a_row.calls import guest_call
from gamecore.protocols.guests.four_in_a_row.guests import place_of
from gamecore.protocols.guests.four_in_a_row.replies import BoardStateResponse
from gamecore.protocols.guests.four_in_a_row.requests import RequestBoardState


@guest_call(RequestBoardState)
def handler(request: RequestBoardState, arena: Arena) -> BoardStateResponse:
    place = place_of(request.id, arena)
    if place is None:
        return BoardStateResponse(status="not_paired")
    update = arena.play.look(place)
    return BoardStateResponse(status="game_ended" if update.ending else "in_progress", board=list(update.view.board))
