"""Many versions, stopping when it is clear, and resuming."""

import json
from pathlib import Path

import pytest

from croupier.match.lineup import read_lineup
from croupier.match.results import Match
from croupier.match.run import run_match
from croupier.match.saving import JOURNAL, saved_games
from gamecore.catalog import default_style
from gamecore.errors import CroupierError
from tests.match.test_command import match, untimed
from tests.support.house import COMPETITION, PRACTISE

FOLDER = """
import helper
def move(view):
    return HoldemMove(bet_size=view.call_size, fold=random.random() < option("folds", 0.0))
"""
STYLE = '[[style]]\nid = 99\ngame = "holdem"\nrules = { deals = 10, stack = 100, reset_stacks = true }\n'


@pytest.fixture
def bot(write_bot):
    Path("helper.py").write_text("")
    return write_bot(FOLDER, "holdem")


def dice(*bots, **options):
    summary = run_match(*bots or (COMPETITION, PRACTISE), **{"game": "liars_dice", "jobs": 1} | options)
    return untimed(summary.model_dump())


@pytest.mark.parametrize(
    ("bots", "sweeps", "gauntlet", "typed", "pairings"),
    [
        (["bot.py"], [" a = 1, 2,3, "], False, ["bot.py:a=1", "bot.py:a=2", "bot.py:a=3"], "01 02 12"),
        (["bot.py:c=0"], ["a=1,2", "b=x,y"], True, [f"bot.py:c=0,a={a},b={b}" for a in "12" for b in "xy"], "01 02 03"),
        (["bot.py", PRACTISE], ["a=1,2"], True, ["bot.py:a=1", "bot.py:a=2", PRACTISE], "02 12"),
        ([PRACTISE, "bot.py"], ["a=1,2"], True, [PRACTISE, "bot.py:a=1", "bot.py:a=2"], "01 02"),
    ],
)
@pytest.mark.usefixtures("bot")
def test_who_plays_whom(bots, sweeps, gauntlet, typed, pairings):
    lineup = read_lineup(bots, sweeps, gauntlet=gauntlet)
    assert [(each.side, each.typed) for each in lineup.entrants] == list(enumerate(typed))
    assert " ".join(f"{first}{second}" for first, second in lineup.tables) == pairings


@pytest.mark.parametrize(
    ("bots", "sweeps", "message"),
    [
        (["bot.py"], [], "needs two bots"),
        ([PRACTISE] * 27, [], "at most 26 bots"),
        (["bot.py"], [f"{name}=1,2,3" for name in "abcdefghijklmnopqrst"], "would have 3,486,784,401"),
        (["bot.py"], ["0.5,0.6"], "needs an option and two values"),
        (["bot.py"], ["a=1,2,b=3"], "its own --sweep"),
        (["bot.py"], ["a=1,2,1"], "has 1 twice"),
        (["bot.py:a=1"], ["a=1,2"], "option a is given twice"),
        ([PRACTISE], ["a=1,2"], "versions of a Python bot"),
    ],
)
@pytest.mark.usefixtures("bot")
def test_a_lineup_that_cannot_be_played_is_refused(bots, sweeps, message):
    with pytest.raises(CroupierError, match=message):
        read_lineup(bots, sweeps)


def test_a_sweep_is_ranked_on_common_seeds(bot):
    Path("styles.toml").write_text(STYLE)
    options = "--styles", "styles.toml", "--style", 99, "--seed", 1, "--jobs", 1, "--json", "--save", "games"
    summary = json.loads(match(bot, "--sweep", "folds=1,0,0.4", "--until-clear", "--games", 200, *options).stdout)
    assert [each["Bot"] for each in summary["Ranking"]] == [f"bot.py:folds={each}" for each in (0, 0.4, 1)]
    assert (summary["Verdict"], summary["Stopped"], summary["Games"] % 6) == ("B", None, 0)
    assert len(list(Path("games").glob("game-*.json"))) == summary["Games"] < 600
    seeds = [json.loads(Path(f"games/game-{number}.json").read_text())["Seed"] for number in range(1, 8)]
    assert seeds[:6] == [seeds[0]] * 6 != [seeds[6]] * 6


def test_until_clear_stops_at_the_same_game_with_any_jobs_and_at_the_cap_for_equals():
    clear = dice(until_clear=True, seed=1)
    assert (clear["Verdict"], clear["Games"] < 100) == ("A", True)
    assert dice(until_clear=True, seed=1, jobs=2) == clear
    equal = dice(PRACTISE, PRACTISE, until_clear=True, games=60)
    assert (equal["Verdict"], equal["Games"]) == ("TOO_CLOSE", 60)
    assert dice(PRACTISE, PRACTISE, until_clear=True, margin="20%")["Verdict"] == "NO_BETTER"


