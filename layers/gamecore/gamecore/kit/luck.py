"""The generator that a bot passes as `rng`."""

import random
from random import Random
from typing import cast


def luck_from(rng: Random | None) -> Random:
    """Without one, the `random` module's own, which a match seeds so that its games replay."""
    if rng is None:
        return cast(Random, random)
    if not hasattr(rng, "getrandbits"):
        raise TypeError(f"rng must be a random.Random or None, not {type(rng).__name__}.")
    return rng
