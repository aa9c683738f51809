"""Random games of every kind, and what the property suite must be told about each game.

A new game needs one `Profile` in `PROFILES`.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from gamecore.catalog import GAMES
from gamecore.games.blackjack import state as blackjack
from gamecore.games.blackjack.state import Blackjack, BlackjackRules
from gamecore.games.four_in_a_row.state import FourInARow, FourInARowRules
from gamecore.games.holdem import hands
from gamecore.games.holdem.rules import HoldemRules
from gamecore.games.holdem.state import Holdem
from gamecore.games.liars_dice import state as liars_dice
from gamecore.games.liars_dice.state import LiarsDice, LiarsDiceRules
from gamecore.kit.cards import FACE_DOWN, PACK
from gamecore.kit.chance import Stream
from gamecore.kit.state import IllegalMove
from gamecore.referee.house import house_move

MOST_STEPS = 2000
SPECTATOR = None
TWIN_SEED = "77" * 32


class Step(NamedTuple):
    """A seat's move, some seats leaving or, with neither, the end of an interlude."""

    seat: int | None = None
    move: tuple | None = None
    leaving: frozenset[int] = frozenset()

    def applied_to(self, state):
        if self.leaving:
            return state.without(self.leaving)
        return state.resume() if self.move is None else state.after(self.seat, self.move)


class Game(NamedTuple):
    seats: int
    steps: list[Step]
    states: list  # The one before each step, and the last.

    def transitions(self):
        return zip(self.states, self.steps, self.states[1:], strict=False)

    def up_to(self, step_count):
        return Game(self.seats, self.steps[:step_count], self.states[: step_count + 1])


class Profile(ABC):
    state_type: type
    rules: tuple  # Both usual and extreme ones.
    field_values: tuple  # For each field of a move, both legal and illegal values.

    @abstractmethod
    def assert_conserved(self, before, step, after): ...

    @abstractmethod
    def twin(self, game, viewer, monkeypatch, luck):
        """Make TWIN_SEED agree with this game only in what the viewer may know, and return the twin's steps."""

    @abstractmethod
    def number_of(self, previous):
        """Of a table's last deal or round."""

    def any_moves(self):
        return [self.state_type.move_type(*values) for values in product(*self.field_values)]

    def play(self, number):
        """A game that depends only on its number, cut short if it outlasts MOST_STEPS."""
        luck, any_moves = Random(number), self.any_moves()
        seats = luck.choice(GAMES[self.state_type.game].seat_counts)
        state = self.state_type.start(self.rules[number % len(self.rules)], luck.randbytes(32).hex(), seats)
        game = Game(seats, [], [state])
        leaving_rate = luck.choice((0, 0, 0.05))
        while state.outcome is None and len(game.steps) < MOST_STEPS:
            step = Step()
            if luck.random() < leaving_rate:
                step = Step(leaving=frozenset(luck.sample(range(seats), luck.choice((1, 1, 2)))))
            elif state.movers:
                seat = luck.choice(sorted(state.movers))
                step = Step(seat, house_move("housebot-practise", state, seat, len(game.steps)))
                # Some moves are legal though no house bot would make them.
                if luck.random() < 0.3:
                    with suppress(IllegalMove):
                        state.check(seat, move := luck.choice(any_moves))
                        step = Step(seat, move)
            state = step.applied_to(state)
            game.steps.append(step)
            game.states.append(state)
        return game


class HoldemProfile(Profile):
    state_type = Holdem
    rules = (
        HoldemRules(),
        HoldemRules(stack=2000, deals=12, betting="standard"),
        HoldemRules(stack=45, deals=30),
        HoldemRules(stack=45, deals=30, betting="standard"),
        HoldemRules(stack=7, deals=1),
    )
    field_values = ((False, True), (None, -1, 0, 1, 10, 20, 35, 1000, 10**12))

    def assert_conserved(self, before, step, after):
        table = after.spectator_view(revealed=False)
        chips = (*table.stacks, *table.bets, table.pot)
        assert min(chips) >= 0
        assert sum(chips) == 2 * after.rules.stack

    def twin(self, game, viewer, monkeypatch, luck):
        rounds = {}
        for state in game.states:
            if state.previous:
                rounds[state.previous.number] = state.previous.round
            rounds[state.deal_number] = state.round
        real, deals = hands.deal_cards, {}
        for number in range(1, max(rounds) + 1):
            (first, second), board = real(game.states[0].seed, number)
            reached = rounds[number]
            known = set(board[: (0, 3, 4, 5, 5)[reached]])
            known.update(*(hand for seat, hand in enumerate((first, second)) if seat == viewer or reached == 4))
            others = luck.sample([card for card in PACK if card not in (*first, *second, *board)], 9)
            cards = tuple(card if card in known else others.pop() for card in (*first, *second, *board))
            deals[TWIN_SEED, number] = hands.DealCards((cards[:2], cards[2:4]), cards[4:])
        monkeypatch.setattr(hands, "deal_cards", lambda *deal: deals.get(deal) or real(*deal))
        return game.steps

    def number_of(self, previous):
        return previous.deal_number


