"""The process that makes one sandbox, starts one bot in it, and ends both. The bot can't see it."""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, NoReturn

from .. import messages
from ..limits import Limits
from . import entering, layout

_NOT_STARTED = 127  # As a shell has it.


class Prepared(NamedTuple):
    """What is the same for every bot."""

    bubblewrap: str
    shared: list[Path]
    filters: list[bytes]
    python_host: ModuleType


class _Order(NamedTuple):
    command: list[str]  # For a Python bot, the host's arguments.
    interpreters: dict[str, str] | None  # By name. None for a Python bot.
    folder: str
    environment: dict[str, str]
    cores: list[int]
    limits: Limits


def keep(arena: socket.socket, prepared: Prepared) -> NoReturn:
    """Tells the arena when the bot is ready, and how it ended. It ends the bot as soon as the arena hangs up."""
    try:
        fields, pipes = messages.receive(arena)
        order = _Order(limits=Limits(**fields.pop("limits")), **fields)
        os.sched_setaffinity(0, order.cores)
        if not os.geteuid():
            entering.open_to_nobody(Path(order.folder))
        with _sandbox(order, prepared) as (first_process, bubblewrap):
            Path("/proc/self/oom_score_adj").write_bytes(b"1000")  # If the machine runs short, a bot goes first.
            entering.join_namespaces(first_process)
            if not (pid := os.fork()):
                _become_bot(order, prepared, pipes, arena)
            for pipe in pipes:
                os.close(pipe)
            ending = _attend(pid, arena)
            if not _echoes(bubblewrap):  # No bot can end it, so this bot's end was not its own doing.
                raise OSError("something ended bwrap")
            messages.send(arena, ending)
    except Exception as error:
        _report(arena, error)
    finally:
        os._exit(0)


@contextmanager
def _sandbox(order: _Order, prepared: Prepared) -> Iterator[tuple[int, "subprocess.Popen[bytes]"]]:
    """Yields a pidfd of its first process: `cat`, which ends with its input. And bubblewrap."""
    words = layout.arguments(prepared.shared, Path(order.folder), order.limits)
    if order.interpreters is not None:
        words += layout.command_arguments(prepared.shared, order.command[0], order.interpreters)
    info, info_end = os.pipe()
    command = [prepared.bubblewrap, "--info-fd", str(info_end), *words, "--remount-ro", "/", "--chdir", "/", "cat"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, 0, stdin=pipe, stdout=pipe, stderr=pipe, env={}, pass_fds=[info_end]) as process:
        assert process.stderr
        os.close(info_end)
        if not _echoes(process):
            raise OSError(process.stderr.read().decode(errors="replace").strip() or "bwrap ended at once")
        yield os.pidfd_open(json.loads(os.read(info, 4096))["child-pid"]), process


def _echoes(bubblewrap: "subprocess.Popen[bytes]") -> bool:
    """Whether the sandbox stands, once it has been set up."""
    assert bubblewrap.stdin and bubblewrap.stdout  # noqa: PT018
    with suppress(BrokenPipeError):
        bubblewrap.stdin.write(b".")
    return bool(bubblewrap.stdout.read(1))


def _attend(pid: int, arena: socket.socket) -> dict[str, float]:
    """Returns how the bot ended."""
    try:
        bot = os.pidfd_open(pid)
        waited = os.waitid(os.P_PID, pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        if waited and waited.si_code == os.CLD_STOPPED:
            messages.send(arena, {"pid": pid}, [bot, os.open(layout.SCRATCH, os.O_PATH)])
            select.select([arena.fileno(), bot], [], [])
    finally:
        os.kill(pid, signal.SIGKILL)
        _, status, usage = os.wait4(pid, 0)
    return {"status": os.waitstatus_to_exitcode(status), "cpu_s": usage.ru_utime + usage.ru_stime}


def _become_bot(order: _Order, prepared: Prepared, pipes: list[int], arena: socket.socket) -> NoReturn:
    try:
        environment = layout.environment(order.limits) | order.environment
        os.environ.clear()
        os.environ.update(environment)
        for stream, pipe in enumerate(pipes):
            os.dup2(pipe, stream)
        os.closerange(3, arena.fileno())
        os.closerange(arena.fileno() + 1, 2**31 - 1)
        entering.give_up_privileges(order.limits, prepared.filters)
        os.chdir(layout.FOLDER)
        arena.close()
        os.kill(os.getpid(), signal.SIGSTOP)  # Until its first turn.
    except BaseException as error:
        _report(arena, error)
        os._exit(1)
    if order.interpreters is None:
        _host(prepared.python_host, order.command)
    _execute(order.command)


def _host(python_host: ModuleType, arguments: list[str]) -> NoReturn:
    try:
        sys.argv[:] = [str(python_host.__file__), *arguments]
        python_host.main()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def _execute(command: list[str]) -> NoReturn:
    try:
        for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execvp(command[0], command)
    except OSError as error:
        print(
            f"Can't run {command[0]}: {error.strerror}. The sandbox runs python3, node, and executable files that are"
            f" linked statically for Linux on {os.uname().machine}.",
            file=sys.stderr,
        )
    finally:
        os._exit(_NOT_STARTED)


def _report(arena: socket.socket, error: BaseException) -> None:
    with suppress(OSError):
        messages.send(arena, {"error": str(error) or type(error).__name__})
