"""Signing up, when replies are lost, the command is killed, or a saved key is out of date."""

import json
import os
from contextlib import suppress

import pytest

from croupier.client import caller, credentials
from croupier.client.credentials import Keyring
from croupier.client.registration import register_bot
from croupier.client.transport import NoAnswer
from gamecore.errors import CroupierError
from tests.support.client import WorldTransport

SERVER = "http://arena.test"


@pytest.fixture
def world(sqlite_world):
    sqlite_world.configure(registration="invite")
    return sqlite_world


@pytest.fixture
def invite(world):
    return world.arena.invites.make()


@pytest.fixture(autouse=True)
def keyring(tmp_path, monkeypatch):
    monkeypatch.setenv("CROUPIER_CONFIG_DIR", str(tmp_path / "config"))
    return Keyring(SERVER)


def register(world, name, invite=None, meddle=None):
    return register_bot(SERVER, WorldTransport(world, meddle), name, invite)


def assert_signed_up(world, keyring, name):
    saved = keyring.choose(name)
    assert world.call("GetMyGames", BotId=name, BotPassword=saved.bot_password)["Result"] == "SUCCESS"
    assert {path.suffix for path in keyring.folder.iterdir()} == {".json"}


def killed(call, fields, deliver):
    deliver()
    raise KeyboardInterrupt


def test_lost_replies_are_asked_for_again(world, keyring, invite):
    lost = []

    def lose_two(call, fields, deliver):
        if len(lost) < 2:
            lost.append(json.loads(deliver()[1]))
            raise NoAnswer("reset")

    register(world, "ann", invite, lose_two)
    assert [reply["Result"] for reply in lost] == ["SUCCESS"] * 2
    assert_signed_up(world, keyring, "ann")


@pytest.mark.parametrize("second_invite", ["same", "none", "another"])
def test_a_killed_command_is_finished_by_the_next(world, keyring, invite, second_invite):
    with suppress(KeyboardInterrupt):
        register(world, "ann", invite, killed)
    assert [path.stat().st_mode & 0o777 for path in keyring.folder.iterdir()] == [0o600]
    register(world, "ANN", {"same": invite, "none": None, "another": world.arena.invites.make()}[second_invite])
    assert_signed_up(world, keyring, "ann")


def test_a_command_that_gave_up_is_finished_after_another_bot_was_registered(world, keyring, invite, monkeypatch):
    def lose(call, fields, deliver):
        deliver()
        raise NoAnswer("reset")

    monkeypatch.setattr(caller, "_FIRST_PATIENCE_MS", 0)
    with pytest.raises(CroupierError, match="the same command gets the password"):
        register(world, "ann", invite, lose)
    register(world, "bob", world.arena.invites.make())
    register(world, "ann", invite)
    assert_signed_up(world, keyring, "ann")


def test_a_full_disk_leaves_no_half_of_a_file_and_loses_no_password(world, keyring, invite, monkeypatch):
    def refuse(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(CroupierError, match="No space left"):
        register(world, "ann", invite, lambda *_: patch.setattr(credentials.os, "fsync", refuse))
    register(world, "ann", invite)
    assert_signed_up(world, keyring, "ann")


def test_a_repeat_that_comes_too_late_says_who_can_help(world, keyring, invite):
    with suppress(KeyboardInterrupt):
        register(world, "ann", invite, killed)
    world.clock.sleep(11 * 60_000)
    with pytest.raises(CroupierError, match="the host can give you its password"):
        register(world, "ann", invite)


@pytest.mark.parametrize(("name", "words"), [("ann", "Give the code with --invite.$"), ("a" * 300, "1 to 40")])
def test_a_refusal_leaves_nothing_behind(world, keyring, name, words):
    with pytest.raises(CroupierError, match=words):
        register(world, name)
    assert list(keyring.folder.glob("*")) == []


@pytest.mark.parametrize("name", ["aaa", "zzz"])
def test_a_replaced_user_key_or_a_damaged_file_is_passed_over(world, keyring, invite, name):
    register(world, "mid", invite)
    path = register(world, name)
    _, password, new_key = world.arena.accounts.replace_user_key(name)
    path.write_text(json.dumps({"BotId": name, "BotPassword": password, "UserKey": new_key}))
    keyring.path("bad").write_text("{")
    register(world, "new")
    assert keyring.choose("new").user_key == new_key != keyring.choose("mid").user_key
    assert_signed_up(world, keyring, "new")


def test_two_teams_that_share_a_computer_stay_two_users(world, invite):
    aces, kings = (world.arena.invites.make(team=team) for team in ("Aces", "Kings"))
    steps = [("first", invite), ("aces", aces), ("aces-2", aces), ("kings", kings), ("kings-2", None)]
    for second, (name, code) in enumerate(steps):
        os.utime(register(world, name, code), (second, second))
    bots = [world.arena.accounts.get(name) for name, _ in steps]
    assert [bot.team for bot in bots] == [None, "Aces", "Aces", "Kings", "Kings"]
    assert [bot.user_id for bot in bots] == [bots[0].user_id] * 3 + [bots[3].user_id] * 2
    assert bots[0].user_id != bots[3].user_id
