"""What hand-ins can do in the sandbox, and whose fault each kind of trouble is."""

import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from croupier.records.verifying import verify_record
from gamecore.catalog import GAMES
from gamecore.referee.record import record_of
from gamecore.runner.faults import ArenaFault
from gamecore.runner.sandbox.launcher import Sandbox
from tests.support.hand_in_games import play
from tests.support.outside import CHECKOUT, program

NODE_BOT = """
const column = require("./column.json");
require("fs").writeFileSync(require("os").tmpdir() + "/notes", "x");
require("readline").createInterface({ input: process.stdin }).on("line", async () => {
  await require("fs/promises").readFile("column.json");
  %s;
  console.log(JSON.stringify({ Column: column }));
});
"""
C_BOT = r"""
#include <pthread.h>
#include <stdio.h>
static char line[1 << 16];
static void *answer(void *unused) { puts("{\"Column\": 5}"); fflush(stdout); return unused; }
int main(void) {
    pthread_t thread;
    while (fgets(line, sizeof line, stdin)) { pthread_create(&thread, 0, answer, 0); pthread_join(thread, 0); }
}
"""


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


def manifest(command):
    return {"croupier.toml": f'game = "four_in_a_row"\ncommand = "{command}"'}


def ends(pidfd):
    with os.fdopen(pidfd) as process:
        return bool(select.select([process], [], [], 30)[0])


def parent_of(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])


@pytest.mark.parametrize("game", GAMES)
def test_each_starter_plays_a_house_bot_and_leaves_a_true_record(sandbox, new_folder, game):
    folder = new_folder({"bot.py": GAMES[game].file("starter.py").read_text()})
    played = play([folder, None], sandbox.launch, game)
    assert [seat.fault for seat in played.conduct] == [None, None]
    assert played.conduct[0].times_ms
    verify_record(record_of(played.game, played.game.recent_moves))


def test_python_runs_with_numpy_threads_its_own_modules_and_data(referee, new_bot):
    code = """
        import asyncio, sqlite3, tempfile, zoneinfo
        from concurrent.futures import ThreadPoolExecutor
        import numpy
        from brain.sums import total
        def first_move():
            database = sqlite3.connect(tempfile.gettempdir() + "/notes")
            database.execute("create table notes (text)")
            asyncio.run(asyncio.sleep(0))
            weights = numpy.loadtxt("weights.txt")
            print(ThreadPoolExecutor().submit(total, numpy.linalg.inv(weights) @ weights).result())
    """
    files = {"brain/sums.py": "def total(cells): return round(cells.sum())", "weights.txt": "1 2\n3 4"}
    seat, _ = referee.play(new_bot(code, files), new_bot())
    assert (seat.won, seat.reason, seat.output) == (True, None, "2\n")


def test_a_python_command_has_the_same_libraries(referee, new_folder, new_bot):
    code = """
        import sys, numpy, croupier
        open("/proc/self/exe")
        for line in sys.stdin:
            print('{"Column": %d}' % numpy.int8(5))
    """
    seat, _ = referee.play(new_folder(manifest("python main.py") | {"main.py": code}), new_bot())
    assert (seat.won, seat.reason) == (True, None)


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("", None),
        ("require('child_process').execSync('true')", "It started a child process"),
        ("for (const held = []; held.length < 40; ) held.push(Array(1e6).fill(0.5))", "limit of 150 MB of memory"),
    ],
)
def test_node_runs_within_the_limits(referee, new_folder, new_bot, code, told):
    program("node")
    folder = new_folder(manifest("node bot.js") | {"bot.js": NODE_BOT % code, "column.json": "5"})
    seat, _ = referee.play(folder, new_bot(), memory_mb=150)
    assert seat.won == (not told)
    assert told in seat.reason if told else seat.reason is None


