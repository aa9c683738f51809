"""What `croupier check-game` must be told about Hold'em."""

from gamecore.kit.conformance import Action, Checks, Viewer

from .hands import dealer_of
from .rules import HoldemRules
from .state import Holdem
from .views import SpectatorDeal

_SHOWDOWN = 4
_BOARD_CARDS = (0, 3, 4, 5, 5)  # By round.


class HoldemChecks(Checks):
    rules = (
        HoldemRules(stack=2000, deals=12, betting="standard"),
        HoldemRules(stack=45, deals=30),
        HoldemRules(stack=45, deals=30, betting="standard"),
        HoldemRules(stack=7, deals=1),
        HoldemRules(stack=100, deals=8, betting="standard", reset_stacks=True),
    )
    field_values = ((False, True), (None, -1, 0, 1, 10, 20, 35, 1000, 10**12))

    def may_know(self, state: Holdem, viewer: Viewer, label: str) -> list[int]:
        """A deal draws the dealer's hand, the other hand and then the board."""
        number = int(label.removeprefix("holdem/"))
        if number == state.deal_number:
            reached = state.round
        elif state.previous and number == state.previous.number:
            reached = state.previous.round
        else:
            return []
        hands = {dealer_of(number): (0, 1), 1 - dealer_of(number): (2, 3)}
        shown = [place for seat, hand in hands.items() if seat == viewer or reached == _SHOWDOWN for place in hand]
        return [*shown, *range(4, 4 + _BOARD_CARDS[reached])]

    def assert_conserved(self, before: Holdem, action: Action, after: Holdem) -> None:
        table = after.spectator_view(revealed=False)
        chips = (*table.stacks, *table.bets, table.pot)
        assert min(chips) >= 0
        assert sum(chips) == 2 * after.rules.stack
        assert sum(table.bankrolls or ()) == 0

    def number_of(self, previous: SpectatorDeal) -> int:
        return previous.deal_number


CHECKS = HoldemChecks()
