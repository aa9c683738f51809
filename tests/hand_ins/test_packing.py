import os
import stat
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import pytest

from croupier.hand_ins.packing import pack
from croupier.hand_ins.wording import output_lines
from gamecore.errors import CroupierError
from tests.support.hand_ins import zip_of

BOT = {"bot.py": "import helper", "helper.py": "", "données/weights.npy": "1"}
LITTER = (".git/HEAD", ".env", "env/pyvenv.cfg", "données/__pycache__/x.pyc", "croupier-data/croupier.sqlite3")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(folder, files):
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)


def packed(typed):
    return pack(typed, archive := BytesIO()), archive.getvalue()


def test_the_same_files_give_the_same_zip_in_every_form():
    write("clean", BOT)
    write("used", BOT | dict.fromkeys(LITTER, ""))
    os.utime("used/bot.py", (0, 0))
    zipped = BOT | dict.fromkeys(LITTER, "")
    Path("My Bot.zip").write_bytes(zip_of({f"mine/{name}": text for name, text in zipped.items()} | {"__MACOSX/x": ""}))
    assert len({packed(form)[1] for form in ("clean", "used/", " My Bot.zip ")}) == 1
    assert packed("used")[0].files == sorted(BOT)
    assert packed("used")[0].left_out == [".env", ".git", "croupier-data", "données/__pycache__", "env"]


def test_a_file_goes_alone_as_bot_py():
    write(".", {"mine.py": "mine", "diary.txt": "private"})
    archive = ZipFile(BytesIO(packed("mine.py")[1]))
    assert {name: archive.read(name) for name in archive.namelist()} == {"bot.py": b"mine"}


def test_a_built_program_is_kept_from_its_cache_and_need_not_run_here():
    manifest = 'game = "holdem"\ncommand = "target/release/bot"'
    write("rust", {"croupier.toml": manifest, "target/CACHEDIR.TAG": "", "target/release/bot": "", "target/big": ""})
    assert packed("rust")[0].files == ["croupier.toml", "target/release/bot"]


@pytest.mark.parametrize("target", ["../rival/bot.py", "../rival", ".", "missing"])
def test_a_link_brings_in_nothing_from_outside(target):
    write("rival", BOT), write("mine", BOT)
    Path("mine/link").symlink_to(target)
    with pytest.raises(CroupierError, match="link in mine is a link"):
        packed("mine")


def test_a_link_within_the_bot_becomes_a_copy():
    write("mine", BOT)
    Path("mine/link").symlink_to("bot.py")
    assert ZipFile(BytesIO(packed("mine")[1])).read("link") == b"import helper"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("cmd:./bot", "croupier.toml"), ("mine:depth=3", "no options"), ("absent", "no file"), (".", "holds no bot")],
)
def test_what_cannot_be_handed_in_says_why(typed, cause):
    write("mine", BOT), write("other", BOT)
    with pytest.raises(CroupierError, match=cause):
        packed(typed)


def test_a_bots_output_cannot_drive_a_terminal():
    assert list(output_lines("a\tb\r\n\x1b[2Jc\n")) == ["a\tb", "\\x1b[2Jc"]


def test_no_file_of_secret_settings_is_handed_in():
    secrets = [".env", ".env.local", ".env.production", ".envrc"]
    write("mine", BOT | dict.fromkeys(secrets, "KEY=1"))
    assert (packed("mine")[0].files, packed("mine")[0].left_out) == (sorted(BOT), secrets)


def test_a_zipped_project_goes_without_the_links_that_pip_and_npm_made():
    links = [ZipInfo(f"mine/{name}") for name in (".venv/bin/python", ".venv/lib64", "node_modules/.bin/tsc")]
    for link in links:
        link.external_attr = stat.S_IFLNK << 16
    files = {f"mine/{name}": text for name, text in (BOT | {".venv/pyvenv.cfg": ""}).items()}
    Path("mine.zip").write_bytes(zip_of(dict.fromkeys(links, "elsewhere") | files))
    assert (packed("mine.zip")[0].files, packed("mine.zip")[0].left_out) == (sorted(BOT), [".venv"])


@pytest.mark.parametrize("name", ["bot.js", "bot.cpp", "bot.tar.gz"])
def test_a_file_in_another_language_is_told_the_form_that_can_be_handed_in(name):
    write(".", {name: ""})
    with pytest.raises(CroupierError, match=r"hand in its folder, with a croupier\.toml"):
        packed(name)
