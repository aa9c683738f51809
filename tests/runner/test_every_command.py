"""A bot does the same under `match`, `play` and `replay --bot`."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from textwrap import dedent

import pytest

from croupier.client.bots import Bots
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.runner import pipes
from gamecore.runner.faults import Fault
from gamecore.runner.forms import read_program
from gamecore.runner.players import player_for
from tests.support.admin import admin
from tests.support.client import ClientRun
from tests.support.lossy_proxy import LossyProxy
from tests.support.outside import program
from tests.support.processes import is_running
from tests.support.records import croupier, new_game, played_on, record_json, save
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("in_own_folder")

HOUSE, FOUR = "housebot-practise", "four_in_a_row"
CROUPIER = sys.executable, "-m", "croupier"


def python(top="", column="liked"):
    return (
        f"{dedent(top)}\nimport croupier\nGAME = {FOUR!r}\ndef move(view):\n    wish = {column}\n"
        "    return croupier.FourInARowMove(column=wish if wish in view.legal_columns else view.legal_columns[0])\n"
    )


READS_A_FILE = {"team/bot.py": python("liked = int(open('liked.txt').read())"), "team/liked.txt": "5"}
SHELL = r"""while read -r state; do
    columns=${state#*LegalColumns???}
    [ "$played" ] && column=${columns%%[],]*} || column=$(cat "$1")
    echo "{\"Column\": $column}"
    played=1
