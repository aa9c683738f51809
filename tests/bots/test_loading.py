import subprocess
import sys
from math import inf

import pytest

from gamecore.errors import CroupierError
from gamecore.runner.forms import read_program
from gamecore.runner.players import begin_or_refuse, player_for
from tests.support.client import write_bot

PLAIN = 'GAME = "holdem"\nprint("é")\ndef move(view): ...\n'


def load(typed, times=1):
    """The game that a bot names, and what it printed, after so many games' starts."""
    program = read_program(str(typed))
    player = player_for(program, load_time_s=inf)
    try:
        games = [begin_or_refuse(player, 0, program.shown) for _ in range(times)]
        return games[-1], player.release()
    finally:
        player.stop()


@pytest.mark.parametrize("name", ["my bot.v2.py", "1.py", "random.py", "croupier.py", "bot", "bot.PY", "ボット.py"])
def test_any_file_name_works(tmp_path, name):
    source = """
import croupier, pickle, random
random.choice, croupier.HoldemMove
class Mine: ...
assert type(pickle.loads(pickle.dumps(Mine()))) is Mine
"""
    assert load(write_bot(tmp_path, source + PLAIN, name), times=2) == ("holdem", "é\né\n")


def test_a_bot_that_is_named_like_a_library_hides_it_from_no_bot(tmp_path):
    for name in "random.py", "treys.py":
        write_bot(tmp_path, f"import random, treys\nrandom.choice, treys.Card\n{PLAIN}", name)
    (tmp_path / "statistics.py").write_text("MINE = 1")
    assert load(tmp_path / "treys.py") == ("holdem", "é\n")
    assert load(write_bot(tmp_path, f"from statistics import MINE\nfrom random import choice\n{PLAIN}"))[0] == "holdem"


@pytest.mark.parametrize("name", ["types", "json", "copy", "typing", "token"])
def test_a_module_of_the_bots_own_may_have_the_name_of_one_that_croupier_uses(tmp_path, name):
    (tmp_path / f"{name}.py").write_text("MINE = 1")
    source = f"from {name} import MINE\nfrom croupier import HoldemMove\nHoldemMove(fold=True)\n{PLAIN}"
    assert load(write_bot(tmp_path, source), times=2)[0] == "holdem"


def test_a_pickle_that_the_script_wrote_is_read_by_the_bot(tmp_path):
    source = f"""
import pickle, pathlib
class Model: ...
if __name__ == "__main__":
    pathlib.Path("model").write_bytes(pickle.dumps(Model()))
assert type(pickle.loads(pathlib.Path("model").read_bytes())) is Model
{PLAIN}"""
    subprocess.run([sys.executable, write_bot(tmp_path, source)], cwd=tmp_path, check=True)
    assert load(tmp_path, times=2)[0] == "holdem"


