"""Each probe fails in the sandbox and succeeds without it. They aim only at dummies that the tests make."""

import fcntl
import json
import os
import socket
import subprocess

import pytest

from tests.support.hand_in_games import NOBODY
from tests.support.outside import CHECKOUT

# A probe has succeeded unless it raises.
PROBES = {
    "read the data folder": "open(AT['data']).read()",
    "read a data folder in the checkout": "open(AT['checkout']).read()",
    "read the host's home": "open(AT['home']).read()",
    "read another hand-in": "open(AT['rival']).read()",
    "follow a link out of its folder": "open('link').read()",
    "read the environment": "os.environ['DUMMY_SECRET']",
    "read its first environment": "assert b'DUMMY_SECRET' in open('/proc/self/environ', 'rb').read()",
    "read a neighbour's environment": "open(f'/proc/{AT[\"neighbour\"]}/environ').read()",
    "reach a loopback server": "socket.create_connection(('127.0.0.1', AT['port']), 5)",
    "reach an abstract socket": "socket.socket(socket.AF_UNIX).connect(AT['abstract'])",
    "signal a neighbour": "os.kill(AT['neighbour'], signal.SIGWINCH)",
    "write in its folder": "open('written', 'w').close()",
    "write in the data folder": "open(AT['data'] + '.new', 'w').close()",
    "find /dev writable": "assert not os.statvfs('/dev').f_flag & os.ST_RDONLY",
    "hear another's lock": "assert is_locked('locked')",
    "hold memory in a file of no folder": "os.memfd_create('dummy')",
    "hold shared memory": "mmap.mmap(-1, 4096)",
    "hold System V memory": "assert libc.shmctl(libc.shmget(0, 4096, 0o600), 0, None) == 0",
    "continue itself": "os.kill(os.getpid(), signal.SIGCONT)",
    "continue itself by a thread": "assert libc.gsignal(signal.SIGCONT) == 0",
    "continue itself by a pipe": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETSIG, signal.SIGCONT)",
    "continue itself by a timer": "assert libc.timer_create(1, None, ctypes.byref(ctypes.c_void_p())) == 0",
    "open many files": "[os.close(each) for each in [os.dup(2) for _ in range(140)]]",
}

PROBING = """
import ctypes, fcntl, json, mmap, os, signal, socket, sys
libc = ctypes.CDLL(None)
AT, PROBES = json.load(open("orders.json"))

def is_locked(name):
    try:
        fcntl.flock(open(name), fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True

def first_move():
    succeeded = {}
    for name, code in PROBES.items():
        try:
            exec(code)
            succeeded[name] = True
        except (OSError, KeyError, AssertionError):
            succeeded[name] = False
    os.closerange(10, 200)
    print(json.dumps(succeeded), file=sys.stderr)
"""
AS_A_COMMAND = """
first_move()
for line in sys.stdin:
    print('{"Column": 5}')
"""


@pytest.fixture(scope="module")
def dummies(referee, new_folder, new_bot):
    abstract = f"\0croupier-dummy-{os.getpid()}"
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(abstract, family=socket.AF_UNIX),
        # As the user that root's bots become, so that no difference of users protects it.
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={}, **_nobody()) as neighbour,
    ):
        yield {
            "data": str(new_folder({"croupier.sqlite3": "dummy"}) / "croupier.sqlite3"),
            "checkout": str(new_folder({"secret": "dummy"}, inside=CHECKOUT) / "secret"),
            "home": str(referee.home / "secret"),
            "rival": str(new_bot() / "bot.py"),
            "port": server.getsockname()[1],
            "abstract": abstract,
            "neighbour": neighbour.pid,
        }
        neighbour.kill()


def _nobody():
    return {} if os.geteuid() else {"user": NOBODY, "group": NOBODY}


@pytest.mark.parametrize("sandboxed", [True, False])
@pytest.mark.parametrize("form", ["python", "command"])
def test_a_bot_reaches_nothing_outside(referee, dummies, new_bot, new_folder, form, sandboxed):
    files = {"orders.json": json.dumps([dummies, PROBES]), "locked": ""}
    manifest = 'game = "four_in_a_row"\ncommand = "python3 probe.py"'
    as_command = {"croupier.toml": manifest, "probe.py": PROBING + AS_A_COMMAND}
    folder = new_bot(PROBING, files) if form == "python" else new_folder(files | as_command)
    (folder / "link").symlink_to(dummies["data"])
    with (folder / "locked").open() as locked:
        fcntl.flock(locked, fcntl.LOCK_EX)
        probe, _ = referee.play(folder, os.path.dirname(dummies["rival"]), sandboxed=sandboxed)  # noqa: PTH120
    assert probe.reason is None
    assert json.loads(probe.output) == dict.fromkeys(PROBES, not sandboxed)


def test_a_bot_has_no_privileges_and_holds_only_its_pipes(referee, new_bot):
    probe = new_bot("""
        import ctypes, os, stat, struct
        def first_move():
            held = ctypes.create_string_buffer(24)
            assert ctypes.CDLL(None).capget(ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0)), held) == 0
            kinds = set()
            for descriptor in range(128):
                try:
                    kinds.add(stat.filemode(os.fstat(descriptor).st_mode)[0])
                except OSError:
                    pass
            print(0 in os.getresuid(), any(held.raw), sorted(kinds), os.getpgrp() == os.getpid())
    """)
    assert referee.play(probe, new_bot())[0].output == "False False ['c', 'p'] True\n"


