"""`croupier admin hand-ins`."""

from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gamecore.errors import CroupierError

from .options import arena_of
from .output import print_rows, say

if TYPE_CHECKING:
    from gamecore.arena.hand_ins.policy import Policy

app = typer.Typer()

MOST_GAME_TIME_S = 3600


class Senders(StrEnum):
    invited = "invited"
    anyone = "anyone"
    nobody = "nobody"


def _whole(least: int, most: int, meaning: str) -> Any:
    return typer.Option(min=least, max=most, metavar="N", help=meaning)


@app.command()
def hand_ins(
    context: typer.Context,
    senders: Annotated[Senders | None, typer.Option("--from", case_sensitive=False, help="Who may hand in.")] = None,
    zip_mb: Annotated[int | None, _whole(1, 250, "The size of a zip.")] = None,
    unpacked_mb: Annotated[int | None, _whole(1, 2000, "Its size once unpacked.")] = None,
    files: Annotated[int | None, _whole(1, 50_000, "Its files and folders.")] = None,
    versions_per_day: Annotated[int | None, _whole(1, 1000, "A team's versions in any 24 hours.")] = None,
    memory_mb: Annotated[int | None, _whole(64, 8192, "A bot's memory.")] = None,
    scratch_mb: Annotated[int | None, _whole(1, 2048, "What it may write in /tmp in a game.")] = None,
    output_kb: Annotated[int | None, _whole(1, 2048, "What it may print in a game.")] = None,
    game_time: Annotated[
        str | None, typer.Option(metavar="LENGTH", help="All of its moves in a game, like 5m.")
    ] = None,
) -> None:
    """Show or change who may hand in, and the limits. A tournament keeps the limits that it started with."""
    from .times import parse_duration

    game_time_s = None if game_time is None else (parse_duration(game_time) or 0) // 1000
    if game_time_s is not None and not 1 <= game_time_s <= MOST_GAME_TIME_S:
        raise CroupierError(f"--game-time takes a length from 1s to 1h, with its unit, not {game_time!r}.")
    own = _given(
        senders=senders and senders.value,
        zip_mb=zip_mb,
        unpacked_mb=unpacked_mb,
        files=files,
        versions_per_day=versions_per_day,
    )
    limits = _given(memory_mb=memory_mb, scratch_mb=scratch_mb, output_kb=output_kb, game_time_s=game_time_s)
    with arena_of(context) as arena:
        if own or limits:
            arena.versions.change_policy(lambda old: replace(old, **own, limits=replace(old.limits, **limits)))
        _print_policy(arena.versions.policy)
        say(f"Versions that wait for their check: {len(arena.jobs.checks()):,}")


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _print_policy(policy: "Policy") -> None:
    from .times import duration_in_words

    limits = policy.limits
    values = {
        "--from": policy.senders,
        "--zip-mb": policy.zip_mb,
        "--unpacked-mb": policy.unpacked_mb,
        "--files": policy.files,
        "--versions-per-day": policy.versions_per_day,
        "--memory-mb": limits.memory_mb,
        "--scratch-mb": limits.scratch_mb,
        "--output-kb": limits.output_kb,
        "--game-time": duration_in_words(1000 * limits.game_time_s),
    }
    print_rows(("Setting", "Value"), [(flag, str(value)) for flag, value in values.items()])
