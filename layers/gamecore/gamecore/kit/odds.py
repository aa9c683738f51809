"""What a game tells the web page's show, if its package has an odds.py.

That has `odds(view, rules)`, which gives `Odds`, or None where there is nothing to say.
It may have `run_out(view)`: the views to show first, where one move turned several cards, as an all-in does.
Both are given a spectator's view and never the state, so they can give away nothing that the view hides.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Odds(NamedTuple):
    of: str  # A heading, such as "Chance to win the pot".
    by_seat: Sequence[float | None]  # From 0 to 1, or None for a seat that it doesn't apply to.
