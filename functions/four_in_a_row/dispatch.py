from gamecore.protocols.guests.four_in_a_row.calls import dispatcher

from . import check_pairing, disconnect, game_state, pairing_request, place_token, request_board_state, whose_turn

HANDLERS = {
    "pairing_request": pairing_request.handler,
    "check_pairing": check_pairing.handler,
    "place_token": place_token.handler,
    "whose_turn": whose_turn.handler,
    "disconnect": disconnect.handler,
    "request_board_state": request_board_state.handler,
    "game_state": game_state.handler,
}

handler = dispatcher(HANDLERS)
