import sys
from pathlib import Path

import pytest

from croupier.bots import load_bot
from gamecore.errors import CroupierError
from tests.support.client import write_bot

PLAIN = 'GAME = "holdem"\ndef move(view):\n    return "é"\n'


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.mark.parametrize("name", ["my bot.v2.py", "1.py", "random.py", "croupier.py", "bot", "bot.PY", "ボット.py"])
def test_any_file_name_works(tmp_path, name):
    file = load_bot(write_bot(tmp_path, f"import random, croupier\nrandom.choice, croupier.HoldemMove\n{PLAIN}", name))
    assert (file.game, file.new_bot().move(None)) == ("holdem", "é")


def test_a_file_saved_on_windows_works(tmp_path):
    (tmp_path / "bot.py").write_bytes(PLAIN.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_bot(tmp_path / "bot.py").new_bot().move(None) == "é"


def test_utf16_is_named_as_the_fault(tmp_path):
    (tmp_path / "bot.py").write_text(PLAIN, encoding="utf-16")
    with pytest.raises(CroupierError, match="Save it as UTF-8"):
        load_bot(tmp_path / "bot.py")


def test_a_dataclass_makes_a_new_object_each_time(tmp_path):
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
    file = load_bot(write_bot(tmp_path, source))
    file.new_bot().seen.append(1)
    assert (file.game, file.new_bot().seen) == ("liars_dice", [])


def test_two_versions_of_a_bot_each_get_their_own_sibling(tmp_path):
    files = []
    for version in ("old", "new"):
        write_bot(tmp_path / version, f"NAME = {version!r}", "tactics.py")
        source = "import tactics\nGAME = 'holdem'\ndef move(view): return tactics.NAME"
        files.append(load_bot(write_bot(tmp_path / version, source)))
    assert [file.new_bot().move(None) for file in files] == ["old", "new"]


def test_a_sibling_can_be_imported_during_a_move(tmp_path):
    write_bot(tmp_path, "NAME = 'late'", "late_tactics.py")
    path = write_bot(
        tmp_path, "GAME = 'holdem'\ndef move(view):\n    import late_tactics\n    return late_tactics.NAME"
    )
    assert load_bot(path).new_bot().move(None) == "late"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("GAME = 'holdem'\ndef move(view)\n", r"bot.py, line 2: SyntaxError: expected ':'"),
        ("\n\nimport no_such_library", r"bot.py, line 3: ModuleNotFoundError: No module named 'no_such_library'"),
        ("raise ValueError('two\\nlines')", r"line 1: ValueError: two lines"),
        ("raise SystemExit", r"line 1: SystemExit$"),
        ("GAME = 'holdem'", r"has no move. Define a function"),
        ("GAME = 'holdem'\nclass Bot: ...", r"has no move"),
        ("def move(view): ...", r"does not name its game"),
        ("GAME = 'chess'", r"no game called 'chess'. Choose one of: holdem, blackjack"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, source, message):
    with pytest.raises(CroupierError, match=message) as raised:
        load_bot(write_bot(tmp_path, source))
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(("name", "message"), [("absent.py", "There is no file"), (".", "Can't read")])
def test_a_missing_file_gets_one_line(tmp_path, name, message):
    with pytest.raises(CroupierError, match=message):
        load_bot(Path(tmp_path, name))


def test_a_name_without_its_suffix_or_a_file_in_another_language_is_told_so(tmp_path):
    write_bot(tmp_path, "// A bot.", "bot.mjs")
    write_bot(tmp_path, "")
    with pytest.raises(CroupierError, match=r"Did you mean .*bot\.py\?"):
        load_bot(tmp_path / "bot")
    with pytest.raises(CroupierError, match="is not a Python file"):
        load_bot(tmp_path / "bot.mjs")
