"""What the commands of `croupier admin` share. Importing it is quick."""

from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

if TYPE_CHECKING:
    from gamecore.arena.arena import Arena

RosterOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A CSV or .xlsx file with a column headed Team.")
]
ColumnOption = Annotated[
    str | None, typer.Option(metavar="HEADING", help="The roster's column of team names, if it has another heading.")
]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV instead of a table.")]


class Ranking(StrEnum):
    points = "points"
    chips = "chips"


RankByOption = Annotated[
    Ranking, typer.Option(case_sensitive=False, help="Rank by the games won or, in a game with chips, by those.")
]


class OptionsAnywhere(TyperGroup):
    """A group whose own options, which all take a value, may also come after its command."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        names = {name for parameter in self.params for name in parameter.opts}
        own: list[str] = []
        others: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                others += [word, *words]
            elif word.partition("=")[0] not in names:
                others.append(word)
            elif "=" in word:
                own.append(word)
            elif (value := next(words, None)) is not None:
                own += [word, value]
            else:
                return super().parse_args(ctx, [word])  # It says that the value is missing.
        return super().parse_args(ctx, own + others)


def arena_of(context: typer.Context) -> "AbstractContextManager[Arena]":
    opened: AbstractContextManager[Arena] = context.obj.open()
    return opened
