from random import Random

import pyspiel
import pytest
from pydantic import TypeAdapter

from gamecore.games.four_in_a_row.state import FourInARow, FourInARowMove, FourInARowRules
from gamecore.kit.state import IllegalMove
from tests.support.outcomes import WonBy

SEED = "5e" * 32
START = FourInARow.start(FourInARowRules(), SEED)
DRAW = "44264652452214602336400211510020034205533366654516115331"
WON_BY_THE_LAST_TOKEN = "24006621615600635416144306136155200154455140524233332322"


def played(columns):
    game = START
    for turn, column in enumerate(columns):
        game = game.after(turn % 2, FourInARowMove(int(column)))
    return game


def position(*rows):
    """A game whose bottom rows are these, with a dot for an empty cell."""
    return FourInARow(FourInARowRules(), SEED, "".join(rows).replace(".", "e").rjust(56, "e"))


def test_cyan_moves_first_on_an_empty_board():
    assert (START.movers, START.outcome) == ({0}, None)
    assert [START.view(seat).color for seat in (0, 1)] == ["cyan", "magenta"]
    assert START.view(0).board == "e" * 56
    assert START.view(0).legal_columns == (0, 1, 2, 3, 4, 5, 6)


def test_tokens_fall_and_cells_count_from_the_top_left():
    game = played("006")
    assert {cell: token for cell, token in enumerate(game.view(1).board) if token != "e"} == {42: "m", 49: "c", 55: "c"}
    assert game.movers == {1}


@pytest.mark.parametrize(
    ("columns", "seat", "column", "reason"),
    [
        ("", 1, 0, "not your turn"),
        ("3", 0, 0, "not your turn"),
        ("", 0, None, "column from 0 to 6"),
        ("", 0, -1, "column from 0 to 6"),
        ("", 0, 7, "column from 0 to 6"),
        pytest.param("", 0, 10**5000, "column from 0 to 6", id="huge"),
        ("22222222", 0, 2, "Column 2 is full"),
        ("0101010", 1, 1, "has ended"),
    ],
)
def test_an_illegal_move_is_refused_and_keeps_the_turn(columns, seat, column, reason):
    game = played(columns)
    for attempt in game.check, game.after:
        with pytest.raises(IllegalMove, match=reason):
            attempt(seat, FourInARowMove(column))
    assert game.movers == played(columns).movers


def test_a_column_holds_eight_tokens():
    assert 2 in played("2222222").view(1).legal_columns
    assert played("22222222").view(0).legal_columns == (0, 1, 3, 4, 5, 6)


@pytest.mark.parametrize(
    ("columns", "winner", "line"),
    [
        pytest.param("0011223", 0, (49, 50, 51, 52), id="row"),
        pytest.param("06061626", 1, (34, 41, 48, 55), id="last column"),
        pytest.param("01122323363", 0, (31, 37, 43, 49), id="rising"),
        pytest.param("65544343303", 0, (31, 39, 47, 55), id="falling"),
        pytest.param("0011224455663", 0, (49, 50, 51, 52, 53, 54, 55), id="seven"),
        pytest.param("66666060606", 0, (6, 13, 20, 27), id="up to the top corner"),
    ],
)
def test_four_in_a_row_wins(columns, winner, line):
    game = played(columns)
    assert (game.outcome, game.movers) == (WonBy(winner), set())
    assert game.spectator_view(revealed=False).winning_line == line
    assert game.view(0).legal_columns == ()


def test_a_line_along_the_top_row_wins():
    game = position("....ccc", "...mmcm", "...mcmc", "...cmcm", "...cmcm", "...mcmc", "...mcmc", "..mcmcm")
    assert game.after(0, FourInARowMove(3)).spectator_view(revealed=False).winning_line == (3, 4, 5, 6)


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        pytest.param([".....cc", "c..m.mm"], 1, id="row"),
        pytest.param([*["c......"] * 3, *["m......", "c......"] * 2, "m..mm.."], 1, id="column"),
        pytest.param([".....c.", ".....mc", ".....mm", "c....cm", "m..c.cm"], 1, id="falling"),
        pytest.param([".c.....", "cm....c", "mm.c..m"], 5, id="rising"),
    ],
)
def test_lines_do_not_wrap_round_an_edge(rows, column):
    assert position(*rows).after(0, FourInARowMove(column)).outcome is None


def test_a_full_board_with_no_line_is_a_draw():
    game = played(DRAW)
    assert (game.outcome, game.movers) == (WonBy(None), set())
    assert game.spectator_view(revealed=True).winning_line == ()


def test_a_win_with_the_56th_token_is_a_win():
    game = played(WON_BY_THE_LAST_TOKEN)
    assert "e" not in game.board
    assert game.outcome == WonBy(1)


@pytest.mark.parametrize(("gone", "winner"), [({0}, 1), ({1}, 0), ({0, 1}, None)])
def test_a_seat_that_goes_loses(gone, winner):
    game = played("334").without(frozenset(gone))
    assert (game.outcome, game.movers) == (WonBy(winner), set())
    assert game.board == played("334").board
    assert game.spectator_view(revealed=True).winning_line == ()


def test_a_winner_that_goes_has_still_won():
    assert played("0101010").without(frozenset({0})).outcome == WonBy(0)


def test_the_table_hides_nothing_and_marks_the_last_token():
    game = played("33")
    table = game.spectator_view(revealed=False)
    assert table == game.spectator_view(revealed=True)
    assert (table.board, table.last_cell, table.winning_line, table.previous) == (game.board, 45, (), None)
    assert START.spectator_view(revealed=False).last_cell is None


@pytest.mark.parametrize("game", [START, played("33"), played(DRAW), played("0101010"), START.without(frozenset({0}))])
def test_a_state_survives_storage_and_keeps_its_seed_out_of_repr(game):
    adapter = TypeAdapter(FourInARow)
    assert adapter.validate_json(adapter.dump_json(game, exclude_defaults=True)) == game
    assert SEED not in repr(game)


def test_random_games_agree_with_open_spiel():
    referee_game = pyspiel.load_game("connect_four(rows=8,columns=7)")
    luck, tokens = Random(4), str.maketrans(".xo", "ecm", "\n")
    for _ in range(1000):
        game, referee = START, referee_game.new_initial_state()
        while not referee.is_terminal():
            seat = referee.current_player()
            assert (game.movers, game.outcome) == ({seat}, None)
            assert list(game.view(seat).legal_columns) == referee.legal_actions()
            column = luck.choice(referee.legal_actions())
            referee.apply_action(column)
            game = game.after(seat, FourInARowMove(column))
            assert game.view(seat).board == str(referee).translate(tokens)
        assert game.outcome == WonBy({1: 0, 0: None, -1: 1}[referee.returns()[0]])


@pytest.mark.parametrize("moves", [6, pytest.param(8, marks=pytest.mark.slow)])
def test_the_number_of_distinct_positions(moves):
    games, counts = [START], [1]
    for turn in range(moves):
        seat = turn % 2
        reached = (
            game.after(seat, FourInARowMove(column)) for game in games for column in game.view(seat).legal_columns
        )
        games = {game.board: game for game in reached}.values()
        counts.append(len(games))
    assert counts == [1, 7, 49, 238, 1120, 4263, 16422, 54866, 184618][: moves + 1]
