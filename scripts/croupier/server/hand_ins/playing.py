"""Playing one of the arena's orders on this machine."""

import errno
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gamecore.arena.hand_ins.backend import Files
from gamecore.arena.hand_ins.jobs import Order
from gamecore.arena.refusals import BadHandIn
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.runner.archives import UnzipLimits, unzip
from gamecore.runner.faults import ArenaFault
from gamecore.runner.forms import MOST_BYTES, MOST_FILES
from gamecore.runner.hand_in_game import Entry, Launcher, launch_without_sandbox, play_hand_in_game
from gamecore.runner.programs import CommandProgram, read_folder
from gamecore.runner.whole_game import WholeGame

_ZIPS_OWN_FAULTS = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EILSEQ, errno.EINVAL)


def play(files: Files, scratch: Path, launcher: Launcher, order: Order) -> WholeGame:
    """A tournament's bots stay unpacked in `scratch`, which processes may share. Raises BadHandIn or ArenaFault."""
    # Outside the sandbox, a bot can write in its folder.
    is_reused = order.terms.tournament_id is not None and launcher is not launch_without_sandbox
    with TemporaryDirectory(dir=scratch) as own:

        def folder_of(seat: int, sha256: str) -> Path:
            fresh, shared = Path(own, str(seat)), scratch / sha256
            if not (is_reused and shared.exists()):
                _unpack(files, sha256, fresh)
                if order.terms.tournament_id is None:
                    _require_bot(fresh, order.game)
                if is_reused:
                    with suppress(OSError):  # Another process got there first.
                        fresh.rename(shared)
            return shared if is_reused else fresh

        entries = [
            Entry(name, folder_of(seat, sha256) if sha256 else None) for seat, (name, sha256) in enumerate(order.sides)
        ]
        return play_hand_in_game(
            order.game_id,
            entries,
            order.terms,
            GAMES[order.game],
            order.rules,
            order.seed,
            order.limits,
            launcher,
            time_bank_ms=order.time_bank_ms,
        )


def _unpack(files: Files, sha256: str, into: Path) -> None:
    with files.open(sha256) as archive:
        try:
            # The host's limits were held as it was handed in, and may be lower by now.
            unzip(archive, into, UnzipLimits(MOST_BYTES, MOST_FILES), "The zip")
        except CroupierError as error:
            cause = error.__context__
            is_ours = isinstance(cause, OSError) and cause.errno not in _ZIPS_OWN_FAULTS
            raise (ArenaFault if is_ours else BadHandIn)(str(error)) from None


def _require_bot(folder: Path, game: str) -> None:
    """A Python bot names its game only once it runs."""
    try:
        program = read_folder(folder, "The zip")
    except CroupierError as error:
        raise BadHandIn(str(error)) from None
    if isinstance(program, CommandProgram) and program.game != game:
        raise BadHandIn(f"It plays {program.game}, and was handed in for {game}.")
