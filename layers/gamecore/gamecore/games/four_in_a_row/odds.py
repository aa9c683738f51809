"""Who stands better, by playing the position out many times."""

from random import Random

from gamecore.kit.odds import Odds

from .cells import COLUMN_CELLS, cells_of, playable_cells, threats_of
from .state import TOKENS, FourInARowRules, FourInARowSpectatorView

_PLAYOUTS = 200


def odds(view: FourInARowSpectatorView, rules: FourInARowRules) -> Odds | None:
    """A draw counts as half."""
    if view.winning_line:
        return None
    held, luck = [cells_of(view.board, token) for token in TOKENS], Random(0)
    mover = (held[0] | held[1]).bit_count() % 2
    share = sum(_play_out(held[mover], held[1 - mover], luck) for _ in range(_PLAYOUTS)) / _PLAYOUTS
    return Odds("Chance to win, if two novices played on", (1 - share, share) if mover else (share, 1 - share))


def _play_out(mine: int, theirs: int, luck: Random) -> float:
    """The mover's points. A novice sees a line of four one move ahead, and otherwise plays anywhere."""
    points, my_threats = 1, threats_of(mine, theirs)
    while playable := playable_cells(mine | theirs):
        if my_threats & playable:
            return points
        their_threats = threats_of(theirs, mine)
        choices = their_threats & playable or playable & ~(their_threats >> 1) or playable
        cell = luck.choice([choices & column for column in COLUMN_CELLS if choices & column])
        mine, theirs, my_threats, points = theirs, mine | cell, their_threats & ~cell, 1 - points
    return 0.5
