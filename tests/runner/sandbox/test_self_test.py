import os
import sys
import sysconfig
from types import SimpleNamespace

import pytest

from gamecore.runner.faults import ArenaFault
from gamecore.runner.hand_in_game import launch_without_sandbox
from gamecore.runner.sandbox import self_test
from gamecore.runner.sandbox.launcher import Sandbox
from gamecore.runner.sandbox.self_test import why_no_sandbox


def verdict():
    with Sandbox() as sandbox:
        return why_no_sandbox(sandbox.launch)


@pytest.fixture
def fake_bubblewrap(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(version):
        script = f'[ "$1" = --version ] && echo bubblewrap {version} || echo "bwrap: No permissions" >&2'
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bwrap").chmod(0o755)

    return install


def test_the_sandbox_holds():
    assert verdict() is None


def test_a_data_folder_that_bots_could_read_is_refused(new_folder):
    apart, among_libraries = new_folder(), new_folder(inside=sysconfig.get_path("purelib"))
    with Sandbox() as sandbox:
        assert why_no_sandbox(sandbox.launch, apart) is None
        assert why_no_sandbox(sandbox.launch, among_libraries).startswith(f"Bots could read {among_libraries}")
    assert not any(apart.iterdir())


def test_one_that_does_not_hold_is_found_out():
    assert (
        "could read a file outside its folder, write in its folder, reach a server, signal another process,"
        " start a child process." in why_no_sandbox(launch_without_sandbox)
    )


@pytest.mark.parametrize(("platform", "way"), [("darwin", "Linux virtual machine"), ("win32", "WSL 2")])
def test_another_system_is_told_the_way_to_linux(monkeypatch, platform, way):
    monkeypatch.setattr(sys, "platform", platform)
    assert way in verdict()


def test_an_old_kernel_is_named(monkeypatch):
    monkeypatch.setattr(os, "uname", lambda: SimpleNamespace(release="4.4.0-19041-Microsoft"))
    assert verdict().endswith("this is 4.4.0-19041-Microsoft. Use WSL 2, and run `wsl --update`.")


def test_absent_old_and_refused_bubblewrap(fake_bubblewrap):
    assert "sudo apt install bubblewrap" in verdict()
    fake_bubblewrap("0.6.1")
    assert "needs bubblewrap 0.8 or later" in verdict()
    fake_bubblewrap("0.10.0")
    assert verdict().startswith("The sandbox failed: bwrap: No permissions. ")


@pytest.mark.parametrize(
    ("setting", "value", "way"),
    [
        ("kernel/apparmor_restrict_unprivileged_userns", 1, "apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"),
        ("kernel/unprivileged_userns_clone", 0, "sudo sysctl kernel.unprivileged_userns_clone=1"),
        ("user/max_user_namespaces", 0, "sudo sysctl user.max_user_namespaces=10000"),
        ("user/max_user_namespaces", 5000, "most containers forbid"),
    ],
)
def test_a_refusal_comes_with_the_way_to_allow_it(tmp_path, monkeypatch, setting, value, way):
    def refuse(start, limits):
        raise ArenaFault("The sandbox failed.")

    (tmp_path / setting).parent.mkdir()
    (tmp_path / setting).write_text(f"{value}\n")
    monkeypatch.setattr(self_test, "KERNEL_SETTINGS", tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert way in why_no_sandbox(refuse)
