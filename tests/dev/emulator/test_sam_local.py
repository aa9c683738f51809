"""scripts/sam-local, with stand-ins for the programs that it runs."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from dev.emulator import sam_local
from dev.emulator.credentials import dummy_credentials
from dev.emulator.lambda_python import PYTHON, find_lambda_python
from gamecore import wiring
from gamecore.errors import CroupierError
from tests.support.outside import CHECKOUT


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Makes a program. PATH has these and nothing else."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PYENV_ROOT", str(tmp_path))
    monkeypatch.setattr(sam_local, "PORT", 0)

    def make(name, script=""):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
        return tmp_path / name

    make("docker", "echo 127.0.0.2")
    with dummy_credentials():
        yield make


@pytest.mark.parametrize("docker_is_installed", [True, False])
def test_without_docker_it_says_so_and_points_to_croupier_serve(stand_in, docker_is_installed):
    docker = stand_in("docker", "exit 1")
    if not docker_is_installed:
        docker.unlink()
    assert shutil.which("docker") == (str(docker) if docker_is_installed else None)
    done = subprocess.run([CHECKOUT / "scripts/sam-local"], capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs Docker" in line
    assert "croupier serve" in line


@pytest.mark.slow
@pytest.mark.parametrize(("machine", "architecture"), [("aarch64", "arm64"), ("x86_64", "x86_64")])
def test_it_builds_loads_styles_and_starts_sam(stand_in, tmp_path, monkeypatch, machine, architecture):
    stand_in(PYTHON)
    stand_in("sam", f'echo "$* as $AWS_ACCESS_KEY_ID$AWS_PROFILE in $PWD" >> "{tmp_path}/calls"')
    styles = tmp_path / "styles.toml"
    styles.write_text('[[style]]\nid = 70\ngame = "holdem"\nstake = 5\nprize = 10\nmove_time_ms = 2000')
    os.environ["AWS_PROFILE"] = "production"
    monkeypatch.setattr(sam_local.platform, "machine", lambda: machine)
    seen = {}

    def spy(*arguments, run_sam=sam_local._sam, **variables):
        if arguments[0] == "local":
            seen["stake"] = seen["arena"].styles.get(70).stake
        return run_sam(*arguments, **variables)

    def noted(environment, build=wiring.aws_arena):
        return seen.setdefault("arena", build(environment))

    monkeypatch.setattr(sam_local, "_sam", spy)
    monkeypatch.setattr("gamecore.wiring.aws_arena", noted)

    assert sam_local.main(["--styles", str(styles), "--port", "3001"]) == 0

    assert seen["stake"] == 5
    assert (tmp_path / "calls").read_text().splitlines() == [
        f"build as local in {CHECKOUT}",
        f"local start-api --parameter-overrides Architecture={architecture} --port 3001 as local in {CHECKOUT}",
    ]


def test_a_failed_build_starts_nothing(stand_in, tmp_path):
    stand_in(PYTHON)
    stand_in("sam", f'echo "$*" >> "{tmp_path}/calls"; exit 3')
    assert sam_local.main([]) == 3
    assert (tmp_path / "calls").read_text() == "build\n"


def test_a_missing_python_is_named(stand_in):
    with pytest.raises(CroupierError, match=PYTHON):
        sam_local.main([])


def test_a_busy_port_is_named(stand_in, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(sam_local, "PORT", busy.getsockname()[1])
        with pytest.raises(CroupierError, match=f"port {sam_local.PORT}: Address already in use"):
            sam_local.main(["--services-only"])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address")
def test_it_listens_on_loopback_and_dockers_bridge_only(stand_in):
    first, second = sam_local._listen()
    with first, second:
        port = first.getsockname()[1]
        assert (first.getsockname(), second.getsockname()) == (("127.0.0.1", port), ("127.0.0.2", port))


def test_pyenvs_python_is_found_behind_a_shim_that_fails(stand_in):
    stand_in(PYTHON, "exit 127")
    real = stand_in(f"versions/any/bin/{PYTHON}")
    assert find_lambda_python() == real


def test_a_python_later_on_the_path_is_found_behind_a_shim_that_fails(stand_in, tmp_path, monkeypatch):
    stand_in(PYTHON, "exit 127")
    real = stand_in(f"conda/{PYTHON}")
    monkeypatch.setenv("PATH", f"{tmp_path}:{real.parent}")
    done = subprocess.run([sys.executable, "-m", "dev.emulator.lambda_python"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"{real}\n")
