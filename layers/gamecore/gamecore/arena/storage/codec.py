"""Stored values as bytes: one byte that names the format, then deflated JSON."""

import zlib
from typing import TypeVar

from pydantic_core import from_json, to_json

from gamecore.arena.migrations.fields import from_format_1
from gamecore.kit.validation import adapter

FORMAT = 2
_RAW_DEFLATE = -12  # No header, and a 4 KB window: items are small, and a larger one takes longer to set up.

T = TypeVar("T")


class NewerFormat(Exception):
    pass


def encode(value: object) -> bytes:
    # Defaults are left out, so a stored field's default can never change.
    text = adapter(type(value)).dump_json(value, exclude_defaults=True)
    deflater = zlib.compressobj(wbits=_RAW_DEFLATE, memLevel=4)
    return bytes([FORMAT]) + deflater.compress(text) + deflater.flush()


def is_older(data: bytes) -> bool:
    return data[0] < FORMAT


def decode(kind: type[T], data: bytes) -> T:
    """An older game or tournament is not whole until `migrations.values` has had it, so it must not be written back."""
    if data[0] > FORMAT:
        raise NewerFormat(f"This data has format {data[0]}, and this version of Croupier reads format {FORMAT}.")
    text = zlib.decompress(data[1:], _RAW_DEFLATE)
    if data[0] == 1:
        text = to_json(from_format_1(kind.__name__, from_json(text)))
    value: T = adapter(kind).validate_json(text)
    return value