def test_a_file_saved_on_windows_works(tmp_path):
    (tmp_path / "bot.py").write_bytes(PLAIN.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load(tmp_path / "bot.py") == ("holdem", "é\n")


def test_utf16_is_named_as_the_fault(tmp_path):
    (tmp_path / "bot.py").write_text(PLAIN, encoding="utf-16")
    with pytest.raises(CroupierError, match="Save it as UTF-8"):
        load(tmp_path / "bot.py")


def test_a_dataclass_is_a_bot_and_the_main_block_is_not_run(tmp_path):
    source = """
        from __future__ import annotations
        from dataclasses import dataclass, field
        GAME = "Liar's Dice"
        @dataclass
        class Bot:
            seen: list[int] = field(default_factory=list)
            def move(self, view): ...
        if __name__ == "__main__":
            raise SystemExit
    """
    assert load(write_bot(tmp_path, source))[0] == "liars_dice"


def test_a_relative_pythonpath_is_the_callers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", "shared")
    write_bot(tmp_path / "shared", "", "tactics.py")
    assert load(write_bot(tmp_path / "team", f"import tactics\n{PLAIN}"))[0] == "holdem"


LEFTOVERS = {
    "its own module": "import memory; memory.seen.append(1); found = memory.seen[1:]",
    "a package's module": "from parts import memory; memory.seen.append(1); found = memory.seen[1:]",
    "an added folder": "found = 'lib' in sys.path; sys.path.append('lib'); import kept; found += kept.n; kept.n = 1",
    "the environment": "found = os.environ.get('MARK'); os.environ['MARK'] = '1'",
    "the working directory": "found = not os.path.exists('bot.py'); os.chdir('lib')",
    "builtins": "import builtins; found = hasattr(builtins, 'mark'); builtins.mark = 1",
    "log handlers": "import logging; found = logging.root.handlers[:]; logging.basicConfig()",
    "log filters": "import logging; log = logging.getLogger('a'); found = log.filters[:]; log.addFilter(bool)",
    "the log level": "import logging; found = logging.root.level != 30; logging.basicConfig(level=10)",
    "silenced logs": "import logging; found = not logging.root.isEnabledFor(50); logging.disable()",
    "loggers": "import logging.config as c; c.dictConfig({'version': 1}); found = c.logging.getLogger('a').disabled",
    "a rewrapped output": "import io; found = 0; sys.stdout = io.TextIOWrapper(sys.stdout.buffer)",
    "a redirected output": "found = sys.stdout is not sys.__stdout__; sys.stdout = open('log', 'a')",
    "a replaced print": "import builtins; found = print is id; builtins.print = id",
    "the recursion limit": "found = sys.getrecursionlimit() == 9999; sys.setrecursionlimit(9999)",
    "the collector": "import gc; found = not gc.isenabled(); gc.disable()",
    "a thread": "import threading as t; found = t.active_count() - 1; t.Thread(None, t.Event().wait, daemon=1).start()",
    "the start method": "found = 0\nimport multiprocessing\nmultiprocessing.set_start_method('spawn')",
}


@pytest.mark.parametrize("place", LEFTOVERS)
def test_nothing_is_left_from_one_game_for_the_next(tmp_path, place):
    for folder in tmp_path, tmp_path / "parts":
        write_bot(folder, "seen = []", "memory.py")
    write_bot(tmp_path / "lib", "n = 0", "kept.py")
    assert load(write_bot(tmp_path, f"import os, sys\n{LEFTOVERS[place]}\nassert not found\n{PLAIN}"), 2)[0] == "holdem"


def test_a_bot_that_leaves_nothing_keeps_its_process(tmp_path):
    _, printed = load(
        write_bot(tmp_path, f"import logging, os, random, numpy\nprint(os.getpid(), numpy.random.rand())\n{PLAIN}"), 3
    )
    assert len(printed.split()) == 9
    assert len(set(printed.split())) == 3


def test_numpy_generators_differ_from_each_other_and_in_workers_and_keep_a_given_seed(tmp_path):
    source = f"""
import os
from numpy.random import PCG64, Generator, default_rng
assert default_rng(seed=0).random() == Generator(PCG64(0)).random()
for _ in range(2):
    if not (worker := os.fork()):
        print(default_rng().random())
        os._exit(0)
    os.waitpid(worker, 0)
print(default_rng().random(), default_rng().random())
{PLAIN}"""
    assert len(set(load(write_bot(tmp_path, source))[1].split())) == 5


OPTIONS = """
from croupier import option
print(option("share", 0.6), option("depth", 2), option("bluff", True), repr(option("book", "a")))
GAME = "holdem"
def move(view):
    option(name="late", default=1)  # Not option("old", 1).
"""


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ("", "0.6 2 True 'a'"),
        (":share=1,depth=1e3,bluff=False,book=7,late=2", "1.0 1000 False '7'"),
    ],
)
def test_an_option_is_typed_like_its_default(tmp_path, options, printed):
    assert load(f"{write_bot(tmp_path, OPTIONS)}{options}")[1] == f"{printed}\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("old=1", "never asks for the option old. Its options are: bluff, book, depth, late, share.$"),
        ("depth=2.5", "line 3: The option depth must be a whole number, as its default is 2, and not '2.5'"),
        ("share=0,7", "must be a number like 0.5"),
        ("bluff=maybe", "must be true or false"),
    ],
)
def test_a_wrong_option_is_refused_before_any_game(tmp_path, options, message):
    with pytest.raises(CroupierError, match=message):
        load(f"{write_bot(tmp_path, OPTIONS)}:{options}")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("GAME = 'holdem'\ndef move(view)\n", r"bot.py, line 2: SyntaxError: expected ':'"),
        ("\n\nimport no_such_library", r"bot.py, line 3: ModuleNotFoundError: No module named 'no_such_library'"),
        ("raise ValueError('two\\nlines')", r"line 1: ValueError: two lines"),
        ("open('weights.txt')", r"FileNotFoundError.*A bot runs in its own folder"),
        ("raise SystemExit", r"line 1: SystemExit$"),
        ("GAME = 'holdem'", r"has no move. Define a function"),
        ("GAME = 'holdem'\nclass Bot: ...", r"has no move"),
        ("def move(view): ...", r"does not name its game"),
        ("GAME = 'chess'", r"no game called 'chess'. Choose one of: holdem, blackjack"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, source, message):
    with pytest.raises(CroupierError, match=message) as raised:
        load(write_bot(tmp_path, source))
    assert "\n" not in str(raised.value)


def test_a_fault_in_a_module_of_the_bots_own_is_placed_there_and_not_in_a_library(tmp_path):
    write_bot(tmp_path / "venv", "def fail(): raise ValueError('no')", "library.py")
    write_bot(tmp_path / "search", "import library\nlibrary.fail()", "tree.py")
    with pytest.raises(CroupierError, match=r"bot.py, line 1: ValueError: no \(search/tree.py, line 2\)$"):
        load(write_bot(tmp_path, "import sys; sys.path.append(sys.path[0] + '/venv'); import search.tree"))
