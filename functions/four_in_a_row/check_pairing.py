from gamecore.arena.arena import Arena
from gamecore.protocols.guests.four_in_a_row.calls import guest_call
from gamecore.protocols.guests.four_in_a_row.guests import pairing, place_of
from gamecore.protocols.guests.four_in_a_row.replies import PairingResponse
from gamecore.protocols.guests.four_in_a_row.requests import CheckPairing


@guest_call(CheckPairing)
def handler(request: CheckPairing, arena: Arena) -> PairingResponse:
    if place := place_of(request.id, arena):
        arena.play.look(place)  # Only the game knows whether this id has been forgotten.
    return pairing(place)
