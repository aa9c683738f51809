"""For following a page of the docs as its reader would."""

import re
import shlex
import shutil
import signal
import subprocess

from tests.support.outside import CHECKOUT, program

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
