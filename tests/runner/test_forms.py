import json
import shutil
from pathlib import Path

import pytest

from gamecore.errors import CroupierError
from gamecore.runner.faults import Fault
from gamecore.runner.forms import read_program
from gamecore.runner.players import player_for

pytestmark = pytest.mark.usefixtures("in_own_folder")

MANIFEST = 'game = "Hold\'em"\ncommand = "sh \'my bot.sh\'"\n'


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize("within", ["", "enclosing/", "two/deep/"])
@pytest.mark.parametrize("typed", ["team", "team/", "team.zip"])
def test_a_folder_and_its_zip_give_the_same_bot(typed, within):
    write({f"team/{within}bot.py": "mine", "team/__MACOSX/._bot.py": "", "team/.DS_Store": ""})
    write({"team/desktop.ini": "", "team/Thumbs.db": ""})
    shutil.make_archive("team", "zip", "team")
    program = read_program(typed)
    assert (program.folder / program.file).read_text() == "mine"
    assert program.shown == f"{typed.rstrip('/')}/bot.py"


@pytest.mark.parametrize(
    "content",
    [
        MANIFEST,
        MANIFEST.replace("\n", "\r\n").encode("utf-8-sig"),
        MANIFEST.encode("utf-16"),
        MANIFEST.replace(" ", "\N{NO-BREAK SPACE}"),
        'Game = "holdem"\nCommand = ["sh", "my bot.sh"]',
    ],
)
def test_a_manifest_is_read_however_it_was_saved(content, tmp_path):
    write({"team/croupier.toml": content, "team/bot.py": ""})
    for typed in "team", "team/croupier.toml":
        program = read_program(typed)
        assert (program.game, program.command, program.folder) == ("holdem", ("sh", "my bot.sh"), tmp_path / "team")


@pytest.mark.parametrize(
    ("typed", "file", "options"),
    [
        ("bot.py:threshold=0.7,depth=3", "bot.py", {"threshold": "0.7", "depth": "3"}),
        ("bot.py: depth = 3, names=a,b ,", "bot.py", {"depth": "3", "names": "a,b"}),
        ("bot.py:at=12:30,book=C:/a=b", "bot.py", {"at": "12:30", "book": "C:/a=b"}),
        ("v:n=2.py", "v:n=2.py", {}),
        ("v:n=2.py:n=3", "v:n=2.py", {"n": "3"}),
        (".:n=", "bot.py", {"n": ""}),
    ],
)
def test_options_follow_the_path(typed, file, options):
    write({"bot.py": "", "v:n=2.py": ""})
    program = read_program(typed)
    assert (program.file, dict(program.options)) == (file, options)


@pytest.mark.parametrize(
    ("files", "typed", "message"),
    [
        ({}, "bot.py:depth=3", "There is no file bot.py. Check the name"),
        ({"bot.py": ""}, "bot", r"Did you mean bot\.py"),
        ({"bot.py": ""}, "bot.py:depth", "Can't read the option 'depth'. Write options like"),
        ({"bot.py": ""}, "bot.py:a=1,a=2", "given twice"),
        ({"bot.js": ""}, "bot.js", "cmd:node bot.js"),
        ({"bot": b"\x7fELF\0"}, "bot", r'"cmd:\./bot"'),
        ({"bot": ""}, "cmd:./bot", r"chmod \+x"),
        ({}, "sh bot.sh", '"cmd:sh bot.sh"'),
        ({}, " ", "name is empty"),
        ({"a.zip": "text"}, "a.zip", "a.zip is damaged, or is not a zip"),
        ({"a/main.py": ""}, "a", "a holds no bot. Name its Python file bot.py"),
        ({"a/croupier.toml.txt": ""}, "a", "Rename croupier.toml.txt"),
        ({"a/b/bot.py": "", "a/c/bot.py": ""}, "a", "The folder 'b' inside it does"),
        ({"a/croupier.toml": "game = holdem"}, "a", "a/croupier.toml is not TOML: .*line 1.* Write each line like"),
        ({"a/croupier.toml": b"\xe9"}, "a", "Save it as UTF-8"),
        ({"a/croupier.toml": "#" * 20_000}, "a", "over 16 KB"),
        ({"a/croupier.toml": 'command = "sh"'}, "a", "does not name its game"),
        ({"a/croupier.toml": 'game = "chess"'}, "a", "a/croupier.toml: There is no game called 'chess'"),
        ({"a/croupier.toml": 'game = "holdem"\ncommand = [1]'}, "a", "gives no command"),
        ({"a/croupier.toml": 'game = "holdem"\ncomand = "sh"'}, "a", "unknown key, 'comand'"),
        ({"a/croupier.toml": 'game = "holdem"\ncommand = "./bot"'}, "a", "no program './bot'"),
        ({"a/croupier.toml": 'game = "holdem"', "a/bot.py": ""}, "a", "Delete it to play bot.py"),
        ({"a/croupier.toml": 'game = "holdem"\ncommand = "make && ./bot"'}, "a", "No shell runs a command, so '&&'"),
        ({"a/croupier.toml": r'command = ".\target\bot.exe"'}, "a", "Write paths with /"),
        ({"a/croupier.toml": r'command = ".\main.exe"'}, "a", "Write paths with /"),
        ({}, "cmd:make; ./bot", "so ';' won't work"),
        ({}, "cmd:sh bot.sh | tee log", r"so '\|' won't work"),
        ({}, "cmd:sh bot.sh 2>log", "so '2>' won't work"),
        ({}, "cmd: DEPTH=3 sh bot.sh", "so 'DEPTH=' won't work"),
        ({"a/croupier.toml": MANIFEST}, "a:depth=3", "Only a Python bot takes options"),
    ],
)
def test_a_mistake_gets_one_line(files, typed, message):
    write(files)
    with pytest.raises(CroupierError, match=message) as raised:
        read_program(typed)
    assert "\n" not in str(raised.value)


def test_a_shells_signs_may_be_quoted_or_inside_a_word():
    words = r"""sh -c 'make && ./bot' "a \" | b" \; depth=3 a;b"""
    write({"a/croupier.toml": f'game = "holdem"\ncommand = {json.dumps(words)}  # Not .\\bot.exe'})
    for typed in f"cmd:{words}", "a":
        assert read_program(typed).command == ("sh", "-c", "make && ./bot", 'a " | b', ";", "depth=3", "a;b")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("#!/bin/sh\r\ncat\r\n", "has Windows line endings"),
        ("#!/absent/python\n", "starts with '#!/absent/python', which is not installed"),
        ("cat\n", "start it with a #! line"),
        (b"MZ\0\0", "is not a program for this machine"),
    ],
)
def test_a_program_that_is_there_and_cannot_start_has_its_cause_named(content, cause):
    write({"bot": content})
    Path("bot").chmod(0o755)
    with pytest.raises(Fault, match=f"^./bot .*{cause}"):
        player_for(read_program("cmd:./bot")).begin(0)
