"""What one item's own fields are enough for."""

from typing import Any

Fields = dict[str, Any]


def from_format_1(kind: str, fields: Fields) -> Fields:
    """A result was one winner, or none. `kind` is the name of the stored class."""
    if kind in ("Game", "Listing") and "ending" in fields:
        winner, reason, at = fields["ending"]
        seats = range(len(fields.get("seats") or fields["players"]))
        fields["ending"] = [[1 if winner in (None, seat) else 2 for seat in seats], reason, at]
    if kind == "Game":
        fields["state"][1].pop("outcome", None)  # `games` gets it from a replay.
    return fields
