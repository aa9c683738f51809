"""Runs one seat's bot for one game. It has no network, and its role allows it nothing."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from gamecore.runner.remote.runner import Runner


@cache
def _runner() -> Runner:
    return Runner(Path(gettempdir()))


def handler(event: Mapping[str, Any], context: object = None, runner: Runner | None = None) -> dict[str, Any]:
    return (runner or _runner()).answer(event)