def test_a_static_binary_runs(referee, new_folder, new_bot):
    folder = new_folder(manifest("./bot") | {"bot.c": C_BOT})
    subprocess.run([program("gcc"), "-static", "-pthread", "bot.c", "-o", "bot"], cwd=folder, check=True)
    seat, _ = referee.play(folder, new_bot())
    assert (seat.won, seat.reason) == (True, None)


def test_a_bot_whose_files_only_their_owner_can_read_runs(sandbox, new_bot):
    folder = new_bot("import brain.empty", {"brain/empty.py": ""})
    for path in folder, *folder.rglob("*"):
        path.chmod(0o700 if path.is_dir() else 0o600)
    assert play([folder, None], sandbox.launch).conduct[0].fault is None
    assert not folder.stat().st_mode & 0o007


def test_naming_a_program_outside_does_not_bring_it_in(sandbox, new_folder):
    outside = new_folder({"script": "#!/bin/sh\necho dummy secret >&2"}) / "script"
    outside.chmod(0o755)
    seat, _ = play([new_folder(manifest(outside)), None], sandbox.launch).conduct
    assert seat.output.startswith(f"Can't run {outside}: No such file or directory. The sandbox runs python3, node,")
    assert seat.fault.reason == "It exited with status 127."


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"notes.txt": ""}, "team0 holds no bot."),
        ({"bot.py": "def move(:"}, "SyntaxError"),
        ({"bot.py": "GAME = 'holdem'\ndef move(view): ..."}, "It plays holdem, and this game is four_in_a_row."),
        ({"bot.py": "import os; os.kill(os.getpid(), 9)"}, "A signal ended it: Killed."),
        (manifest("./bot.exe") | {"bot.exe": "MZ"}, "It exited with status 127."),
        (manifest("x" * 9000), "It exited with status 127."),
    ],
)
def test_a_broken_bot_loses(sandbox, new_folder, files, told):
    game, (seat, _) = play([new_folder(files), None], sandbox.launch)
    assert told in seat.fault.reason
    assert game.ending.ranks[0] > game.ending.ranks[1]


@pytest.mark.parametrize(
    "forged",
    [b"junk", b"[]", b"{}", b'{"Move": 1}', b'{"Fault": []}', b'{"Fault": "crash", "Reason": "\\ud800"}', b"[" * 5000],
    ids=lambda forged: forged[:20].decode(),
)
@pytest.mark.parametrize("when", ["def first_move():", "if True:"])
def test_a_forged_answer_loses_and_does_not_spoil_the_game(sandbox, new_bot, forged, when):
    code = f"""
        import fcntl, os
        {when}
            answers = next(at for at in range(3, 9) if fcntl.fcntl(at, fcntl.F_GETFL) & os.O_WRONLY)
            os.write(answers, {forged!r} + b"\\n")
    """
    fault = play([new_bot(code), None], sandbox.launch).conduct[0].fault
    assert (fault.kind, fault.lost) == ("crash", True)
    assert fault.reason in ("It garbled the answer that carries its move.", "None")


def test_a_missing_folder_is_the_arenas_fault(sandbox, tmp_path):
    with pytest.raises(ArenaFault, match="is missing"):
        play([tmp_path / "gone", None], sandbox.launch)


def test_a_sandbox_that_cant_be_made_is_the_arenas_fault(sandbox, new_bot, tmp_path):
    def launch(start, limits):
        return sandbox.launch(start._replace(folder=tmp_path / "gone"), limits)

    with pytest.raises(ArenaFault, match=r"The sandbox failed: .*gone"):
        play([new_bot(), None], launch)


@pytest.mark.slow
def test_a_killed_keeper_is_the_arenas_fault_and_a_killed_spawner_is_replaced(new_bot):
    def launch(start, limits):
        child = sandbox.launch(start, limits)
        keeper = parent_of(child.process.pid)
        bot, *others = map(os.pidfd_open, (child.process.pid, parent_of(keeper), keeper))
        for process in others:
            signal.pidfd_send_signal(process, signal.SIGKILL)
        assert all(map(ends, (bot, *others)))
        return child

    with Sandbox() as sandbox:
        with pytest.raises(ArenaFault, match="ended unexpectedly"):
            play([new_bot(), None], launch)
        assert play([new_bot(), None], sandbox.launch).conduct[0].fault is None


