import subprocess
import sys
from pathlib import Path

import pytest

import croupier
from croupier import BlackjackMove, FourInARowMove, HoldemMove, LiarsDiceMove
from gamecore.catalog import GAMES
from tests.support.client import starter_path, write_bot


def test_every_public_name_exists_and_no_other():
    functions = [name for name in croupier.__all__ if not isinstance(getattr(croupier, name), type)]
    assert functions == ["imagine", "new_game", "option"]
    assert not hasattr(croupier, "MOVES")


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, croupier; print({'pydantic', 'httpx', 'gamecore'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_every_game_has_a_free_style_of_its_own(sqlite_world):
    styles = {
        game: sqlite_world.arena.styles.get(style_id)
        for game, style_id in ((name, spec.free_style) for name, spec in GAMES.items())
    }
    assert {game: (style.game, style.stake) for game, style in styles.items()} == {game: (game, 0) for game in GAMES}


@pytest.mark.parametrize("move", [HoldemMove, BlackjackMove, FourInARowMove, LiarsDiceMove])
def test_a_misspelt_keyword_is_an_error(move):
    with pytest.raises(TypeError, match=f"{move.__name__} has no field 'bet'. It takes: "):
        move(bet=20)


def test_a_value_with_no_keyword_or_of_the_wrong_type_is_told_in_one_sentence():
    with pytest.raises(TypeError, match=r"^FourInARowMove takes keywords only: column\.$"):
        FourInARowMove(3)
    with pytest.raises(TypeError, match=r"^HoldemMove can't take bet_size=46\.5\. .*fractional part\.$"):
        HoldemMove(bet_size=46.5)


@pytest.mark.slow
def test_an_authors_mypy_accepts_the_starters_and_catches_a_misspelling(tmp_path):
    bad = write_bot(tmp_path, "from croupier import HoldemMove, HoldemVeiw\nHoldemMove(bet=20)")
    good = [write_bot(tmp_path, Path(starter_path(game)).read_text(), f"{game}_bot.py") for game in GAMES]
    mypy = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", bad, *good]
    first, second = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True).stdout.splitlines()
    assert first.startswith('bot.py:1: error: Module "croupier" has no attribute "HoldemVeiw"')
    assert second.startswith('bot.py:2: error: Unexpected keyword argument "bet"')
