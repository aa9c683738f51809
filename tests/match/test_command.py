"""`croupier match`, as a user runs it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from croupier.match.choosing import KnownStyles, choose_style
from croupier.match.report import report
from croupier.match.run import run_match
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from tests.support.house import COMPETITION, PRACTISE, house_match, summary_of
from tests.support.processes import is_running

COMMAND = [sys.executable, "-m", "croupier", "match"]
QUICK_CLOCK = '[[style]]\nid = 99\ngame = "four_in_a_row"\nmove_time_ms = 100\n'


def match(*arguments, status=0):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stderr
    return done


def starter(game):
    Path(f"{game}.py").write_bytes(GAMES[game].file("starter.py").read_bytes())
    return f"{game}.py"


def untimed(value):
    if isinstance(value, dict):
        return {key: untimed(item) for key, item in value.items() if key not in ("Times", "Ms", "StartedAt", "EndedAt")}
    return list(map(untimed, value)) if isinstance(value, list) else value


def test_a_chosen_seed_gives_the_same_games_with_any_jobs(write_bot):
    source = """
    print("loading")
    count = 0

    def move(view):
        global count
        count += 1
        print("\\x1b[2J{ not JSON")
        return FourInARowMove(column=random.choice(view.legal_columns[count % 2 :] or view.legal_columns))
    """
    arguments = write_bot(source, "four_in_a_row"), PRACTISE, "--games", 7, "--json"
    one = match(*arguments, "--jobs", 1, "--save", "one")
    summary = json.loads(one.stdout)
    two = match(*arguments, "--jobs", 2, "--save", "two", "--seed", summary["Seed"])
    assert untimed(json.loads(two.stdout)) == untimed(summary)
    assert (summary["Games"], summary["GameStyleId"], summary["Faults"]) == (8, 40, [])

    records, again = (
        [untimed(json.loads(Path(folder, f"game-{number}.json").read_text())) for number in range(1, 9)]
        for folder in ("one", "two")
    )
    assert records == again
    assert [record["GameId"] for record in records] == list(range(1, 9))
    assert len({record["Seed"] for record in records}) == 4
    assert (records[0]["Seed"], records[0]["Players"]) == (records[1]["Seed"], records[1]["Players"][::-1])
    assert Path("one/game-8.A.log").read_text().startswith("loading\n")

    for said in "so there will be 8", f"--seed {summary['Seed']}", "8/8 games", "A: loading", "output is not shown":
        assert said in one.stderr
    assert "\x1b" not in one.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("game", "style_id"), [(name, spec.free_style) for name, spec in GAMES.items()])
def test_by_default_competition_clearly_beats_practise(game, style_id):
    summary = json.loads(match(COMPETITION, PRACTISE, "--game", game, "--seed", 1, "--json").stdout)
    assert (summary["GameStyleId"], summary["Verdict"]) == (style_id, "A")
    assert summary["Score"]["Low"] > 0.5


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_starter_plays_itself_and_its_records_verify(game):
    summary = json.loads(match(starter(game), starter(game), "--games", 2, "--save", "games", "--json").stdout)
    assert (summary["Faults"], summary["Verdict"]) == ([], "TOO_CLOSE")
    subprocess.run([*COMMAND[:-1], "verify", "games/game-2.json"], check=True)


@pytest.mark.slow
def test_a_bot_that_always_hangs_stops_the_match_and_says_why(write_bot):
    Path("styles.toml").write_text(QUICK_CLOCK)
    bot = write_bot("def move(view):\n    while True: pass", "four_in_a_row")
    done = match(bot, PRACTISE, "--styles", "styles.toml", "--style", 99, "--games", 1000, status=1)
    assert "Game 1: A (bot.py) ran out of time." in done.stderr
    for said in "10 games, seed", "ran out of time in 10 games in a row", '"LegalColumns": [0, 1', "A lost 10 of":
        assert said in done.stdout


def eventually(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


@pytest.mark.parametrize(
    "ending",
    [signal.SIGINT, *(pytest.param(kill, marks=pytest.mark.slow) for kill in (signal.SIGTERM, signal.SIGKILL))],
)
def test_no_process_outlives_the_run(write_bot, ending):
    source = """
    import signal, subprocess
    if json.loads(input())["GameId"] > 2:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        child = subprocess.Popen(["sleep", "100"])
        open("pids.tmp", "w").write(f"{os.getppid()} {os.getpid()} {child.pid}")
        os.rename("pids.tmp", "pids")
        time.sleep(100)
    """
    arguments = [write_bot(source), PRACTISE, "--style", "42", "--jobs", "1", "--games", "8"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], start_new_session=True, **pipes) as run:
        try:
            next(line for line in run.stderr if line.startswith("2/8"))
            eventually(Path("pids").exists)
            pids = Path("pids").read_text().split()
            assert all(map(is_running, pids))
            os.killpg(run.pid, ending)  # As a terminal does.
            said, complaints = run.communicate(timeout=60)
        finally:
            run.kill()
    eventually(lambda: not any(map(is_running, pids)))
    assert "Traceback" not in complaints
    if ending == signal.SIGINT:
        assert run.returncode == 130
        assert "2 games, seed" in said


@pytest.mark.parametrize(
    ("bot", "options", "message"),
    [
        ("housebot-practice", {}, "Choose housebot-practise or housebot-competition"),
        ("bot.js", {}, "cmd:node bot.js"),
        ("cmd: ", {}, "no command"),
        ("cmd:node 'bot.js", {}, "No closing quotation"),
        ("cmd:./absent", {}, "no program './absent'"),
        (PRACTISE, {"game": "chess"}, "no game called 'chess'"),
        (PRACTISE, {"styles_file": Path("absent.toml")}, "Can't read absent.toml"),
        (PRACTISE, {"game": "holdem", "folder": Path("old")}, "old already holds saved games"),
        (PRACTISE, {"game": "holdem", "folder": Path("old/game-1.json")}, "Can't save games in"),
        ("absent.py", {}, "There is no file absent.py"),
    ],
)
def test_a_mistake_gets_one_line(bot, options, message):
    Path("old").mkdir()
    Path("old/game-1.json").touch()
    with pytest.raises(CroupierError, match=message) as raised:
        run_match(bot, PRACTISE, jobs=1, **options)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("style_id", "named", "expected"),
    [(None, {"a.py": "liars_dice"}, 50), (9, {}, 9), (41, {"--game": "four_in_a_row"}, 41)],
)
def test_anything_may_name_the_game(style_id, named, expected):
    assert choose_style(KnownStyles(None), style_id, named).id == expected


@pytest.mark.parametrize(
    ("style_id", "named", "message"),
    [
        (None, {}, "add --game"),
        (None, {"a.py": "holdem", "b.py": "blackjack"}, "a.py is for holdem, but b.py is for blackjack"),
        (30, {"--game": "holdem"}, "--game is for holdem, but style 30 is for blackjack"),
        (99, {"a.py": "blackjack"}, "no style 99. Choose one of 30, 31, 32,"),
    ],
)
def test_the_game_must_be_named_and_agreed(style_id, named, message):
    with pytest.raises(CroupierError, match=message):
        choose_style(KnownStyles(None), style_id, named)


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        (COMPETITION, PRACTISE, "Verdict: A (housebot-competition) is stronger."),
        (PRACTISE, COMPETITION, "Verdict: B (housebot-competition) is stronger."),
        (PRACTISE, PRACTISE, "Verdict: too close to call."),
    ],
)
def test_the_report_gives_a_plain_verdict(a, b, verdict):
    text = "\n".join(report(summary_of(house_match(a, b, 50), 20), None))
    assert verdict in text
    assert "against a clock of 10,000 ms" in text
    assert "big blinds" not in text