@pytest.mark.parametrize("damage", ["none", "torn line", "lost record", "empty record"])
def test_a_resumed_match_ends_as_an_unbroken_one_would(damage, capsys):
    folder = Path("games")
    whole = dice(games=12, seed=dice(games=6, folder=folder)["Seed"])
    first = (folder / "game-1.json").stat().st_ino
    if damage == "torn line":
        (folder / JOURNAL).write_bytes((folder / JOURNAL).read_bytes()[:-1])
    elif damage == "lost record":
        (folder / "game-6.json").unlink()
    elif damage == "empty record":
        (folder / "game-6.json").write_text("")
    assert dice(games=12, folder=folder) == whole
    assert f"Resuming after the {6 if damage == 'none' else 5} games" in capsys.readouterr().err
    assert (folder / "game-1.json").stat().st_ino == first
    assert dice(games=12, folder=folder) == whole
    assert "No game is played" in capsys.readouterr().err


def test_faults_are_resumed_too(write_bot):
    bots = write_bot("sys.exit('Zo\\udce9 gives up')"), PRACTISE
    faults = dice(*bots, games=2, folder=Path("games"))["Faults"]
    assert dice(*bots, games=4, folder=Path("games"))["Faults"][:2] == faults != []


@pytest.mark.parametrize(
    ("typed", "source", "file"),
    [
        ("bot.py", "open('weights.npy')", "weights.npy"),
        ("bot.py", "# It's read thus:\nopen(f'{HERE}/weights.npy')", "weights.npy"),
        ("bot.py", 'HERE / "data" / f"net{size}.npy"', "data/net2.npy"),
        ("bot.py:model=new.npy", "", "new.npy"),
        ("cmd:sh bot.py", 'require("./rules.js")', "rules.js"),
        ("cmd:sh bot.py", "import helper", "helper.py"),
    ],
)
@pytest.mark.parametrize("was_there", [True, False])
def test_a_retrained_bot_is_not_given_its_old_result(typed, source, file, was_there):
    Path("bot.py").write_text(f"{source}\nothers = '.', '..', '/', '', '{'x' * 199}é'")
    Path("data").mkdir()
    if was_there:
        Path(file).write_text("old")
    with saving(typed, PRACTISE):
        Path("games/game-1.json").write_text("{}")
    Path("result.txt").write_text("")
    with saving(typed, PRACTISE):
        Path(file).write_text("new")
    with pytest.raises(CroupierError, match=r"has changed since|other code"), saving(typed, PRACTISE):
        pass


def test_a_bot_that_writes_a_log_is_resumed_until_its_data_changes(write_bot, capsys):
    Path("weights.txt").write_text("1")
    bots = write_bot("print(open('weights.txt').read(), file=open('debug.log', 'a'), flush=True)"), PRACTISE
    dice(*bots, games=2, folder=Path("games"))
    dice(*bots, games=4, folder=Path("games"))
    assert "Resuming after the 2 games" in capsys.readouterr().err
    Path("weights.txt").write_text("2")
    with pytest.raises(CroupierError, match=r"'weights.txt', which A \(cmd:.*\) uses, has changed"):
        dice(*bots, games=4, folder=Path("games"))


def test_a_folder_that_is_used_again_keeps_no_log_of_the_old_games():
    Path("games").mkdir()
    Path("games/game-1.A.log").write_text("old")
    dice(games=2, folder=Path("games"))
    assert not Path("games/game-1.A.log").exists()


def test_a_tilde_in_the_folder_is_home(monkeypatch):
    monkeypatch.setenv("HOME", str(Path("home").resolve()))
    match(PRACTISE, PRACTISE, "--game", "liars_dice", "--games", 2, "--save=~/games")
    assert Path("home/games/game-2.json").is_file()


def saving(*bots, style_id=23, seed=1):
    return saved_games(Path("games"), Match(read_lineup(bots), default_style(style_id), seed), any_seed=False)


@pytest.mark.parametrize(
    ("typed", "options", "edited", "message"),
    [
        (COMPETITION, {}, None, "of other bots"),
        ("bot.py:folds=1", {}, None, "had other code or options"),
        ("bot.py", {}, "bot.py", "had other code or options"),
        ("bot.py", {}, "helper.py", "had other code or options"),
        ("bot.py", {"style_id": 20}, None, "in another style"),
        ("bot.py", {"seed": 2}, None, "with --seed 1"),
    ],
)
def test_another_matchs_games_are_left_alone(bot, typed, options, edited, message):
    with saving(bot, PRACTISE):
        Path("games/game-1.json").write_text("{}")
        with pytest.raises(CroupierError, match="Another match is saving"), saving(bot, PRACTISE):
            pass
    Path("unrelated.py").write_text("")
    with saving(f"./{bot}", PRACTISE):
        journal = Path("games", JOURNAL).read_bytes()
    if edited:
        Path(edited).write_text("changed = True")
    with pytest.raises(CroupierError, match=message), saving(typed, PRACTISE, **options):
        pass
    assert Path("games", JOURNAL).read_bytes() == journal