class BlackjackProfile(Profile):
    state_type = Blackjack
    rules = (
        BlackjackRules(),
        BlackjackRules(stack=3, packs=8, natural_pays=1.5),
        BlackjackRules(stack=1_000_000, packs=1, natural_pays=1.2),
    )
    field_values = ((None, -1, 0, 1, 3, 1001, 10**12), (None, "", "HIT", "STAND", "DOUBLE", "SPLIT"))

    def assert_conserved(self, before, step, after):
        """The dealer's bank is endless, so a stack changes by its own net and by nothing else."""
        old, new = before.spectator_view(revealed=True), after.spectator_view(revealed=True)
        nets = new.previous.nets if new.deal_number > old.deal_number else (0, 0)
        for seat, hand in enumerate(new.hands):
            view = after.view(seat)
            assert new.stacks[seat] == old.stacks[seat] + nets[seat]
            assert view.player_stack >= 0
            assert view.player_stack + view.player_bet == new.stacks[seat] + hand.net
            assert -hand.bet <= hand.net <= hand.bet * after.rules.natural_pays
            unseen = view.cards_remaining + view.dealer_cards.count(FACE_DOWN)
            assert len(view.all_cards_seen) + unseen == 52 * after.rules.packs

    def twin(self, game, viewer, monkeypatch, luck):
        last, real = game.states[-1], blackjack.shuffled_shoe
        table, shoe = last.spectator_view(revealed=True), list(real(last.seed, last.rules.packs))
        place = len(shoe) - table.cards_remaining
        hand = blackjack.Hand() if viewer is SPECTATOR else table.hands[viewer]
        hidden = list(range(place + hand.cards_used, len(shoe)))
        if hand.bet and not hand.result:
            hidden.append(place + 3)
        for at in hidden:
            shoe[at] = luck.choice([card for card in PACK if card != shoe[at]])
        monkeypatch.setattr(
            blackjack, "shuffled_shoe", lambda seed, packs: tuple(shoe) if seed == TWIN_SEED else real(seed, packs)
        )
        # What the others have done in this deal is secret too, so in the twin they have done nothing yet.
        return [
            step
            for before, step, _ in game.transitions()
            if before.deal_number < last.deal_number or step.leaving or step.seat == viewer
        ]

    def number_of(self, previous):
        return previous.deal_number


class FourInARowProfile(Profile):
    state_type = FourInARow
    rules = (FourInARowRules(),)
    field_values = ((None, -1, 0, 3, 6, 7, 10**12),)

    def assert_conserved(self, before, step, after):
        old, new = before.spectator_view(revealed=False).board, after.spectator_view(revealed=False).board
        changes = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
        assert changes == ([] if step.leaving else [("e", "cm"[step.seat])])

    def twin(self, game, viewer, monkeypatch, luck):
        return game.steps  # Only the seed is secret.

    def number_of(self, previous):
        raise AssertionError("Four in a Row has no deals or rounds")


class LiarsDiceProfile(Profile):
    state_type = LiarsDice
    rules = (LiarsDiceRules(), LiarsDiceRules(1, ones_wild=True), LiarsDiceRules(2), LiarsDiceRules(6, ones_wild=True))
    field_values = ((None, -1, 0, 1, 3, 10, 37), (None, 0, 1, 6, 7), (False, True))

    def assert_conserved(self, before, step, after):
        old, new = before.spectator_view(revealed=True), after.spectator_view(revealed=True)
        assert tuple(map(len, new.dice)) == new.dice_counts
        lost = {seat: held - new.dice_counts[seat] for seat, held in enumerate(old.dice_counts)}
        if step.leaving:
            assert lost == {seat: held * (seat in step.leaving) for seat, held in enumerate(old.dice_counts)}
        else:
            assert [dice for dice in lost.values() if dice] == ([1] if step.move.challenge else [])

    def twin(self, game, viewer, monkeypatch, luck):
        challenged = {
            before.round.number for before, step, _ in game.transitions() if step.move and step.move.challenge
        }

        def stream(seed, label):
            _, number, seat = label.split("/")
            return Stream(game.states[0].seed if int(number) in challenged or int(seat) == viewer else seed, label)

        monkeypatch.setattr(liars_dice, "Stream", stream)
        return game.steps

    def number_of(self, previous):
        return previous.round_number


PROFILES = {
    profile.state_type.game: profile
    for profile in (HoldemProfile(), BlackjackProfile(), FourInARowProfile(), LiarsDiceProfile())
}
