"""Reading a TOML file of styles."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .names import name_among
from .rules import checked_rules, refuse_booleans
from .state import AnyState
from .style import MAX_ID, Style
from .validation import first_fault

MAX_FILE_BYTES = 100_000
MAX_STYLES = 100  # One commit.
_WORD_PROCESSOR_CHARACTERS = "\u2018\u2019\u201c\u201d\u00a0"


class BadStyles(Exception):
    """The message is one line that names the style and the fault."""


class _Game(Protocol):
    @property
    def state_type(self) -> type[AnyState]: ...

    def require_seats(self, rules: Any, seats: int) -> None: ...


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    id: int = Field(ge=0, le=MAX_ID)
    game: str
    name: str | None = Field(None, max_length=60)
    seats: int = 2
    stake: int = Field(0, ge=0, le=1_000_000_000)
    prize: int | None = Field(None, ge=0)
    move_time_ms: int = Field(10_000, ge=100, le=3_600_000)
    rules: dict[str, Any] = {}


def read_entries(content: bytes) -> list[dict[str, Any]]:
    if len(content) > MAX_FILE_BYTES:
        raise BadStyles(f"a styles file may have at most {MAX_FILE_BYTES:,} bytes")
    try:
        text = content.decode("utf-8-sig")
        document = tomllib.loads(text)
    except UnicodeDecodeError:
        raise BadStyles("the file is not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        pasted = any(character in text for character in _WORD_PROCESSOR_CHARACTERS)
        hint = "; the file has curly quotes or non-breaking spaces, and TOML needs plain ones" if pasted else ""
        raise BadStyles(f"not valid TOML: {error}{hint}") from None
    entries = document.pop("style", None)
    if document:
        raise BadStyles(f"unknown key {next(iter(document))!r}; each style starts with a [[style]] line")
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise BadStyles("no styles found; each starts with a [[style]] line, in double brackets")
    if len(entries) > MAX_STYLES:
        raise BadStyles(f"a styles file may have at most {MAX_STYLES} styles")
    return entries


def parse_styles(content: bytes, games: Mapping[str, _Game]) -> list[Style]:
    styles: dict[int, Style] = {}
    for position, entry in enumerate(read_entries(content), start=1):
        try:
            style = _style(entry, games)
        except ValueError as error:
            which = f"style {entry['id']!r}" if "id" in entry else f"[[style]] number {position}"
            raise BadStyles(f"{which}: {_reason(error)}") from None
        if style.id in styles:
            raise BadStyles(f"style {style.id} is there twice")
        styles[style.id] = style
    return list(styles.values())


def _style(written: dict[str, Any], games: Mapping[str, _Game]) -> Style:
    game = name_among(str(written.get("game")), games)
    known = fields(games[game].state_type.rules_type) if game else ()
    if misplaced := written.keys() & {rule.name for rule in known} - _Entry.model_fields.keys():
        raise ValueError(f"{min(misplaced)} is a rule, so write it as rules = {{ {min(misplaced)} = ... }}")
    refuse_booleans(written, allowed=set())
    entry = _Entry.model_validate(written)
    if game is None:
        raise ValueError(f"game must be one of {', '.join(games)}, not {entry.game!r}")
    rules = checked_rules(game, games[game].state_type.rules_type, entry.rules)
    games[game].require_seats(rules, entry.seats)
    stakes = entry.seats * entry.stake
    prize = stakes if entry.prize is None else entry.prize
    if prize > stakes:
        raise ValueError(f"the prize ({prize}) may be at most all {entry.seats} stakes together ({stakes})")
    name = " ".join((entry.name or "").split()) or f"Style {entry.id}"
    if not name.isprintable():
        raise ValueError("the name has a character that can't be printed")
    return Style(entry.id, game, name, entry.stake, prize, entry.move_time_ms, asdict(rules), entry.seats)


def _reason(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    fault = first_fault(error)
    if fault.kind == "extra_forbidden":
        return f"unknown key {fault.place!r}; a style has {', '.join(_Entry.model_fields)}"
    return str(fault)