done"""
MANIFEST = {"team/croupier.toml": f'game = "{FOUR}"\ncommand = "sh bot.sh n"', "team/bot.sh": SHELL, "team/n": "4"}
SPAWNS = """
    import multiprocessing
    def work(): return croupier.option("column", 0)
    def ask_a_worker():
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            return pool.apply_async(work).get(30)
"""
# Its files, what the user types, and its first column or the cause of its fault.
QUICK_BOTS = {
    "data beside it": (READS_A_FILE, "team/bot.py", 5),
    "zipped manifest": (MANIFEST, "team.zip", 4),
    "exits, leaving a helper": (
        {"bot.sh": "sleep 99 &\nread -r state\nexit 3"},
        "cmd:sh bot.sh",
        "exited with status 3",
    ),
}
SLOW_BOTS = {
    "folder": (READS_A_FILE, "team", 5),
    "zipped folder": (READS_A_FILE, "team.zip", 5),
    "manifest": (MANIFEST, "team", 4),
    "command": (MANIFEST, "cmd:sh team/bot.sh team/n", 4),
    "option": ({"a.py": python(column="croupier.option('column', 0)")}, "a.py:column=6", 6),
    "database": (
        {"a.py": python("import sqlite3\ndb = sqlite3.connect(':memory:')", "db.execute('select 2').fetchone()[0]")},
        "a.py",
        2,
    ),
    "alarm": ({"a.py": python("import signal", "len([signal.signal(signal.SIGALRM, print)])")}, "a.py", 1),
    "workers": ({"my-a.py": python(SPAWNS, "ask_a_worker() if view.move_number == 1 else 0")}, "my-a.py:column=3", 3),
    "workers, odd name": ({"a.2.py": python(SPAWNS, "view.move_number - 1 or ask_a_worker()")}, "a.2.py:column=3", 3),
    "own queue": ({"t/bot.py": python(column="__import__('queue').liked"), "t/queue.py": "liked = 6"}, "t/bot.py", 6),
    "raises": ({"a.py": python(column="view.colour")}, "a.py", "a.py, line 5: AttributeError: 'FourInARowView' object"),
    "no move": ({"a.py": f"GAME = {FOUR!r}\nmove = id"}, "a.py", ", not a FourInARowMove."),
    "missing library": ({"a.py": "import absent"}, "a.py", f"{shlex.quote(sys.executable)} -m pip install absent"),
    "unwanted option": ({"a.py": python()}, "a.py:depth=3", "a.py never asks for the option depth"),
    "chatter": ({"bot.sh": "read -r state; echo hello; cat"}, "cmd:sh bot.sh", "It wrote 'hello', not a JSON object"),
}
BOTS = QUICK_BOTS | SLOW_BOTS


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(content)
    if Path("team").is_dir():
        shutil.make_archive("team", "zip", ".", "team")


def match(*arguments):
    options = "--games", "2", "--jobs", "1", "--seed", "1", "--save", "saved", "--json"
    return subprocess.run([*CROUPIER, "match", *arguments, *options], capture_output=True, text=True)


def first_column(record, seat):
    return next(move["Move"]["Column"] for move in record["Moves"] if move["Seat"] == seat)


def under_match(typed):
    done = match(typed, HOUSE, "--game", FOUR)
    if done.returncode:
        return done.stderr
    faults = json.loads(done.stdout)["Faults"]
    return faults[0]["Reason"] if faults else first_column(json.loads(Path("saved/game-2.json").read_bytes()), 1)


def under_play(typed, server, name):
    try:
        result = croupier("play", typed, "--game", FOUR, "--opponent", HOUSE)
    except CroupierError as error:
        return str(error)
    if result.exit_code:
        return result.stderr
    record = server.http.get(f"/arena/games/{result.stdout.split()[1]}").json()
    return first_column(record, record["Players"].index(name))


def under_replay(typed):
    try:
        shown = croupier("replay", save(Path(), record_json(played_on(new_game(FOUR)))), "--bot", typed, "--move", 1)
    except CroupierError as error:
        return str(error)
    return int(re.search(r'"Column":(\d)', shown.stdout.splitlines()[-1])[1])


@pytest.mark.parametrize("bot", [*QUICK_BOTS, *(pytest.param(bot, marks=pytest.mark.slow) for bot in SLOW_BOTS)])
def test_a_bot_has_the_same_outcome_under_every_command(shared_server, registered, bot):
    files, typed, expected = BOTS[bot]
    write(files)
    outcomes = [under_match(typed), under_play(typed, shared_server, registered), under_replay(typed)]
    if isinstance(expected, int):
        assert outcomes == [expected] * 3
    else:
        assert [expected in str(outcome).splitlines()[0] for outcome in outcomes] == [True] * 3, outcomes


@pytest.mark.slow
def test_two_bots_each_read_their_own_data_from_any_folder(monkeypatch):
    write(READS_A_FILE | {"rival/bot.py": READS_A_FILE["team/bot.py"], "rival/liked.txt": "1"})
    monkeypatch.chdir("team")
    match("bot.py", "../rival/bot.py")
    record = json.loads(Path("saved/game-1.json").read_bytes())
    assert (first_column(record, 0), first_column(record, 1)) == (5, 1)


def test_a_bare_command_needs_a_game_and_no_other_bot_may_contradict_one():
    write(MANIFEST)
    with pytest.raises(CroupierError, match="Say which game to play: add --game"):
        croupier("play", "cmd:cat")
    with pytest.raises(CroupierError, match=f"--game is for holdem, but team is for {FOUR}"):
        croupier("play", "team", "--game", "Hold'em")


MONTE_CARLO = """
import random, numpy
from croupier import HoldemMove
GAME = "holdem"
generator = numpy.random.default_rng()
mood = random.random() + numpy.random.rand() + generator.random()
def on_deal_end(deal):
    global mood
    mood += deal.net * random.random() + numpy.random.default_rng().random()
def move(view):
    global mood
    mood += random.random() + numpy.random.rand() + len({"a", "bb", "ccc"}.pop())
    raised = view.min_raise_size and min(view.min_raise_size + int(mood * 1e6) % 23, view.max_bet_size)
    return HoldemMove(bet_size=raised if raised and view.round == 0 and view.call_size < 21 else view.call_size)
