"""Duplicate Blackjack. state.py has the variant and its options."""

from gamecore.kit.spec import GameSpec

SPEC = GameSpec(
    name="blackjack",
    title="Duplicate Blackjack",
    type_id=6,
    package=__name__,
    free_style=30,
    demo_rules={"stack": 500, "packs": 1},
)
