"""What the page takes from each game's package: page.js with the files that it imports, and page.css."""

import json
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from gamecore.kit.spec import GameSpec

from .bundle import bundle_as_function

_ENTRY = "page.js"
_KEYFRAMES = re.compile(r"@keyframes\s+[\w-]+\s*\{(?:[^{}]*\{[^{}]*\})*\s*\}")


def list_module(specs: Iterable[GameSpec]) -> str:
    games = [{"id": spec.name, "title": spec.title, "hasModule": _read(spec, _ENTRY) is not None} for spec in specs]
    return f"export const INSTALLED = {json.dumps(games)};"


def script_of(spec: GameSpec) -> str | None:
    """It only leaves a function for games/index.js to call."""
    if _read(spec, _ENTRY) is None:
        return None
    function = bundle_as_function(_ENTRY, lambda name: _read(spec, name) if name.endswith(".js") else None)
    return (
        f'"use strict";\n(self.croupierGames ??= new Map()).set({json.dumps(spec.name)}, {function});\n'
        f"//# sourceURL={spec.name}/{_ENTRY}\n"  # The console then names the game whose script failed.
    )


def styles_of(spec: GameSpec) -> str | None:
    """Nested, so that they reach only the game's own table and pictures. Keyframes can't be."""
    sheet = _read(spec, "page.css")
    if sheet is None:
        return None
    return "\n".join(
        [*_KEYFRAMES.findall(sheet), f':where([data-game="{spec.name}"]) {{', _KEYFRAMES.sub("", sheet), "}"]
    )


def _read(spec: GameSpec, name: str) -> str | None:
    """None unless it is a file within the package."""
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts:
        return None
    try:
        return spec.file(name).read_text(encoding="utf-8-sig", errors="replace")
    except (OSError, ValueError):
        return None