"""
SHORT_HOLDEM = '[[style]]\nid = 99\ngame = "holdem"\nmove_time_ms = 9000\nrules = { stack = 9000, deals = 8 }\n'


def last_move_of(record, seat):
    return "--seat", seat, "--move", sum(move["Seat"] == seat for move in record["Moves"])


def test_a_replay_gives_a_random_bot_the_luck_that_it_had():
    write({"bot.py": MONTE_CARLO, "styles.toml": SHORT_HOLDEM})
    assert not json.loads(match("bot.py", HOUSE, "--styles", "styles.toml", "--style", "99").stdout)["Faults"]
    record = json.loads(Path("saved/game-2.json").read_bytes())
    options = "--bot", "bot.py", *last_move_of(record, 1)
    shown = croupier("replay", "saved/game-2.json", *options).stdout
    assert (shown.endswith("(the same)\n"), "It differs" in shown) == (True, False)
    assert "It differs" in croupier("replay", save(Path(), record | {"GameId": 3}), *options).stdout


@pytest.mark.parametrize("game", [pytest.param(game, marks=[pytest.mark.slow] * (game != "holdem")) for game in GAMES])
def test_a_javascript_starter_plays_and_a_replay_sends_it_the_lines_of_the_match(game):
    program("node")
    assert f"match {game}_bot {HOUSE}" in croupier("new", game, "--language", "JavaScript").stdout
    with pytest.raises(CroupierError, match="is already here"):
        croupier("new", game, "--language", "js")
    with Path(f"{game}_bot/bot.js").open("a") as file:
        file.write("process.stdin.prependListener('data', (data) => require('fs').appendFileSync('../lines', data));")

    def lines_sent():
        text = re.sub(r'"ResponseDeadline":"[^"]*"', '"ResponseDeadline":0', Path("lines").read_text())
        Path("lines").unlink()
        return [json.loads(line) for line in text.splitlines()]

    assert not json.loads(match(f"{game}_bot", HOUSE).stdout)["Faults"]
    in_the_match = [line for line in lines_sent() if line["GameId"] == 2 and line["IsMover"]]
    options = last_move_of(json.loads(Path("saved/game-2.json").read_bytes()), 1)
    shown = croupier("replay", "saved/game-2.json", "--bot", f"{game}_bot", *options).stdout
    assert (shown.endswith("(the same)\n"), "It differs" in shown) == (True, False)
    assert lines_sent() == in_the_match


@pytest.mark.slow
def test_bots_in_another_language_finish_a_tournament_through_a_lossy_network(start_server):
    program("node")
    server = start_server()
    terms = "--game blackjack --open-places 2 --games-per-pairing 4 --close 1h"
    admin("--data", server.data, "tournament", "create", "cup", *terms.split())
    croupier("new", "blackjack", "--language", "js")
    bots = {"ann": ["blackjack_bot"], "bob": ["cmd:node blackjack_bot/bot.js", "--game", "blackjack"]}
    with closing(LossyProxy(server.port, 0)) as proxy:
        for name in bots:
            os.environ["CROUPIER_CONFIG_DIR"] = name  # Each is a user. The fixture puts this back.
            croupier("register", name, "--server", proxy.url)
        proxy.share = 0.1
        options = "--tournament", "cup", "--parallel", "2", "--server", proxy.url
        runs = [
            subprocess.Popen([*CROUPIER, "play", *bot, *options], env=os.environ | {"CROUPIER_CONFIG_DIR": name})
            for name, bot in bots.items()
        ]
        try:
            assert [run.wait(120) for run in runs] == [0, 0]
        finally:
            for run in runs:
                run.kill()
    assert min(proxy.counts["MakeMove", "request"], proxy.counts["MakeMove", "reply"]) > 20
    games = server.http.get("/arena/games").json()["Games"]
    records = [server.http.get(f"/arena/games/{game['GameId']}").json() for game in games]
    # The two play alike from the same shoe, so a move that was played twice would show.
    assert [(record["Reason"], record["Winner"]) for record in records] == [("FINISHED", None)] * 4


STUBBORN = """
    import os, pathlib, signal, subprocess, time
    def hang():
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        child = subprocess.Popen(["sleep", "99"])
        pathlib.Path("pids").write_text(f"{os.getpid()} {child.pid} {os.getcwd()}")
        os.rename("pids", os.environ["PIDS"])
        time.sleep(99)
