"""What `croupier check-game` must be told about Four in a Row, in which only the seed is secret."""

from gamecore.kit.conformance import Action, Checks

from .state import EMPTY, TOKENS, FourInARow


class FourInARowChecks(Checks):
    field_values = ((None, -1, 0, 3, 6, 7, 10**12),)

    def assert_conserved(self, before: FourInARow, action: Action, after: FourInARow) -> None:
        old, new = before.spectator_view(revealed=False).board, after.spectator_view(revealed=False).board
        changes = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
        assert changes == ([] if action.leaving else [(EMPTY, TOKENS[action.seat])])


CHECKS = FourInARowChecks()
