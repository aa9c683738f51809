"""What `croupier check-game` must be told about Liar's Dice."""

from gamecore.kit.conformance import Action, Checks, Viewer

from .state import EndedRound, LiarsDice, LiarsDiceRules


class LiarsDiceChecks(Checks):
    rules = (LiarsDiceRules(1, ones_wild=True), LiarsDiceRules(2), LiarsDiceRules(6, ones_wild=True))
    field_values = ((None, -1, 0, 1, 3, 10, 37), (None, 0, 1, 6, 7), (False, True))

    def may_know(self, state: LiarsDice, viewer: Viewer, label: str) -> bool:
        number, seat = map(int, label.split("/")[1:])
        was_challenged = state.previous is not None and state.previous.number == number and state.previous.challenged
        return was_challenged or (seat == viewer and number <= state.round.number)

    def assert_conserved(self, before: LiarsDice, action: Action, after: LiarsDice) -> None:
        old, new = before.spectator_view(revealed=True), after.spectator_view(revealed=True)
        assert tuple(map(len, new.dice or ())) == new.dice_counts
        lost = {seat: held - new.dice_counts[seat] for seat, held in enumerate(old.dice_counts)}
        if action.leaving:
            assert lost == {seat: held * (seat in action.leaving) for seat, held in enumerate(old.dice_counts)}
        else:
            assert [dice for dice in lost.values() if dice] == ([1] if action.move.challenge else [])

    def number_of(self, previous: EndedRound) -> int:
        return previous.round_number


CHECKS = LiarsDiceChecks()
