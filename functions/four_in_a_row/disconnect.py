from gamecore.arena.arena import Arena
from gamecore.protocols.guests.four_in_a_row.calls import guest_call
from gamecore.protocols.guests.four_in_a_row.guests import of_this_game
from gamecore.protocols.guests.four_in_a_row.replies import DisconnectResponse
from gamecore.protocols.guests.four_in_a_row.requests import Disconnect


@guest_call(Disconnect)
def handler(request: Disconnect, arena: Arena) -> DisconnectResponse:
    if place := of_this_game(arena.lobby.cancel(None, request.id)):
        arena.play.leave(place)
    return DisconnectResponse(status="ok")
