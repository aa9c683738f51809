"""Four in a Row. state.py has the variant and its options."""

from gamecore.kit.spec import GameSpec

SPEC = GameSpec(
    name="four_in_a_row",
    title="Four in a Row",
    type_id=101,
    package=__name__,
    free_style=40,
    has_chance=False,
    match_games=40,
)
