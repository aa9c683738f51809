import json

import pytest

from gamecore.catalog import GAMES, NoSuchGame, broken_games, default_style, game_named, own_games
from tests.support.own_game import add_entry_point, install_game, python_with

BUILT_IN = ["holdem", "blackjack", "four_in_a_row", "liars_dice"]


def test_an_installed_game_comes_after_the_built_in_ones(site, name):
    install_game(site, name)
    assert (list(GAMES), broken_games()) == ([*BUILT_IN, name], {})
    assert own_games() == [game_named(f" {name.upper()} ")] == [GAMES[name]]
    assert default_style(GAMES[name].free_style).game == name


def test_an_unknown_name_gets_the_choices(site):
    with pytest.raises(NoSuchGame, match=f"no game called 'chess'. Choose one of: {', '.join(BUILT_IN)}"):
        game_named("chess")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("__init__.py", "SPEC =", "import absent_library\nSPEC =", "'absent_library', at __init__.py line 5"),
        ("__init__.py", "SPEC =", "raise SystemExit('no\\nmore')\nSPEC =", "SystemExit: no more"),
        ("__init__.py", "SPEC =", "OTHER =", "no attribute 'SPEC'"),
        ("__init__.py", 'name="', 'name="x', "must be a GameSpec whose name is"),
        ("__init__.py", "type_id=", "type_id=3 + 0 * ", "must be 1000 or more"),
        ("__init__.py", "free_style=", "free_style=1 + ", "with no stake"),
        ("__init__.py", "package=", "seat_counts=range(3, 5), package=", "must include 2"),
        ("__init__.py", "package=", "seat_counts=range(2, 5), package=", "must be a TableState"),
        ("__init__.py", "package=", "table_type_id=103, package=", "must be 1000 or more"),
        ("state.py", "HIGHEST_CARD = 10", "HIGHEST_CARD = = 10", "SyntaxError"),
        ("state.py", "def without", "def other", "does not implement without"),
        ("wire.py", "card: int", "card: 'Absent'", "Absent"),
        ("house.py", "def practise", "def other", "house.py has no practise"),
        ("drawing.py", "def draw_view", "def other", "drawing.py has no draw_view"),
        ("styles.toml", "stake = 10", "stake = ", "styles.toml: "),
        ("styles.toml", "stake = 10", "rules = { rounds = 0 }", "rounds must be from 1 to 100"),
    ],
)
def test_a_broken_game_gets_one_line_and_stops_no_other(site, name, file, old, new, cause):
    install_game(site, name, [(file, old, new)])
    install_game(site, f"{name}_sound", first_id=6000)
    assert list(GAMES) == [*BUILT_IN, f"{name}_sound"]
    [line] = broken_games().values()
    assert line.startswith(f"The game {name} is left out (")
    assert cause in line
    assert "\n" not in line
    with pytest.raises(NoSuchGame) as refusal:
        game_named(name)
    assert str(refusal.value) == line


def test_a_missing_file_is_named(site, name):
    (install_game(site, name) / "starter.py").unlink()
    assert "it has no starter.py" in broken_games()[f"{name}:SPEC"]


def test_of_two_games_with_one_id_the_first_by_name_stays(site, name):
    install_game(site, name)
    install_game(site, f"{name}_b")
    assert list(GAMES) == [*BUILT_IN, name]
    assert f"{name} has the same type_id" in broken_games()[f"{name}_b:SPEC"]


def test_no_game_takes_a_built_in_games_name(site, name):
    (site / f"{name}.py").write_text(
        "from gamecore.kit.spec import GameSpec\nSPEC = GameSpec('holdem', 'Mine', 5000, __name__, 5000)\n"
    )
    add_entry_point(site, "holdem", f"{name}:SPEC")
    assert game_named("holdem").package == "gamecore.games.holdem"
    assert own_games() == []
    assert "the name of another game, holdem" in broken_games()[f"{name}:SPEC"]


def test_a_command_says_the_line_once_and_keeps_its_output_clean(tmp_path):
    install_game(tmp_path, edits=[("state.py", "HIGHEST_CARD = 10", "print('loading')\nHIGHEST_CARD = 1 / 0")])
    match = "-m", "croupier", "match", "housebot-practise", "housebot-practise", "--games", 2, "--jobs", 1, "--json"
    other, own = (python_with(tmp_path, *match, "--game", game) for game in ("liars_dice", "high_card"))
    assert (other.returncode, own.returncode, own.stdout) == (0, 1, "")
    assert "liars_dice" in json.loads(other.stdout).values()
    assert "Traceback" not in other.stderr + own.stderr
    for done in other, own:
        assert [line for line in done.stderr.splitlines() if "high_card" in line] == [
            "croupier: The game high_card is left out (ZeroDivisionError: division by zero, at state.py line 15). "
            "Mend it, or uninstall it."
        ]


def test_a_built_list_is_trusted_and_one_game_loads_no_other(tmp_path):
    listed = {game: f"gamecore.games.{game}:SPEC" for game in BUILT_IN} | {"high_card": "high_card:SPEC"}
    (tmp_path / "list.json").write_text(json.dumps(listed))
    install_game(tmp_path)
    code = (
        "import pathlib, sys; from gamecore import catalog; catalog.BUILT_LIST = pathlib.Path('list.json');"
        "catalog.game_named('high_card');"
        "print(*(name for name in sys.modules if name.startswith(('high_card', 'gamecore.games', 'importlib.metad'))))"
    )
    assert python_with(tmp_path, "-c", code).stdout.split() == ["high_card"]