"""


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("command", ["match", "play", "replay"])
def test_no_process_or_unpacked_folder_outlives_a_command(registered, tmp_path, monkeypatch, command, ending):
    write({"team/bot.py": python(STUBBORN, "hang()")})
    monkeypatch.setenv("PIDS", str(tmp_path / "pids"))
    arguments = {
        "match": ["team.zip", HOUSE, "--jobs", "1"],
        "play": ["team.zip", "--opponent", HOUSE],
        "replay": [save(tmp_path, record_json(played_on(new_game(FOUR)))), "--bot", "team.zip", "--move", "1"],
    }
    with subprocess.Popen([*CROUPIER, command, *arguments[command]]) as run:
        try:
            eventually(Path("pids").exists)
            *pids, folder = Path("pids").read_text().split(maxsplit=2)
            assert all(map(is_running, pids))
        finally:
            run.send_signal(ending)
    eventually(lambda: not any(map(is_running, pids)) and not Path(folder).exists())


@pytest.mark.slow
@pytest.mark.parametrize("keeping", ["", "import copyreg; copyreg.dispatch_table[object()] = table"])
def test_memory_does_not_grow_with_the_games(keeping):
    """In the second, a library keeps each game's table."""
    source = "import resource; table = b'1' * 40_000_000; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    write({"bot.py": python(f"{source}\n{keeping}")})
    player, peaks = player_for(read_program("bot.py")), []
    try:
        for _ in range(15):
            player.begin(0)
            peaks.append(int(player.release()))
    finally:
        player.stop()
    assert max(peaks) < (3 if keeping else 1.1) * peaks[0]


def test_what_a_bot_leaves_to_its_exit_is_done_after_each_game(sqlite_world):
    bots = {
        "open.py": "log = open('log', 'a'); log.write('a'); liked = 3",
        "exit.py": "import atexit; atexit.register(lambda: open('log', 'a').write('b')); liked = 3",
    }
    write({name: python(top) for name, top in bots.items()})
    ann = sqlite_world.register("ann")
    for name in bots:
        with closing(Bots.of(read_program(name))) as players:
            ClientRun(ann, players, games=2, opponent_id=HOUSE).play()
    assert Path("log").read_text() == "aabb"


@pytest.mark.parametrize("is_given_back", [False, True])
def test_a_bot_is_out_of_time_only_when_the_server_says_so(sqlite_world, is_given_back):
    sqlite_world.load_styles(f'[[style]]\nid = 99\ngame = "{FOUR}"\nmove_time_ms = 100\n')
    write(MANIFEST | {"team/bot.sh": f"until [ -e go ]; do sleep 0.05; done\n{SHELL}"})
    ann = sqlite_world.register("ann")
    ann.offer(99, OpponentId=HOUSE)  # A game to resume, with no extra time for its first move.

    def on_second_poll(call, fields, deliver):
        if call == "PollForGameState" and len(client.transport.sent(call)) == 2:
            Path("team/go").touch() if is_given_back else sqlite_world.clock.sleep(60_000)

    with closing(Bots.of(read_program("team"))) as players:
        client = ClientRun(ann, players, on_second_poll, style_id=99)
        (game,) = client.play().games
    assert game.view.end_reason == ("FINISHED" if is_given_back else "TIMEOUT")
    assert ("did not answer in time" in str(game.error)) != is_given_back


@pytest.mark.parametrize("kind", [pipes.PolledPipes, pipes.ThreadedPipes])
def test_either_kind_of_pipes_carries_long_lines_output_and_an_exit(monkeypatch, kind):
    monkeypatch.setattr(pipes, "PolledPipes", kind)
    write({"bot.sh": """read -r a; echo hello >&2; echo "{\\"Length\\": ${#a}}"; read -r a; sleep 0.1; exit 3"""})
    player = player_for(read_program("cmd:sh bot.sh"))
    try:
        player.begin(0)
        assert player.ask(b"x" * 100_000, 60) == {"Length": 100_000}
        with pytest.raises(Fault, match="status 3"):
            player.ask(b"x", 60)
        assert player.release() == "hello\n"
    finally:
        player.stop()
