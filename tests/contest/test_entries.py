"""Folders of entries, as sites and hosts leave them."""

import os
from zipfile import ZipFile

import pytest

from croupier.contest.entries import find_entries, pack_entry
from gamecore.arena.hand_ins.policy import Policy
from gamecore.errors import CroupierError
from tests.support.hand_ins import zip_of


@pytest.fixture
def folder(tmp_path):
    def make(files):
        for name, content in files.items():
            (path := tmp_path / "entries" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "entries"

    return make


def teams_in(path, data="data"):
    return list(find_entries(path, path.parent / data, path.parent).paths)


def packed(path):
    entry = pack_entry("team", path, "holdem", Policy(), path.parent.parent / "packed.zip")
    if entry.trouble:
        return entry.trouble
    with ZipFile(entry.archive) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_litter_documents_and_the_arenas_own_data_are_no_teams(folder):
    litter = [".DS_Store", "._ann.py", "__MACOSX/ann.py", "env/pyvenv.cfg", "old/croupier.sqlite3", "out/data/x.py"]
    documents = ["README", "results.csv", "Rules.PDF"]
    entries = folder(dict.fromkeys([*litter, *documents, "ann.py", "Bob.zip", "cy v1.2/bot.py", "di.rar"], ""))
    found = find_entries(entries, entries / "out" / "data", entries.parent)
    assert (list(found.paths), found.left_out) == (["ann", "Bob", "cy v1.2", "di"], documents)


def test_every_team_gets_a_name_of_its_own(folder):
    names = ["Ann.py", "ann.py", "ann.zip", "Jose\u0301  N.py", "Li Wei_1234_assignsubmission_file_/a.py"]
    names += ["x" * 70 + "1.py", "x" * 70 + "2.py", os.fsdecode(b"Zo\xeb.py")]
    assert teams_in(folder(dict.fromkeys(names, ""))) == [
        *("Ann.py", "ann.py (2)", "ann.zip", "José N", "Li Wei"),
        *("x" * 60, "x" * 56 + " (2)", "Zo\ufffd"),
    ]


def test_a_download_may_be_given_as_its_zip(tmp_path):
    (download := tmp_path / "all.zip").write_bytes(zip_of({"Lab 3/ann.py": "", "Lab 3/bob.py": "", "index.html": ""}))
    assert teams_in(download) == ["ann", "bob"]


def test_a_folder_that_is_no_contest_is_refused(folder):
    entries = folder({"ann/bot.py": "", "ann/helper.py": ""})
    for path, data, message in (
        (entries, "data", "holds 1"),
        (entries / "absent", "data", "No such file"),
        (entries, "entries", "can't lie among the entries"),
    ):
        with pytest.raises(CroupierError, match=message):
            teams_in(path, data)


@pytest.mark.parametrize(
    "files",
    [
        {"ann.py": "code"},
        {"ann/bot.py": "code", "ann/__pycache__/bot.pyc": ""},
        {"ann/My Bot (1).py": "code"},
        {"ann/final.zip": zip_of({"final/bot.py": "code"}), "ann/report.pdf": ""},
        {"ann.ZIP": zip_of({"agent.py": "code"})},
    ],
)
def test_a_bot_is_found_however_it_is_wrapped(folder, files):
    [entry] = folder(files).iterdir()
    assert packed(entry) == {"bot.py": b"code"}


def test_a_lone_python_file_keeps_the_data_beside_it(folder):
    entries = folder({"ann/agent.py": "code", "ann/weights.json": "{}"})
    assert packed(entries / "ann") == {"bot.py": b"code", "weights.json": b"{}"}
    beside = {"weights.npy": b"1", "lib/search.py": b"2"}
    folder({"bob/main.py": "code"} | {f"bob/{name}": content for name, content in beside.items()})
    assert packed(entries / "bob") == {"bot.py": b"code", **beside}
    folder({"cy/train.py": "", "cy/final/bot.py": ""})
    assert "'final' inside it does" in packed(entries / "cy")


def test_a_bot_is_told_from_the_python_files_beside_it(folder):
    bot = b'\xef\xbb\xbfGAME = "holdem"\r\ndef move(view): ...'
    beside = {"cards.py": b"def move(card): ...", "train.py": b'GAME = "holdem"'}
    entries = folder({"ann/holdem_bot.py": bot} | {f"ann/{name}": content for name, content in beside.items()})
    assert packed(entries / "ann") == {"bot.py": bot, **beside}
    folder({"ann/old.py": bot})
    assert packed(entries / "ann").startswith("ann holds no bot")


def test_a_lone_script_or_program_gets_a_manifest(folder):
    entries = folder({"ann.js": "code"})
    assert b'command = "node bot.js"' in packed(entries / "ann.js")["croupier.toml"]
    assert packed(folder({"cy": b"\x7fELF"}) / "cy")["croupier.toml"] == b'game = "holdem"\ncommand = "./bot"\n'


def test_what_is_no_bot_says_why(folder):
    entries = folder({"ann.rar": "", "bob.zip": "text", "cy/a.py": "", "cy/b.py": "", "di/notes.txt": "", "ed.py": ""})
    (entries / "di" / "mine.py").symlink_to(entries / "ed.py")
    assert packed(entries / "ann.rar").startswith("ann.rar is not a folder")
    assert packed(entries / "bob.zip").startswith("bob.zip is damaged")
    assert packed(entries / "cy").startswith("cy holds no bot")
    assert packed(entries / "di").startswith("di holds no bot")
