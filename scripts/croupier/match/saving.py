"""The folder that `--save` fills."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gamecore.errors import CroupierError

from .entrants import SIDES
from .results import PlayedGame


def record_path(folder: Path, game_id: int) -> Path:
    return folder / f"game-{game_id}.json"


def prepare(folder: Path) -> None:
    if any(folder.glob("game-*.json")):
        raise CroupierError(f"{folder} already holds saved games. Delete them, or give --save another folder.")
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)


def save(folder: Path, played: PlayedGame) -> None:
    path = record_path(folder, played.result.game_id)
    with _explained(folder):
        path.write_text(f"{played.record}\n", encoding="utf-8")
        for side, output in zip(SIDES, played.outputs, strict=True):
            if output:
                path.with_suffix(f".{side}.log").write_text(output, encoding="utf-8")


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CroupierError(f"Can't save games in {folder}: {error.strerror}. Give --save another folder.") from None
