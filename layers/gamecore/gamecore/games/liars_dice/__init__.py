"""Liar's Dice. state.py has the variant and its options."""

from gamecore.kit.spec import GameSpec

SPEC = GameSpec(
    name="liars_dice",
    title="Liar's Dice",
    type_id=102,
    package=__name__,
    free_style=50,
    seat_counts=range(2, 7),
    table_type_id=104,
    match_games=200,
    demo_rules={"dice_per_player": 3},
)
