import tomllib
from pathlib import Path

import pytest

from croupier.game_template.package import write_package
from gamecore.errors import CroupierError
from tests.support.own_game import install_game


@pytest.fixture(autouse=True)
def here(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("here"))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((odd, "can't name a game") for odd in ("", "High Card", "high-card", "2up", "a__b", "../up", "é", "a\n")),
        ("a" * 31, "up to 30"),
        ("holdem", "already a game called holdem"),
        ("liarsdice", "already a game called liars_dice"),
        *((taken, "module or keyword") for taken in ("class", "random", "pydantic", "croupier")),
    ],
)
def test_an_odd_name_is_refused_and_nothing_is_written(typed, cause):
    with pytest.raises(CroupierError, match=cause):
        write_package(typed)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("make", [Path.mkdir, Path.touch, lambda path: path.symlink_to("nowhere")])
def test_whatever_is_there_is_left_alone(make):
    make(Path("dare"))
    with pytest.raises(CroupierError, match="dare is already here"):
        write_package("dare")
    assert list(Path().rglob("*")) == [Path("dare")]


def test_a_full_disk_leaves_no_half_package(monkeypatch):
    def refuse(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", refuse)
    with pytest.raises(CroupierError, match="Can't write dare/: No space left"):
        write_package("dare")
    assert list(Path().iterdir()) == []


def test_it_takes_ids_that_no_installed_game_has(site, name, monkeypatch):
    monkeypatch.setattr("croupier.game_template.package.zlib.crc32", lambda _: 0)
    install_game(site, name, first_id=1000)
    write_package("dare")
    styles = tomllib.loads(Path("dare/src/dare/styles.toml").read_text())["style"]
    assert [style["id"] for style in styles] == [1010, 1011, 1012]
