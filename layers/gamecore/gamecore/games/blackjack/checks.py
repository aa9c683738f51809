"""What `croupier check-game` must be told about Duplicate Blackjack."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any
from unittest.mock import patch

from gamecore.kit.cards import FACE_DOWN, PACK
from gamecore.kit.conformance import SPECTATOR, Action, Checks, Playout, Viewer

from . import state as blackjack
from .state import Blackjack, BlackjackRules, Hand


class BlackjackChecks(Checks):
    rules = (
        BlackjackRules(stack=3, packs=8, natural_pays=1.5),
        BlackjackRules(stack=1_000_000, packs=1, natural_pays=1.2),
    )
    field_values = ((None, -1, 0, 1, 3, 1001, 10**12), (None, "", "HIT", "STAND", "DOUBLE", "SPLIT"))

    def assert_conserved(self, before: Blackjack, action: Action, after: Blackjack) -> None:
        """The dealer's bank is endless, so a stack changes by its own net and by nothing else."""
        old, new = before.spectator_view(revealed=True), after.spectator_view(revealed=True)
        nets = new.previous.nets if new.previous and new.deal_number > old.deal_number else (0, 0)
        for seat, hand in enumerate(new.hands):
            view = after.view(seat)
            assert new.stacks[seat] == old.stacks[seat] + nets[seat]
            assert view.player_stack >= 0
            assert view.player_stack + view.player_bet == new.stacks[seat] + hand.net
            assert -hand.bet <= hand.net <= hand.bet * after.rules.natural_pays
            unseen = view.cards_remaining + view.dealer_cards.count(FACE_DOWN)
            assert len(view.all_cards_seen) + unseen == 52 * after.rules.packs

    @contextmanager
    def twin(self, game: Playout, viewer: Viewer, seed: str, luck: Random) -> Iterator[Playout]:
        last, real = game.last, blackjack.shuffled_shoe
        table, shoe = last.spectator_view(revealed=True), list(real(last.seed, last.rules.packs))
        place = len(shoe) - table.cards_remaining
        hand = Hand() if viewer is SPECTATOR else table.hands[viewer]
        hidden = list(range(place + hand.cards_used, len(shoe)))
        if hand.bet and not hand.result:
            hidden.append(place + 3)
        for at in hidden:
            shoe[at] = luck.choice([card for card in PACK if card != shoe[at]])
        # What the others have done in this deal is secret too, so in the twin they have done nothing yet.
        actions = [
            action
            for before, action, _ in game.transitions()
            if before.deal_number < last.deal_number or action.leaving or action.seat == viewer
        ]
        with patch.object(blackjack, "shuffled_shoe", lambda of, packs: tuple(shoe) if of == seed else real(of, packs)):
            yield game.again(seed, actions)

    def number_of(self, previous: Any) -> int:
        return int(previous.deal_number)


CHECKS = BlackjackChecks()
