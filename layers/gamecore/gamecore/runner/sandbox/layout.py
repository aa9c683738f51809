"""What a bot sees of the machine, as bubblewrap's arguments."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..limits import Limits

FOLDER = "/bot"
SCRATCH = "/tmp"
MB = 1024 * 1024
_INTERPRETERS = "/interpreters"
_MAX_LINK = 1000  # Characters. A longer one could make bubblewrap fail, which would count as the arena's fault.

# Not the whole of /usr: checkouts and their data folders are often kept in /usr/src or /usr/local/src.
_SYSTEM = """
    /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share/nodejs /usr/share/icu /usr/share/zoneinfo
    /bin /lib /lib64 /etc/ld.so.cache /etc/alternatives
"""


def shared_paths(packages: Iterable[str]) -> list[Path]:
    """What every bot may read: the system's libraries, this Python's, and these imported packages."""
    paths = [*_SYSTEM.split(), sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *site.getsitepackages()]
    if site.ENABLE_USER_SITE:
        paths.append(site.getusersitepackages())
    for module in (sys.modules[name] for name in packages):
        paths += getattr(module, "__path__", None) or [str(module.__file__)]
    return _outermost(map(Path, paths))


def arguments(shared: list[Path], folder: Path, limits: Limits) -> list[str]:
    """There is no /proc: it would lead to the spawner's program, outside, and to the memory of the first process."""
    words = ["--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--unshare-cgroup"]
    if os.geteuid():  # Root must read others' homes to bind from them. Its bots get their user namespace as they enter.
        words += ["--unshare-user", "--disable-userns"]
    words += ["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--clearenv", "--as-pid-1"]
    # A little over the limit, so that a bot that fills it is seen to have passed the limit.
    words += ["--hostname", "sandbox", "--perms", "1777", "--size", str((limits.scratch_mb + 1) * MB)]
    words += ["--tmpfs", SCRATCH, "--dir", "/dev"]
    for device in "/dev/null", "/dev/random", "/dev/urandom":
        words += ["--dev-bind", device, device]
    # So that multiprocessing gets as far as starting a process, and is told why it can't.
    words += ["--symlink", SCRATCH, "/dev/shm"]
    return [*words, *_binds(shared), "--ro-bind", str(folder), FOLDER]


def command_arguments(shared: list[Path], program: str, interpreters: Mapping[str, str]) -> list[str]:
    """What a bot that is a command needs as well. The name of its program never decides what it may read."""
    files = [Path(path) for path in interpreters.values()]
    files += [library.parent for file in files for library in file.parent.parent.glob("lib/libnode.so*")]
    words = _binds([path for path in _outermost([*shared, *files]) if path not in shared])
    words += ["--dir", _INTERPRETERS, "--dir", "/proc", "--dir", "/proc/self"]
    for name, path in interpreters.items():
        words += ["--symlink", path, f"{_INTERPRETERS}/{name}"]
    # Programs find their libraries and data through this link.
    return [*words, "--symlink", interpreters.get(program) or str(Path(FOLDER, program[:_MAX_LINK])), "/proc/self/exe"]


def environment(limits: Limits) -> dict[str, str]:
    return {
        "PATH": f"{_INTERPRETERS}:/usr/bin:/bin",
        "HOME": SCRATCH,
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",
        "PYTHONUNBUFFERED": "1",
        "PYTHONPATH": os.pathsep.join(sys.path),
        # Each game has one core.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "GOMAXPROCS": "1",
        # Or they would put off collecting garbage until the machine's memory ran short.
        "NODE_OPTIONS": f"--max-old-space-size={limits.memory_mb * 3 // 4}",
        "GOMEMLIMIT": f"{limits.memory_mb * 3 // 4}MiB",
    }


def _binds(paths: list[Path]) -> list[str]:
    # Left to itself, bubblewrap makes the parents for their owner alone.
    parents = sorted({parent for path in paths for parent in path.parents[:-1]})
    words = [word for parent in parents for word in ("--dir", str(parent))]
    return words + [word for path in paths for word in ("--ro-bind", str(path), str(path))]


def _outermost(paths: Iterable[Path]) -> list[Path]:
    found = {path for path in paths if path.exists()}
    return sorted(path for path in found if found.isdisjoint(path.parents))
