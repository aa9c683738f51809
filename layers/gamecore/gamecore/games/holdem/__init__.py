"""Heads-up no-limit Texas Hold'em: equal stacks, fixed blinds, a fresh pack each deal, and seat 0 deals first."""

from gamecore.kit.spec import GameSpec

SPEC = GameSpec(
    name="holdem",
    title="Texas Hold'em",
    type_id=3,
    package=__name__,
    free_style=20,
    match_games=40,
    demo_rules={"stack": 500, "deals": 3, "betting": "standard"},
)
