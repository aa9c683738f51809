"""No-limit Texas Hold'em for 2 to 6 seats: equal stacks, fixed blinds, and a fresh pack each deal."""

from gamecore.kit.spec import GameSpec

SPEC = GameSpec(
    name="holdem",
    title="Texas Hold'em",
    type_id=3,
    package=__name__,
    free_style=20,
    seat_counts=range(2, 7),
    table_type_id=103,
    match_games=40,
    demo_rules={"stack": 500, "deals": 3, "betting": "standard"},
)
