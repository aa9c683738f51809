"""Records from JSON, and from saved files."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from croupier.text import printable
from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from gamecore.kit.validation import first_fault
from gamecore.referee.record import Record, record_model

MAX_FILE_MB = 500
_NOT_SPACE = re.compile(r"\S")


def parse_record(fields: object, origin: str) -> Record:
    """`origin` says where it came from, for the message."""
    if not isinstance(fields, dict) or "GameId" not in fields or not isinstance(game := fields.get("Game"), str):
        raise CroupierError(f"{origin} is not a game's record. Save one with `croupier export`.")
    if game not in GAMES:
        raise CroupierError(f"{origin} is a record of {game[:40]!r}, a game that is not installed here.")
    try:
        return record_model(game, ended=fields.get("Status") != "RUNNING").model_validate(fields)
    except ValidationError as error:
        raise CroupierError(f"{origin} is a damaged record. {printable(str(first_fault(error)))}.") from None


def read_records(path: Path) -> Iterator[Record]:
    """One record or many: on a line each, indented, or in an array."""
    text, decoder = _read_text(path), json.JSONDecoder()
    line, counted_to, end, found = 1, 0, 0, False
    while start := _NOT_SPACE.search(text, end):
        line, counted_to = line + text.count("\n", counted_to, start.start()), start.start()
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise CroupierError(f"{path} is not valid JSON: {error}.") from None
        for fields in value if isinstance(value, list) else [value]:
            found = True
            yield parse_record(fields, str(path) if line == 1 else f"{path}, line {line},")
    if not found:
        raise CroupierError(f"{path} is empty. Save a record with `croupier export`.")


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_MB * 1_000_000:
            raise CroupierError(f"{path} is over {MAX_FILE_MB} MB. Split it between lines.")
        content = path.read_bytes()
        return content.decode(json.detect_encoding(content))
    except FileNotFoundError:
        raise CroupierError(f"There is no file {path}. Give a saved record, a record's URL or a game's id.") from None
    except OSError as error:
        raise CroupierError(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CroupierError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
