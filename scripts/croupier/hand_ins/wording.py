"""What a team is told of its hand-ins."""

from collections.abc import Iterator, Sequence

from croupier.text import counted, printable
from gamecore.runner.programs import BOT_FILE

from .packing import Packed

HASH_SHOWN = 12
_NAMES_SHOWN = 12


def size_in_words(size: int) -> str:
    return f"{size / 2**20:,.1f} MB" if size >= 2**20 else f"{-(-size // 1024):,} KB"


def packing_lines(packed: Packed, size: int) -> Iterator[str]:
    if packed.is_one_file:
        yield f"Packed {packed.program.shown} alone ({size_in_words(size)})."
        yield f"If it needs other files, name it {BOT_FILE} and hand in its folder."
        return
    yield f"Packed {counted(len(packed.files), 'file')} ({size_in_words(size)}): {_some_of(packed.files)}"
    if packed.left_out:
        yield f"Left out: {_some_of(packed.left_out)}"


def output_lines(output: str) -> Iterator[str]:
    """Safe for a terminal."""
    for line in output.replace("\r\n", "\n").removesuffix("\n").split("\n") if output else ():
        yield "\t".join(map(printable, line.split("\t")))


def _some_of(names: Sequence[str]) -> str:
    shown = sorted(names, key=lambda name: name.count("/"))[:_NAMES_SHOWN]
    return ", ".join(shown) + (f" and {len(names) - len(shown):,} more" if len(names) > len(shown) else "")
