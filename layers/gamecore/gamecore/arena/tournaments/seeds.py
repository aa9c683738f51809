"""How a tournament of hand-ins makes each game's seed. docs/bots/records.md specifies it."""

from collections.abc import Sequence

from gamecore.kit.chance import block


def seed_place(teams: Sequence[int], number: int) -> tuple[str, int]:
    """A label and a block. A pairing's games share one, two by two, in which its teams swap seats.

    At larger tables, a table's rotations share one.
    """
    if len(teams) > 2:
        return "tables", 1 + number // len(teams)
    return "/".join(["teams", *map(str, sorted(teams))]), number // len(teams)


def game_seed(master_seed: str, teams: Sequence[int], number: int) -> str:
    return block(master_seed, *seed_place(teams, number)).hex()
