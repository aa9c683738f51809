import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from croupier.cli import app
from croupier.server import data_folder, kept_settings
from gamecore.arena.settings import Settings

STRICT = {
    "registration": "invite",
    "max_sign_ups_per_hour": 0,
    "max_live_games": 7,
    "max_guest_games": 0,
    "require_dice_secrets": True,
}


def start(world, **changes):
    return kept_settings.update(world.store, changes, lambda: world.store.has_partitions("invite#"))


@pytest.mark.parametrize("name", STRICT)
def test_each_stays_until_it_is_changed_and_has_a_way_back(sqlite_world, name):
    assert start(sqlite_world, **STRICT) == start(sqlite_world) == Settings(**STRICT)
    back = {name: getattr(Settings, name)}
    assert start(sqlite_world, **back) == start(sqlite_world) == replace(Settings(**STRICT), **back)


def test_data_with_invites_and_no_settings_needs_invites_until_told_otherwise(sqlite_world):
    sqlite_world.arena.invites.make()
    assert start(sqlite_world, max_live_games=7).registration == "invite"
    assert start(sqlite_world, registration="open").registration == start(sqlite_world).registration == "open"


def test_an_invite_does_not_close_an_arena_that_has_run_open(sqlite_world):
    assert start(sqlite_world) == Settings()
    sqlite_world.arena.invites.make()
    assert start(sqlite_world) == Settings()


@pytest.mark.slow
def test_a_restart_without_flags_opens_nothing(start_server):
    strict = kept_settings.as_flags(Settings(**STRICT))
    server = start_server(*strict.split())
    server.kill()
    server.restart(flags=[])
    assert strict in server.output
    assert server.call("RegisterBot", BotId="ann")["Result"] != "SUCCESS"
    assert server.http.post("/api/pairing_request", json={}).json()["status"] == "too_many_players"

    server.restart(flags=kept_settings.as_flags(Settings()).split())
    assert kept_settings.as_flags(Settings()) in server.output
    assert server.call("RegisterBot", BotId="ann")["Result"] == "SUCCESS"


@pytest.mark.slow
def test_a_folder_with_invites_from_before_settings_were_kept(start_server, sqlite_world, tmp_path):
    code = sqlite_world.arena.invites.make()
    sqlite_world.store.close()
    server = start_server()
    server.kill()
    shutil.rmtree(server.data)
    server.data.mkdir()
    shutil.copy(tmp_path / "world.sqlite3", server.data / data_folder.DATABASE)
    with closing(data_folder.open_store(server.data)) as store:
        assert store.get(kept_settings.KEY) is None
    server.restart()
    assert server.call("RegisterBot", BotId="ann")["Result"] == "INVALID_INVITE_CODE"
    assert server.call("RegisterBot", BotId="ann", InviteCode=code)["Result"] == "SUCCESS"


@pytest.mark.parametrize(
    "flags", ["--max-guest-games=-1", "--max-guest-games=some", "--require-dice-secrets --no-require-dice-secrets"]
)
def test_a_setting_that_makes_no_sense_is_refused(monkeypatch, flags):
    monkeypatch.setattr("croupier.server.server.serve", lambda *_: None)
    assert CliRunner().invoke(app, ["serve", *flags.split()]).exit_code == 2
