import pytest

from gamecore.games.four_in_a_row import SPEC
from gamecore.games.four_in_a_row.state import FourInARow, FourInARowMove, FourInARowRules
from gamecore.games.four_in_a_row.wire import WIRE
from gamecore.kit.wire import Unreadable, read
from tests.support.wire import own_fields, state_of

GAME = FourInARow.start(FourInARowRules(), "00" * 32).after(0, FourInARowMove(6)).after(1, FourInARowMove(5))
BOARD = ["e"] * 54 + ["m", "c"]


def test_the_game_type_and_its_parameters():
    assert (SPEC.name, SPEC.type_id, WIRE.parameters(FourInARowRules(), 2)) == ("four_in_a_row", 101, (7, 8))


@pytest.mark.parametrize(("seat", "color"), [(0, "cyan"), (1, "magenta")])
def test_every_field_of_the_state(seat, color):
    assert own_fields(WIRE, GAME.view(seat)) == {"Board": BOARD, "Color": color, "LegalColumns": list(range(7))}


def test_a_client_reads_the_state_back():
    state = state_of(WIRE, GAME.view(0))
    assert WIRE.state.model_validate_json(state.model_dump_json()) == state


@pytest.mark.parametrize(
    ("sent", "column"),
    [({"Column": 0}, 0), ({"column": "3"}, 3), ({"COLUMN": 3.0}, 3), ({"Column": -9}, -9), ({"Column": None}, None)],
)
def test_reading_a_move(sent, column):
    assert read(WIRE.move, sent).to_move() == FourInARowMove(column)


@pytest.mark.parametrize("column", [True, 1.5, "left", [3]])
def test_a_column_must_be_an_integer(column):
    with pytest.raises(Unreadable, match="Column"):
        read(WIRE.move, {"Column": column})


def test_writing_a_move():
    assert WIRE.move.from_move(FourInARowMove(0)).model_dump() == {"Column": 0}


def test_the_table():
    table = WIRE.spectator_view.model_validate(GAME.spectator_view(revealed=False))
    assert table.model_dump() == {"Board": BOARD, "LastCell": 54, "WinningLine": []}
