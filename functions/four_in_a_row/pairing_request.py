from gamecore.arena.arena import Arena
from gamecore.games.four_in_a_row.state import FourInARow
from gamecore.protocols.guests.four_in_a_row.calls import guest_call
from gamecore.protocols.guests.four_in_a_row.guests import GUEST_STYLE_ID, pairing
from gamecore.protocols.guests.four_in_a_row.replies import PairingResponse
from gamecore.protocols.guests.four_in_a_row.requests import PairingRequest


@guest_call(PairingRequest)
def handler(request: PairingRequest, arena: Arena) -> PairingResponse:
    ticket = arena.lobby.offer_as_guest(GUEST_STYLE_ID, FourInARow.game)
    return pairing(ticket.place, ticket.key)