def test_a_bot_that_falls_with_its_sandbox_is_not_blamed(sandbox, new_bot):
    def launch(start, limits):
        child = sandbox.launch(start, limits)
        bot, keeper = os.pidfd_open(child.process.pid), parent_of(child.process.pid)
        children = map(int, Path(f"/proc/{keeper}/task/{keeper}/children").read_text().split())
        (bubblewrap,) = set(children) - {child.process.pid}
        os.kill(bubblewrap, signal.SIGTERM)
        assert ends(bot)
        return child

    with pytest.raises(ArenaFault, match="something ended bwrap"):
        play([new_bot(), None], launch)


@pytest.mark.slow
def test_a_bot_ends_with_the_arena(new_bot):
    code = f"""
import sys
from pathlib import Path
from gamecore.runner.sandbox.launcher import Sandbox
from tests.support.hand_in_games import play
sandbox = Sandbox()
def launch(start, limits):
    child = sandbox.launch(start, limits)
    print(child.process.pid, flush=True)
    return child
play([Path({str(new_bot("import time; time.sleep(50)"))!r}), None], launch)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=CHECKOUT) as arena:
        bot = os.pidfd_open(int(arena.stdout.readline()))
        arena.kill()
    assert ends(bot)


def test_threads_share_a_sandbox_and_games_leave_nothing_open(sandbox, new_bot):
    folders, pids = [new_bot(), new_bot("def first_move(): 1 / 0")], []

    def launch(start, limits):
        child = sandbox.launch(start, limits)
        pids.append(child.process.pid)
        return child

    play(folders, launch)
    open_before = len(list(Path("/proc/self/fd").iterdir()))
    with ThreadPoolExecutor(3) as threads:
        games = list(threads.map(lambda _: play(folders, launch), range(6)))
    assert {"ZeroDivisionError" in played.conduct[1].fault.reason for played in games} == {True}
    assert len(list(Path("/proc/self/fd").iterdir())) <= open_before
    assert [Path(f"/proc/{pid}").exists() for pid in pids] == [False] * 14


def test_a_bot_runs_on_the_cores_of_the_thread_that_plays_it(sandbox, new_bot):
    core = max(os.sched_getaffinity(0))

    def play_on_one_core():
        os.sched_setaffinity(0, {core})
        return play([new_bot("import os; print(os.sched_getaffinity(0))"), None], sandbox.launch)

    play([new_bot(), None], sandbox.launch)  # Starts the spawner on every core.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(play_on_one_core).result().conduct[0].output == f"{{{core}}}\n"


def test_a_missing_library_is_to_be_handed_in_and_not_installed(referee, new_bot):
    reason = referee.play(new_bot("import no_such_library"), new_bot())[0].reason
    assert reason.endswith("put that library in the bot's folder.")


HOARDER = """
import threading, time
from croupier import HoldemMove
GAME = "holdem"
hoard = b"x" * (%d << 20)
for _ in range(40):
    threading.Thread(target=time.sleep, args=[600], daemon=True).start()

def move(view):
    return HoldemMove(bet_size=view.call_size)
"""


@pytest.mark.slow
def test_at_a_table_of_six_each_seat_has_limits_of_its_own(sandbox, new_folder):
    """Any two together would pass the limits on memory and threads, and the last does so alone."""
    folders = [new_folder({"bot.py": HOARDER % mb}) for mb in (280, 280, 280, 280, 280, 600)]
    game, conduct = play(folders, sandbox.launch, "holdem")
    assert [seat.fault is None for seat in conduct] == [True] * 5 + [False]
    assert "512 MB of memory" in conduct[-1].fault.reason
    assert (game.ending.reason, game.ending.ranks[-1]) == ("finished", 6)
