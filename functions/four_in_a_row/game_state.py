from gamecore.arena.arena import Arena
from gamecore.protocols.guests.four_in_a_row.calls import guest_call
from gamecore.protocols.guests.four_in_a_row.guests import place_of
from gamecore.protocols.guests.four_in_a_row.replies import GameStateResponse
from gamecore.protocols.guests.four_in_a_row.requests import GameState


@guest_call(GameState)
def handler(request: GameState, arena: Arena) -> GameStateResponse:
    place = place_of(request.id, arena)
    if place is None:
        return GameStateResponse(status="not_paired")
    # A poll, unlike a look, counts as reading the result.
    ending = arena.play.poll(place).ending
    if ending is None:
        return GameStateResponse(status="in_progress")
    if ending.reason == "resigned":
        return GameStateResponse(status="opponent_disconnected")
    if ending.winner is None:
        return GameStateResponse(status="draw")
    return GameStateResponse(status="cyan_won" if ending.winner == 0 else "magenta_won")
