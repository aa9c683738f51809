"""How a tournament of hand-ins makes each game's seed. docs/bots/fairness.md specifies it."""

from collections.abc import Sequence

from gamecore.kit.chance import block


def game_seed(master_seed: str, teams: Sequence[int], number: int) -> str:
    """A pairing's games share a seed, two by two, in which its teams swap seats."""
    return block(master_seed, "/".join(["teams", *map(str, sorted(teams))]), number // len(teams)).hex()
