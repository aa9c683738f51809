"""`croupier contest`, in a process of its own."""

import csv
import os
import signal
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from croupier.admin.target import host_arena
from croupier.server.data_folder import open_store
from tests.support.processes import is_running
from tests.support.served_hand_ins import GAME, LEFTMOST, require_sandbox
from tests.support.server import Server, eventually

CRASHES = LEFTMOST + "def each_move(view):\n    1 / 0"
# Outside the sandbox it can note each game against another team, and hang in the third.
NOTES_ITS_GAMES = """
import os, pathlib
notes = pathlib.Path({notes!r})

def each_move(view):
    if view.move_number == 1 and not view.opponent_id.startswith("housebot"):
        with notes.open("a") as file:
            print(os.getpid(), file=file)
        while len(notes.read_text().split()) == 3:
            pass
"""


class Host:
    def __init__(self, folder):
        self.entries, self.data = folder / "Lab 3", folder / "Lab 3" / "croupier-data"
        self.entries.mkdir()

    def add(self, **bots):
        for name, code in bots.items():
            (self.entries / f"{name}.py").write_text(code)

    def start(self, *flags, **environment):
        command = [sys.executable, "-m", "croupier", "contest", ".", "--game", GAME, "--csv", *map(str, flags)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8-sig"}
        return subprocess.Popen(command, cwd=self.entries, env=os.environ | environment, **pipes)

    def run(self, *flags):
        """Each team's points, and what was said beside them."""
        process = self.start(*flags)
        standings, said = process.communicate(timeout=200)
        assert process.returncode == 0, said
        return {row["Team"]: float(row["Points"]) for row in csv.DictReader(standings.splitlines())}, said

    def unended(self):
        with closing(open_store(self.data)) as store:
            return host_arena(store).contests.unended()


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path)


def test_a_contest_is_played_in_the_sandbox_and_a_broken_entry_loses(host, tmp_path):
    require_sandbox()
    (secret := tmp_path / "secret").touch()
    host.add(ann=LEFTMOST, Zoë=LEFTMOST + f"import os; assert not os.path.exists({str(secret)!r})", bob=CRASHES)
    points, said = host.run()
    assert points == {"ann": 3, "Zoë": 3, "bob": 0}
    assert "bob is broken, and loses its games." in said
    assert "ZeroDivisionError" in said


@pytest.mark.slow
def test_entries_are_checked_on_the_contests_own_clock(host):
    needs_time = LEFTMOST + "def each_move(view):\n    assert view.time_left_ms > 15_000"
    host.add(ann=needs_time, bob=needs_time)
    assert host.run("--no-sandbox", "--style", 42)[0] == {"ann": 1, "bob": 1}


@pytest.mark.slow
def test_the_same_entries_are_not_played_again_and_changed_ones_are(host):
    host.add(ann=LEFTMOST, bob=LEFTMOST, cy=LEFTMOST)
    assert host.run("--no-sandbox")[0] == {"ann": 2, "bob": 2, "cy": 2}
    points, said = host.run("--no-sandbox")
    assert (points, "Nothing has changed" in said) == ({"ann": 2, "bob": 2, "cy": 2}, True)
    host.add(cy=CRASHES)
    assert host.run("--no-sandbox")[0] == {"ann": 3, "bob": 3, "cy": 0}


@pytest.mark.slow
def test_it_leaves_an_arena_that_a_server_shows_and_that_anyone_may_join(host, tmp_path):
    host.add(ann=LEFTMOST, bob=LEFTMOST)
    host.run("--no-sandbox", "--data", tmp_path / "data")
    with closing(Server(tmp_path)) as server:
        assert len(server.http.get("/arena/games", params={"status": "ended"}).json()["Games"]) == 2
        assert server.call("RegisterBot", BotId="newcomer")["Result"] == "SUCCESS"


def stopped_in_a_game(host, notes, stop):
    host.add(ann=LEFTMOST + NOTES_ITS_GAMES.format(notes=str(notes)), bob=LEFTMOST, cy=LEFTMOST)
    with host.start("--no-sandbox") as process:
        try:
            eventually(lambda: notes.exists() and len(notes.read_text().split()) >= 3, seconds=120)
        finally:
            process.send_signal(stop)
        said = process.communicate(timeout=60)[1]
    eventually(lambda: not any(map(is_running, notes.read_text().split())))
    return process.returncode, said


@pytest.fixture
def one_core():
    """So that the games come one at a time."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


@pytest.mark.slow
@pytest.mark.usefixtures("one_core")
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_after_a_stop_the_same_command_goes_on(host, tmp_path, stop, status):
    returned, said = stopped_in_a_game(host, notes := tmp_path / "notes", stop)
    assert (returned, "Traceback" in said) == (status, False)
    points, said = host.run("--no-sandbox")
    assert points == {"ann": 2, "bob": 2, "cy": 2}
    assert "from game" in said
    assert len(notes.read_text().split()) == 4 + 1  # Only the game that was cut short began twice.


@pytest.mark.slow
@pytest.mark.usefixtures("one_core")
def test_a_change_closes_the_contest_that_was_left_unfinished(host, tmp_path):
    stopped_in_a_game(host, tmp_path / "notes", signal.SIGINT)
    host.add(ann=LEFTMOST)
    assert "What changed: ann." in host.run("--no-sandbox")[1]
    assert host.unended() == []


@pytest.mark.slow
def test_a_server_that_is_using_the_folder_plays_it_and_shows_it(host, start_server):
    require_sandbox()
    server = start_server()
    host.add(ann=LEFTMOST, bob=LEFTMOST)
    assert "Stop it first" in host.start("--data", server.data, "--no-sandbox").communicate()[1]
    points, said = host.run("--data", server.data)
    assert (points, "A server is using" in said) == ({"ann": 1, "bob": 1}, True)
    [shown] = server.http.get("/arena/tournaments").json()["Tournaments"]
    assert shown["Name"] == "Lab 3"


def test_without_a_sandbox_nothing_is_run(host, tmp_path):
    host.add(ann=LEFTMOST, bob=LEFTMOST)
    process = host.start(PATH=str(tmp_path))
    said = process.communicate()[1]
    assert (process.returncode, host.data.exists()) == (1, False)
    assert "The sandbox needs" in said
    assert "--no-sandbox" in said


@pytest.mark.slow
def test_nothing_is_run_where_bots_could_read_the_seeds(host):
    require_sandbox()
    host.add(ann=LEFTMOST, bob=LEFTMOST)
    with TemporaryDirectory(dir=sysconfig.get_path("purelib")) as among_libraries:
        Path(among_libraries).chmod(0o755)
        process = host.start("--data", f"{among_libraries}/data")
        assert "Keep the data elsewhere" in process.communicate()[1]
        assert process.returncode == 1
