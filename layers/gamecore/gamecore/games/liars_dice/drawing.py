"""Liar's Dice, round by round."""

from collections.abc import Iterator, Sequence

from gamecore.kit.drawing import aside, move_line, spaced
from gamecore.kit.replay import Step

from .state import LiarsDice, LiarsDiceMove, matching


def draw_step(before: LiarsDice | None, step: Step, names: Sequence[str]) -> Iterator[str]:
    assert isinstance(step.state, LiarsDice)
    table, ones_wild = step.state.spectator_view(revealed=True), step.state.rules.ones_wild
    if isinstance(step.move, LiarsDiceMove):
        count, face, challenge = step.move
        yield move_line(step, names, "challenges" if challenge else f"bids {count} x {face}'s")
        if challenge and (ended := table.previous) and ended.dice and ended.loser is not None:
            face = ended.bids[-1].bid_die
            found = sum(matching(dice, face, ones_wild) for dice in ended.dice)
            yield aside(f"The dice show {found} x {face}'s: {names[ended.loser]} drops a die")
    if before is None or before.round.number != table.round_number:
        yield f"\nRound {table.round_number}{', ones wild' if ones_wild else ''}"
        yield from (aside(f"{spaced(dice)} {name}") for name, dice in zip(names, table.dice or (), strict=True) if dice)
