"""A guest's id, color and positions, as the arena's tickets, seats and columns."""

from gamecore.arena.arena import Arena
from gamecore.arena.play.turns import Place
from gamecore.arena.refusals import Refusal, UnknownTicket
from gamecore.games.four_in_a_row.state import CELLS, COLORS, COLUMNS, EMPTY, FourInARow, FourInARowMove, FourInARowView

from .replies import PairingResponse

GUEST_STYLE_ID = 42


class NotAnEmptyCell(Refusal):
    pass


def place_of(guest_id: str, arena: Arena) -> Place | None:
    """None while the guest waits."""
    return of_this_game(arena.lobby.ticket(None, guest_id).place)


def of_this_game(place: Place | None) -> Place | None:
    if place and place.game != FourInARow.game:
        raise UnknownTicket("That id belongs to another game.")
    return place


def pairing(place: Place | None, guest_id: str | None = None) -> PairingResponse:
    if place is None:
        return PairingResponse(id=guest_id, status="waiting")
    return PairingResponse(id=guest_id, status="paired", color=COLORS[place.seat], game_id=place.game_id)


def drop_token(place: Place, position: int, arena: Arena) -> None:
    def require_empty_cell(view: FourInARowView) -> None:
        if not 0 <= position < CELLS or view.board[position] != EMPTY:
            raise NotAnEmptyCell("That position is not an empty cell.")

    arena.play.move(place, FourInARowMove(position % COLUMNS), precondition=require_empty_cell)
