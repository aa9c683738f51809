"""Playing one whole game between hand-ins, under limits. Every bot starts afresh, and is gone at the end."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from gamecore.errors import CroupierError
from gamecore.kit.spec import GameSpec
from gamecore.referee.game import Terms

from .faults import ArenaFault, Fault
from .launch import Child, Start, launch_plainly
from .limits import MAX_OPEN_FILES, MAX_THREADS, Limits
from .players import Player, player_for
from .programs import read_folder
from .whole_game import Conduct, Contestant, WholeGame, play_whole_game

Launcher = Callable[[Start, Limits], Child]  # `Sandbox.launch`, or `launch_without_sandbox`.

_LAST_WORDS = 8000  # Characters of output, enough to hold a runtime's report of its crash.


class Entry(NamedTuple):
    name: str
    folder: Path | None  # It holds the bot and nothing else. None for the house bot of that name.


def launch_without_sandbox(start: Start, limits: Limits) -> Child:
    """Only the limits on time and output hold."""
    return launch_plainly(start)


def play_hand_in_game(
    game_id: int,
    entries: Sequence[Entry],
    terms: Terms,
    spec: GameSpec,
    rules: Any,
    seed: str,
    limits: Limits,
    launcher: Launcher,
    time_bank_ms: int = 0,
) -> WholeGame:
    """A bot that is broken, or passes a limit, loses. Raises ArenaFault, and then the game should be played again."""

    def launch(start: Start) -> Child:
        child = launcher(start, limits)
        child.max_output_bytes = 1024 * limits.output_kb
        return child

    def player_of(name: str, folder: Path) -> Player:
        if not folder.is_dir():
            raise ArenaFault(f"The folder of {name}'s bot, {folder}, is missing.")
        try:
            return player_for(read_folder(folder, name), launch)
        except CroupierError as error:
            return _Broken(str(error))

    contestants = [Contestant(name, player_of(name, folder) if folder else None) for name, folder in entries]
    try:
        played = play_whole_game(
            game_id,
            contestants,
            terms,
            spec,
            rules,
            seed,
            game_time_ms=1000 * limits.game_time_s,
            time_bank_ms=time_bank_ms,
        )
    finally:
        for _, player in contestants:
            if player:
                player.stop()
    if launcher is not launch_without_sandbox:
        for conduct in played.conduct:
            name_the_limit(conduct, limits)
    return played


class _Broken(Player):
    """For a folder that holds no bot."""

    def __init__(self, reason: str) -> None:
        self._process = None
        self._reason = reason

    def _fail(self, *_: object, **__: object) -> NoReturn:
        raise Fault("crash", self._reason)

    begin = ask = finish = _fail


def name_the_limit(conduct: Conduct, limits: Limits) -> None:
    """Some limits reach a bot as a refusal from the system, and it crashes in its own language's words."""
    if not conduct.fault or conduct.fault.kind != "crash" or "the limit of" in conduct.fault.reason:
        return
    words = (conduct.fault.reason + conduct.output[-_LAST_WORDS:]).lower()
    for signs, limit in {
        ("memoryerror", "out of memory", "bad_alloc", "memory allocation of", "allocation failed"): (
            f"It has the limit of {limits.memory_mb:,} MB of memory."
        ),
        ("no space left",): f"It has the limit of {limits.scratch_mb:,} MB of scratch files.",
        ("can't start new thread", "failed to create new os thread"): f"It has the limit of {MAX_THREADS} threads.",
        ("too many open files",): f"It has the limit of {MAX_OPEN_FILES} open files.",
        ("read-only file system",): "It can write only in /tmp.",
    }.items():
        if any(sign in words for sign in signs):
            conduct.fault = conduct.fault._replace(reason=f"{conduct.fault.reason.rstrip('.')}. {limit}")
            return
