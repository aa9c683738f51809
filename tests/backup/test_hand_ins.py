"""Backups of an arena that has hand-ins."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.errors import CroupierError
from tests.support.admin import admin, typed
from tests.support.hand_ins import player_of, run_all, teams

KINDS = ["folder", pytest.param("stack", marks=pytest.mark.slow)]


def in_mid_contest(place):
    world = place.open()
    teams(world, "Ann", "Bob", "Cy")
    run_all(world)
    world.arena.director.create("cup", world.arena.styles.get(40), NO_CLOSE, hand_ins=HandIns())
    world.arena.jobs.run(world.arena.jobs.due().jobs[0], player_of(world))
    for sha256 in world.backend.kept:
        place.files.keep(sha256, world.backend.open(sha256))
    return world.backend.kept


def points_in(world):
    return sum(row.points for row in world.arena.tournaments.standings("cup")[1])


def zips_in(place, hashes):
    def read(sha256):
        with place.files.open(sha256) as archive:
            return archive.read()

    return {sha256: read(sha256) for sha256 in hashes}


@pytest.mark.parametrize("source", KINDS)
@pytest.mark.parametrize("destination", KINDS)
def test_hand_ins_come_back_and_their_contest_plays_on(place, source, destination):
    old, new = place(source, "old"), place(destination, "new")
    kept = in_mid_contest(old)
    assert "and 3 hand-ins" in typed(f"backup saved {old.flags}")
    typed(f"restore saved {new.flags}")
    world = new.open(seed=2)
    world.backend.kept = zips_in(new, kept)
    assert world.backend.kept == kept
    assert 0 < points_in(world) < 6
    run_all(world)
    assert points_in(world) == 6


def test_a_database_brings_the_hand_ins_beside_it(place):
    kept = in_mid_contest(place("folder", "old"))
    shutil.copytree("old", "copy")
    typed("restore copy/croupier.sqlite3 --data new")
    assert zips_in(place("folder", "new"), kept) == kept


def test_a_lost_hand_in_is_named_and_costs_no_other(place):
    lost, *others = in_mid_contest(place("folder", "old"))
    Path(f"old/hand-ins/{lost}.zip").write_text("damaged")
    assert lost in admin("backup", "saved", "--data", "old").stderr
    assert lost in admin("restore", "saved", "--data", "new").stderr
    assert len(zips_in(place("folder", "new"), others)) == 2


def rewritten(change):
    with ZipFile("saved") as saved, ZipFile("changed", "w") as changed:
        for name in saved.namelist():
            if (content := change(name, saved.read(name))) is not None:
                changed.writestr(name, content)
    return "changed"


@pytest.mark.parametrize("content", [None, b"other"])
def test_a_backup_whose_hand_ins_were_tampered_with_changes_nothing(place, content):
    in_mid_contest(place("folder", "old"))
    typed("backup saved --data old")
    with pytest.raises(CroupierError, match="damaged"):
        typed(f"restore {rewritten(lambda name, was: content if name.endswith('.zip') else was)} --data new")
    assert not Path("new").exists()


def test_a_backup_of_the_first_format_is_restored(place):
    place("folder", "old").open().register("ann")
    items = typed("backup saved --data old").split()[1]
    first = f'{{"croupier_backup": 1, "items": {items}}}'
    typed(f"restore {rewritten(lambda name, was: first if name == 'manifest.json' else was)} --data new")
    assert "ann" in typed("bots --data new")
