from gamecore.arena.arena import Arena
from gamecore.protocols.guests.four_in_a_row.calls import guest_call
from gamecore.protocols.guests.four_in_a_row.guests import drop_token, place_of
from gamecore.protocols.guests.four_in_a_row.replies import PlaceTokenResponse
from gamecore.protocols.guests.four_in_a_row.requests import PlaceToken


@guest_call(PlaceToken)
def handler(request: PlaceToken, arena: Arena) -> PlaceTokenResponse:
    place = place_of(request.id, arena)
    if place is None:
        return PlaceTokenResponse(status="not_paired_yet")
    drop_token(place, request.position, arena)
    return PlaceTokenResponse(status="accepted")
