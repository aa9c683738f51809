"""Moving a forked process into a sandbox that bubblewrap has made, and taking its privileges away."""

import ctypes
import os
import resource
import stat
import struct
from pathlib import Path

from ..limits import MAX_OPEN_FILES, MAX_THREADS, Limits
from .layout import MB

NOBODY = 65534
_STACK_MB = 8
_UNTIMED_S = 90  # For loading, and for the final state.

_USER_NAMESPACE = 0x10000000
_OTHER_NAMESPACES = 0x00020000 | 0x02000000 | 0x04000000 | 0x08000000 | 0x20000000 | 0x40000000  # As in layout.py.
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2
_CAPABILITY_VERSION_3 = 0x20080522
_INSTRUCTION_BYTES = 8

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_ulong)


class _Filter(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def join_namespaces(pidfd: int) -> None:
    """Those of another process. Only the caller's later children are in its namespace of process ids."""
    _call("setns", pidfd, _OTHER_NAMESPACES | (_USER_NAMESPACE if os.geteuid() else 0))


def open_to_nobody(folder: Path) -> None:
    """Root's bots run as nobody, who must be able to read their files, whatever the umask was."""
    for path in folder, *folder.rglob("*"):
        mode = path.lstat().st_mode
        wanted = stat.S_IROTH | (stat.S_IXOTH if mode & stat.S_IXUSR else 0)
        if mode & wanted != wanted:  # Never so for a link.
            os.chown(path, -1, NOBODY)
            path.chmod(mode & 0o707 | wanted << 3)


def give_up_privileges(limits: Limits, filters: list[bytes]) -> None:
    os.setsid()  # A signal to its own process group would otherwise reach outside.
    if not os.geteuid():  # Root ignores the limit on threads.
        os.setgroups([])
        os.setresgid(NOBODY, NOBODY, NOBODY)
        os.setresuid(NOBODY, NOBODY, NOBODY)
        _call("unshare", _USER_NAMESPACE)  # So that the other bots' threads don't count as its own.
    _call("capset", ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION_3, 0)), bytes(24))
    for kind, most in _resource_limits(limits).items():
        _, hard = resource.getrlimit(kind)
        allowed = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(kind, (min(allowed, _STACK_MB * MB) if kind == resource.RLIMIT_STACK else allowed, allowed))
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    for code in filters:
        program = _Filter(len(code) // _INSTRUCTION_BYTES, code)
        _call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.byref(program), 0, 0)


def _resource_limits(limits: Limits) -> dict[int, int]:
    return {
        # The limit is on resident memory, which is watched. This counts untouched pages too, and is only a backstop.
        resource.RLIMIT_DATA: (2 * limits.memory_mb + MAX_THREADS * _STACK_MB) * MB,
        resource.RLIMIT_STACK: limits.memory_mb * MB,
        resource.RLIMIT_CPU: limits.game_time_s + _UNTIMED_S,
        resource.RLIMIT_NPROC: MAX_THREADS,
        resource.RLIMIT_NOFILE: MAX_OPEN_FILES,
        resource.RLIMIT_SIGPENDING: 1024,
        resource.RLIMIT_CORE: 1,  # Unlike 0, this also keeps a dump from the system's crash reporter.
    }


def _call(name: str, *arguments: object) -> None:
    if getattr(_libc, name)(*arguments):
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
