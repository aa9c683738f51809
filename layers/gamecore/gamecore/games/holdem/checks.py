"""What `croupier check-game` must be told about Hold'em."""

from gamecore.kit.conformance import Action, Checks, Viewer

from .hands import first_dealt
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
        """A deal draws each seat's hand and then the board. A hand that is folded is never shown."""
        number = int(label.removeprefix("holdem/"))
        if number == state.deal_number:
            reached, folded = state.round, state.folded
        elif state.previous and number == state.previous.number:
            reached, folded = state.previous.round, state.previous.folded
        else:
            return []
        count = len(state.stacks)
        seats = [seat for seat in range(count) if seat == viewer or (reached == _SHOWDOWN and seat not in folded)]
        shown = [2 * ((seat - first_dealt(number, count)) % count) + card for seat in seats for card in (0, 1)]
        return [*shown, *range(2 * count, 2 * count + _BOARD_CARDS[reached])]

    def assert_conserved(self, before: Holdem, action: Action, after: Holdem) -> None:
        table = after.spectator_view(revealed=False)
        chips = (*table.stacks, *table.bets, table.pot)
        assert min(chips) >= 0
        assert sum(chips) == len(table.stacks) * after.rules.stack
        assert sum(table.bankrolls or ()) == 0
        assert not after.outcome or abs(sum(after.outcome.payoffs)) < 1e-6
        if (deal := table.previous) is not None:
            assert all(net <= 0 for net, folded in zip(deal.nets, deal.folded, strict=True) if folded)

    def number_of(self, previous: SpectatorDeal) -> int:
        return previous.deal_number


CHECKS = HoldemChecks()
