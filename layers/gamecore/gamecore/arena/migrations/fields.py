"""What one item's own fields are enough for."""

from dataclasses import asdict
from typing import Any

from gamecore.catalog import GAMES


def from_format_1(kind: str, fields: Any) -> Any:
    """A result was one winner, or none. `kind` is the name of the stored class."""
    if not isinstance(fields, dict):
        return fields
    if kind in ("Game", "Listing") and "ending" in fields:
        winner, reason, at = fields["ending"]
        seats = range(len(fields.get("seats") or fields["players"]))
        fields["ending"] = [[1 if winner in (None, seat) else 2 for seat in seats], reason, at]
    if kind == "Game":
        fields["state"][1].pop("outcome", None)  # `games` gets it from a replay.
    if style := fields if kind == "Style" else fields.get("style"):
        # With the rules that have been added since, or its offers would never meet newer ones.
        style["rules"] = asdict(GAMES[style["game"]].rules_of(style["rules"]))
    return fields
