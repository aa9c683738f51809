from functools import cache
from random import Random

import pytest

from gamecore.games.four_in_a_row.house import competition, practise
from gamecore.games.four_in_a_row.state import FourInARow, FourInARowMove, FourInARowRules
from tests.support.house import competition_score

DRAW = "44264652452214602336400211510020034205533366654516115331"


def played(columns):
    game = FourInARow.start(FourInARowRules(), "00" * 32)
    for turn, column in enumerate(columns):
        game = game.after(turn % 2, FourInARowMove(int(column)))
    return game


def choices(bot, columns, tries):
    view = played(columns).view(len(columns) % 2)
    return {bot(view, Random(number)).column for number in range(tries)}


def test_competition_beats_practise():
    score = competition_score(40, games=12)
    assert score.value == 1
    assert score.low > 0.5


@pytest.mark.slow
def test_competition_clearly_beats_practise():
    assert competition_score(40, games=200).low > 0.9


def test_practise_tries_every_column_with_room():
    assert choices(practise, "22222222", 100) == {0, 1, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("columns", "good"),
    [
        pytest.param("060606", {0}, id="wins rather than blocks"),
        pytest.param("61606", {6}, id="blocks a column"),
        pytest.param("00112", {3}, id="blocks a row"),
        pytest.param("2233", {1, 4}, id="makes two threats at once"),
        pytest.param("223", {1, 4}, id="prevents two threats at once"),
        pytest.param(DRAW[:-1], {1}, id="fills the last cell"),
    ],
)
def test_competition_sees_tactics(columns, good):
    assert choices(competition, columns, 3) <= good


def test_the_same_luck_gives_the_same_move():
    view = played("3333").view(0)
    assert [competition(view, Random(n)) for n in range(4)] == [competition(view, Random(n)) for n in range(4)]


@cache
def worth(game, seat):
    """To this seat, with perfect play on both sides."""
    if game.outcome:
        return {seat: 1, None: 0, 1 - seat: -1}[game.outcome.winner]
    (mover,) = game.movers
    results = [worth(game.after(mover, FourInARowMove(column)), seat) for column in game.view(mover).legal_columns]
    return max(results) if mover == seat else min(results)


def test_competition_plays_endings_perfectly():
    luck, endings = Random(2), 0
    while endings < 25:
        game = played(DRAW[:36])
        while not game.outcome and game.board.count("e") > 8:
            (seat,) = game.movers
            game = game.after(seat, practise(game.view(seat), luck))
        if not game.outcome:
            endings += 1
            assert worth(game.after(0, competition(game.view(0), luck)), 0) == worth(game, 0)