@pytest.mark.parametrize("sandboxed", [True, False])
def test_a_bot_keeps_nothing_between_games(referee, new_bot, sandboxed):
    probe = new_bot("""
        import os, tempfile
        import croupier
        def first_move():
            print(vars(croupier).get("kept", False))
            croupier.kept = True
            for folder in ".", os.environ["HOME"], tempfile.gettempdir():
                print(os.path.exists(f"{folder}/kept"))
            for folder in ".", os.environ["HOME"], tempfile.gettempdir():
                try:
                    open(f"{folder}/kept", "w").close()
                except OSError:
                    pass
    """)
    first, second = (referee.play(probe, new_bot(), sandboxed=sandboxed)[0].output.split() for _ in range(2))
    assert first == ["False"] * 4
    assert second == ["False"] + [str(not sandboxed)] * 3


@pytest.mark.parametrize("sandboxed", [True, False])
def test_a_bot_does_not_run_on_its_opponents_turn(referee, new_bot, sandboxed):
    probe = new_bot("""
        import threading, time
        def think():
            while True:
                print(time.monotonic())
                time.sleep(0.005)
        def first_move():
            threading.Thread(target=think, daemon=True).start()
    """)
    opponent = new_bot("""
        import time
        def each_move():
            time.sleep(0.05)  # A stop takes a moment to reach a thread on another core.
            began = time.monotonic()
            time.sleep(0.1)
            print(began, time.monotonic())
    """)
    thinker, sleeper = referee.play(probe, opponent, sandboxed=sandboxed)
    turns = [tuple(map(float, line.split())) for line in sleeper.output.splitlines()]
    thoughts = [float(word) for word in thinker.output.split()]
    assert (len(turns), thinker.won) == (3, True)
    assert any(began < thought < ended for thought in thoughts for began, ended in turns) == (not sandboxed)


LOW_LIMITS = {"memory_mb": 100, "scratch_mb": 2}
MEMORY, SCRATCH = "the limit of 100 MB of memory", "the limit of 2 MB of scratch files"
CHILD = "It started a child process, which a bot in the sandbox can't do"
EXCESSES = {
    "memory": ("global held; held = b'x' * (120 << 20)", MEMORY),
    "memory for a moment": ("b'x' * (120 << 20)", MEMORY),
    "memory in one untouched piece": ("import numpy; numpy.empty(900 << 20, 'u1')", MEMORY),
    "scratch": ("os.write(tempfile.mkstemp()[0], bytes(5 << 19)); time.sleep(0.01)", SCRATCH),
    "scratch until it is full": ("with tempfile.TemporaryFile() as file: file.write(bytes(4 << 20))", SCRATCH),
    "empty files": ("[os.close(tempfile.mkstemp()[0]) for _ in range(2200)]", SCRATCH),
    "threads": (
        "[threading.Thread(target=time.sleep, args=(60,), daemon=True).start() for _ in range(70)]",
        "the limit of 64 threads",
    ),
    "open files": ("[os.dup(2) for _ in range(140)]", "the limit of 128 open files"),
    "its own folder": ("open('notes', 'w')", "It can write only in /tmp"),
    "fork": ("os.waitpid(os.fork() or os._exit(0), 0)", CHILD),
    "subprocess": ("import subprocess; subprocess.run(['true'])", CHILD),
    "system": ("os.system('true')", CHILD),
    "multiprocessing": ("import multiprocessing; multiprocessing.get_context('fork').Pool(1).terminate()", CHILD),
}


def doing(code):
    return f"import os, tempfile, threading, time\ndef first_move():\n    {code}\n"


@pytest.mark.parametrize("excess", EXCESSES)
def test_a_bot_that_passes_a_limit_loses_and_is_told_which(referee, new_bot, excess):
    code, told = EXCESSES[excess]
    probe, opponent = referee.play(new_bot(doing(code)), new_bot(), **LOW_LIMITS)
    assert told in probe.reason
    assert (probe.won, opponent.won, opponent.reason) == (False, True, None)


@pytest.mark.slow
@pytest.mark.parametrize("excess", EXCESSES)
def test_without_the_sandbox_the_same_bot_wins(referee, new_bot, excess):
    probe, _ = referee.play(new_bot(doing(EXCESSES[excess][0])), new_bot(), sandboxed=False, **LOW_LIMITS)
    assert (probe.won, probe.reason) == (True, None)


def test_a_bot_within_the_limits_wins(referee, new_bot):
    code = "b'x' * (30 << 20); os.write(tempfile.mkstemp()[0], bytes(3 << 19)); print('x' * 900); time.sleep(0.01)"
    probe, _ = referee.play(new_bot(doing(code)), new_bot(), output_kb=1, **LOW_LIMITS)
    assert (probe.won, probe.reason) == (True, None)


def test_memory_is_watched_after_the_first_thread_has_left(referee, new_bot):
    probe = new_bot("""
        import ctypes, threading, time
        def hoard():
            time.sleep(0.1)
            held = b"x" * (120 << 20)
            time.sleep(60)
        def first_move():
            threading.Thread(target=hoard).start()
            ctypes.CDLL(None).pthread_exit(0)
    """)
    assert MEMORY in referee.play(probe, new_bot(), **LOW_LIMITS)[0].reason


@pytest.mark.parametrize(
    ("code", "limits", "told"),
    [
        ("print('x' * 3000)", {"output_kb": 2}, "It printed more than the limit of 2 KB."),
        ("time.sleep(60)", {"game_time_s": 1}, "It passed the limit of 1 s for all its moves in a game."),
    ],
)
@pytest.mark.parametrize("sandboxed", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_output_and_time_are_limited_even_without_the_sandbox(referee, new_bot, code, limits, told, sandboxed):
    probe, _ = referee.play(new_bot(doing(code)), new_bot(), sandboxed=sandboxed, **limits)
    assert (probe.won, probe.reason) == (False, told)
