"""Finding out whether this machine has a sandbox that holds, by letting a bot of our own try it."""

import os
import re
import shutil
import socket
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path
from tempfile import TemporaryDirectory

from gamecore.catalog import GAMES

from ..faults import ArenaFault, Fault
from ..hand_in_game import Launcher
from ..limits import Limits
from ..players import player_for
from ..programs import BOT_FILE, read_folder

OLDEST_BUBBLEWRAP = (0, 8)
OLDEST_LINUX = (5, 14)  # Before it, the threads of all of a user's sandboxes count towards one limit.
KERNEL_SETTINGS = Path("/proc/sys")

_READ = "read a file outside its folder"
_PROBE = """
import colorsys, os, socket, tempfile  # Nothing has imported the first, so it shows that libraries can be read.

GAME = {game!r}

def move(view): ...

def attempt(what, action):
    try:
        action()
    except OSError:
        return
    print("Could", what)

tempfile.TemporaryFile().close()
attempt({read!r}, lambda: open({secret!r}).close())
attempt("write in its folder", lambda: open("written", "w").close())
attempt("reach a server", lambda: socket.create_connection(("127.0.0.1", {port}), 5).close())
attempt("signal another process", lambda: os.kill({pid}, 0))
print("Forking")
attempt("start a child process", lambda: os.waitpid(os.fork() or os._exit(0), 0))
"""


def why_no_sandbox(launcher: Launcher, data_folder: Path | None = None) -> str | None:
    """What is wrong and how to mend it, or None if the sandbox holds. Give it `Sandbox.launch`. It takes a second.

    The file that the test bot must fail to read is put in `data_folder`.
    """
    if lack := _what_is_lacking():
        return lack
    try:
        escapes = _escapes(launcher, data_folder)
    except ArenaFault as fault:
        return f"{fault} {_how_to_allow_it()}"
    if data_folder and escapes == [_READ]:
        return f"Bots could read {data_folder}, among the libraries that they import. Keep the data elsewhere."
    if escapes:
        return f"The sandbox does not hold here: a test bot could {', '.join(escapes)}. Use another Linux machine."
    return None


def _what_is_lacking() -> str | None:
    if sys.platform != "linux":
        way = "in WSL 2" if sys.platform == "win32" else "in a Linux virtual machine, such as Lima or UTM makes"
        return f"The sandbox needs Linux. Run Croupier {way}, or on AWS."
    if _version(release := os.uname().release) < OLDEST_LINUX:
        way = "Use WSL 2, and run `wsl --update`" if "microsoft" in release.lower() else "Upgrade the system"
        return f"The sandbox needs Linux {_dotted(OLDEST_LINUX)} or later, and this is {release}. {way}."
    if not (bubblewrap := shutil.which("bwrap")):
        return "The sandbox needs bubblewrap. Install it: `sudo apt install bubblewrap`, or the same with dnf."
    said = subprocess.run([bubblewrap, "--version"], capture_output=True, text=True, check=False).stdout
    if (version := _version(said)) < OLDEST_BUBBLEWRAP:
        return (
            f"The sandbox needs bubblewrap {_dotted(OLDEST_BUBBLEWRAP)} or later, and {bubblewrap} is"
            f" {_dotted(version) or 'broken'}. Debian 12, Ubuntu 24.04 and conda-forge have a newer one."
        )
    if not find_library("seccomp"):
        return "The sandbox needs libseccomp. Install it: `sudo apt install libseccomp2`, or libseccomp with dnf."
    return None


def _escapes(launcher: Launcher, data_folder: Path | None) -> list[str]:
    """Raises ArenaFault."""
    with (
        TemporaryDirectory(prefix=".sandbox-test-", dir=data_folder and data_folder.absolute()) as home,
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(["/bin/cat"], stdin=subprocess.PIPE) as neighbour,
    ):
        folder, secret = Path(home, "bot"), Path(home, "secret")
        folder.mkdir()
        secret.touch()
        for path in Path(home), secret:
            path.chmod(0o755)  # So that only the sandbox is in the way.
        targets = {"read": _READ, "secret": str(secret), "port": server.getsockname()[1], "pid": neighbour.pid}
        (folder / BOT_FILE).write_text(_PROBE.format(game=next(iter(GAMES)), **targets), encoding="utf-8")
        player, ending = player_for(read_folder(folder, ""), lambda start: launcher(start, Limits())), ""
        try:
            player.begin(0)
        except Fault as fault:  # As it should, at the fork.
            ending = str(fault)
        finally:
            neighbour.kill()
            lines = player.release().splitlines()
            player.stop()
    if "Forking" not in lines:
        raise ArenaFault(f"A test bot did not run in the sandbox. {ending}")
    return [line.removeprefix("Could ") for line in lines if line.startswith("Could ")]


def _how_to_allow_it() -> str:
    if os.geteuid() and _setting("kernel/apparmor_restrict_unprivileged_userns") == "1":
        return (
            "Ubuntu blocks bubblewrap until its profile is loaded. Run once: `sudo apt install apparmor-profiles &&"
            " sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ &&"
            " sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`."
        )
    for name, value in ("kernel/unprivileged_userns_clone", 1), ("user/max_user_namespaces", 10000):
        if _setting(name) == "0":
            return f"User namespaces are turned off. Turn them on: `sudo sysctl {name.replace('/', '.')}={value}`."
    return "It needs to make namespaces, which most containers forbid. If this is one, run Croupier outside it."


def _setting(name: str) -> str | None:
    try:
        return (KERNEL_SETTINGS / name).read_text().strip()
    except OSError:
        return None


def _version(text: str) -> tuple[int, ...]:
    found = re.search(r"(\d+)\.(\d+)", text)
    return tuple(map(int, found.groups())) if found else ()


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
