"""The tutorial, followed as written in a copy of the checkout. Only the server's port differs."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.outside import CHECKOUT, program

PAGE = (CHECKOUT / "docs/bots/tutorial.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"(?:Save this as `(\S+)`:\s*)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SOURCES = ["pyproject.toml", "README.md", "template.yaml", "functions", "layers", "scripts"]


def copy_checkout(clone):
    clone.mkdir()
    for name in SOURCES:
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(CHECKOUT / name, clone / name)


class Terminal:
    """Keeps its folder and environment from block to block."""

    def __init__(self, folder, environment):
        self.folder, self.environment = folder, environment

    def run(self, commands):
        done = subprocess.run(
            [program("bash"), "-ec", f'{commands}printf \'\\0%s\\0%s\' "$PWD" "$PATH"'],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, f"{commands}{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr
        printed, self.folder, self.environment["PATH"] = done.stdout.split("\0")
        return printed

    def serve(self, command, running):
        """Starts the server on a port of the system's choosing, and points later commands at it."""
        assert command.endswith("--port 8000\n")
        words = shlex.split(command.replace("8000", "0"))
        server = subprocess.Popen(words, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, text=True)
        running.enter_context(server)
        running.callback(server.send_signal, signal.SIGTERM)
        self.environment["CROUPIER_SERVER"] = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]


@pytest.mark.slow
def test_the_tutorial_works_as_written(tmp_path):
    copy_checkout(tmp_path / "clone")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("CROUPIER_", "PYTHON"))}
    terminal = Terminal(tmp_path / "clone", inherited | {"CROUPIER_CONFIG_DIR": str(tmp_path / "config")})
    printed = ""
    with ExitStack() as running:
        for file, language, text in BLOCK.findall(PAGE):
            if language == "python":
                (tmp_path / terminal.folder / file).write_text(text, encoding="utf-8")
            elif language == "text":
                assert [line for line in printed.splitlines() if line in text.splitlines()] == text.splitlines(), (
                    printed
                )
            elif text.startswith("croupier serve"):
                terminal.serve(text, running)
            else:
                assert "croupier register" not in text or "CROUPIER_SERVER" in terminal.environment
                printed = terminal.run(text)
    assert re.search(r"^Game \d+ against housebot-practise: (won|lost|drawn), [\d,]+ chips", printed, re.MULTILINE)
    assert terminal.run("command -v croupier\n").startswith(str(tmp_path))
