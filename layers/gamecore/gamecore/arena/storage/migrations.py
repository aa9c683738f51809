"""Bringing a value of an older format up to date, as it is read. Nothing else knows those formats."""

from typing import Any

Fields = dict[str, Any]


def from_format_1(kind: str, fields: Fields) -> Fields:
    """A result was one winner, or none. `kind` is the name of the stored class."""
    if kind in ("Game", "Listing") and "ending" in fields:
        winner, reason, at = fields["ending"]
        fields["ending"] = [_ranks(winner, len(fields.get("seats") or fields["players"])), reason, at]
    if kind == "Game" and "outcome" in (state := fields["state"][1]):
        ranks = _ranks(state["outcome"]["winner"], 2)
        payoffs = [ranks[1] - ranks[0], ranks[0] - ranks[1]]
        if "stacks" in state:
            opening = state["rules"].get("stack", 1000)
            has_forfeit = fields["ending"][1] != "finished"
            payoffs = [opening * payoffs[seat] if has_forfeit else state["stacks"][seat] - opening for seat in (0, 1)]
        state["outcome"] = {"ranks": ranks, "payoffs": payoffs}
    return fields


def _ranks(winner: int | None, seats: int) -> list[int]:
    return [1 if winner in (None, seat) else 2 for seat in range(seats)]
