"""How a game goes from move to move and from deal to deal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from gamecore.kit.moves import MovesWithAmounts
from gamecore.kit.outcome import Outcome
from gamecore.kit.state import IllegalMove, State

from . import hands, views
from .betting import FOLD, NO_BET, BetSizes, HoldemMove, as_played, bet_sizes
from .hands import dealer_of, hand_rank
from .history import (
    ACTIONS_KEPT,
    PREFLOP,
    RIVER,
    SHOWDOWN,
    Action,
    Chips,
    EndedDeal,
    since_last_move,
)
from .rules import HoldemRules
from .views import HoldemSpectatorView, HoldemView

_MOVERS = {None: frozenset[int](), 0: frozenset({0}), 1: frozenset({1})}


@dataclass(frozen=True, slots=True)
class Holdem(State[HoldemRules, HoldemMove, HoldemView]):
    game: ClassVar[str] = "holdem"
    rules_type: ClassVar[type[HoldemRules]] = HoldemRules
    move_type: ClassVar[type[HoldemMove]] = HoldemMove

    rules: HoldemRules
    seed: str = field(repr=False)
    deal_number: int
    round: int
    stacks: Chips  # Without the chips that are bet or in the pot.
    bets: Chips = (0, 0)  # Of this round.
    pot: int = 0  # From earlier rounds, so half of it came from each seat.
    mover: int | None = None
    actions: tuple[Action, ...] = ()
    previous: EndedDeal | None = None
    outcome: Outcome | None = None
    earlier: tuple[EndedDeal, ...] = ()  # The deals before `previous`, until both seats have moved since they ended.
    bankrolls: Chips | None = None  # What each seat has won in the ended deals. Only where stacks are reset.

    @classmethod
    def start(cls, rules: HoldemRules, seed: str, seats: int = 2) -> Self:
        return cls.deal(rules, seed, 1, (rules.stack, rules.stack), bankrolls=(0, 0) if rules.reset_stacks else None)

    @classmethod
    def deal(
        cls,
        rules: HoldemRules,
        seed: str,
        number: int,
        stacks: Chips,
        previous: EndedDeal | None = None,
        earlier: tuple[EndedDeal, ...] = (),
        bankrolls: Chips | None = None,
    ) -> Self:
        """Post the blinds from these stacks."""
        dealer = dealer_of(number)
        blinds = (rules.small_blind, rules.big_blind) if dealer == 0 else (rules.big_blind, rules.small_blind)
        bets = (min(stacks[0], blinds[0]), min(stacks[1], blinds[1]))
        stacks = (stacks[0] - bets[0], stacks[1] - bets[1])
        # A blind that puts a seat all-in can leave the dealer nothing to decide.
        asked = stacks[dealer] and (stacks[1 - dealer] or bets[dealer] < bets[1 - dealer])
        mover = dealer if asked else None
        state = cls(rules, seed, number, PREFLOP, stacks, bets, 0, mover, (), previous, None, earlier, bankrolls)
        # After a fold that is an interlude, or the showdown would replace the folded deal before anyone saw it.
        if asked or (previous and previous.round != SHOWDOWN):
            return state
        return state._end_deal(min(bets), ())

    @property
    def movers(self) -> frozenset[int]:
        return _MOVERS[self.mover]

    def bet_sizes(self, seat: int) -> BetSizes:
        if seat != self.mover:
            return NO_BET
        return bet_sizes(self.rules, self.bets[1 - seat] - self.bets[seat], self.stacks[seat], self.stacks[1 - seat])

    def legal_moves(self, seat: int) -> Sequence[HoldemMove]:
        if seat != self.mover:
            return ()
        call, min_raise, most = self.bet_sizes(seat)
        raises = range(0) if min_raise is None else range(min_raise, most + 1)
        return MovesWithAmounts((FOLD, HoldemMove(bet_size=call)), HoldemMove, "bet_size", raises)

    def check(self, seat: int, move: HoldemMove) -> HoldemMove:
        if seat != self.mover:
            raise IllegalMove("It is not your move.")
        owed = self.bets[1 - seat] - self.bets[seat]
        return as_played(self.rules, move, owed, self.stacks[seat], self.stacks[1 - seat])

    def after(self, seat: int, move: HoldemMove) -> Self:
        fold, size = self.check(seat, move)
        size = size or 0
        other, round, pot = 1 - seat, self.round, self.pot
        actions = (*self.actions, Action(round, seat, fold, size))[-ACTIONS_KEPT:]
        if fold:
            state = self._end_deal(pot // 2 + self.bets[seat], actions, folder=seat)
            return state.resume() or state

        stacks, bets = _add(self.stacks, seat, -size), _add(self.bets, seat, size)
        all_in = 0 in stacks
        other_has_moved = bool(self.actions) and self.actions[-1].round == round
        if bets[seat] > bets[other] or not (all_in or other_has_moved):
            mover = other
        elif all_in or round == RIVER:
            return self._end_deal(pot // 2 + bets[seat], actions)
        else:
            round, pot, bets, mover = round + 1, pot + sum(bets), (0, 0), 1 - dealer_of(self.deal_number)
        earlier = self.earlier and _still_news(self._ended_deals, actions)[:-1]
        return type(self)(
            self.rules,
            self.seed,
            self.deal_number,
            round,
            stacks,
            bets,
            pot,
            mover,
            actions,
            self.previous,
            None,
            earlier,
            self.bankrolls,
        )

    @property
    def _ended_deals(self) -> tuple[EndedDeal, ...]:
        return (*self.earlier, self.previous) if self.previous else ()

    def _end_deal(self, matched: int, actions: tuple[Action, ...], folder: int | None = None) -> Self:
        """Pay the pot, to which each seat gave `matched` chips. Any more that one of them bet goes back."""
        if folder is None:
            held, board = hands.deal_cards(self.seed, self.deal_number)
            round, winner = SHOWDOWN, _larger(-hand_rank(held[0] + board), -hand_rank(held[1] + board))
        else:
            round, winner = self.round, 1 - folder
        net = 0 if winner is None else matched if winner == 0 else -matched
        starting = (self.stacks[0] + self.bets[0] + self.pot // 2, self.stacks[1] + self.bets[1] + self.pot // 2)
        stacks = (starting[0] + net, starting[1] - net)
        ended = EndedDeal(self.deal_number, round, starting, actions, (net, -net))
        bankrolls = self.bankrolls and (self.bankrolls[0] + net, self.bankrolls[1] - net)
        is_last = self.deal_number == self.rules.deals or (0 in stacks and not self.rules.reset_stacks)
        outcome = Outcome.by_payoff(bankrolls or [stack - self.rules.stack for stack in stacks]) if is_last else None
        earlier = _still_news(self._ended_deals, actions)
        return type(self)(
            self.rules,
            self.seed,
            self.deal_number,
            round,
            stacks,
            (0, 0),
            0,
            None,
            actions,
            ended,
            outcome,
            earlier,
            bankrolls,
        )

    def resume(self) -> Self | None:
        if self.mover is not None or self.outcome is not None:
            return None
        if any(self.bets):  # The blinds are all the betting that this deal has.
            return self._end_deal(min(self.bets), ())
        rules = self.rules
        stacks = (rules.stack, rules.stack) if rules.reset_stacks else self.stacks
        return self.deal(rules, self.seed, self.deal_number + 1, stacks, self.previous, self.earlier, self.bankrolls)

    def without(self, seats: frozenset[int]) -> Self:
        if self.outcome or not seats:
            return self
        # The chips stay where they lie, but the payoff is as if the seat that left had lost all that it could.
        most = self.rules.stack * (self.rules.deals if self.rules.reset_stacks else 1)
        payoffs = [most * ((1 - seat in seats) - (seat in seats)) for seat in (0, 1)]
        return replace(self, mover=None, outcome=Outcome.by_payoff(payoffs))

    def is_lost(self, seat: int) -> bool:
        if self.bankrolls:
            return self.bankrolls[seat] <= -self.rules.stack
        chips = [stack + bet + self.pot // 2 for stack, bet in zip(self.stacks, self.bets, strict=True)]
        return 2 * chips[seat] <= chips[1 - seat]

    def decision(self, seat: int) -> str | None:
        if not self.rules.reset_stacks:
            return None
        turn = sum([action.round == self.round for action in self.actions])
        # Once moves are forgotten, the seat's bet tells its turns apart.
        bet = self.bets[seat] if len(self.actions) == ACTIONS_KEPT else 0
        return f"{self.deal_number}/{self.round}/{turn}/{bet}"

    def view(self, seat: int) -> HoldemView:
        cards = hands.deal_cards(self.seed, self.deal_number)
        board, player_hand, opponent_hand = views.seat_cards(cards, self.round, seat)
        sizes = self.bet_sizes(seat)
        previous, news = None, self._ended_deals
        if last := self.previous:
            previous = self._seen(last, seat)
            news = since_last_move(seat, news, () if last.number == self.deal_number else self.actions)
        return HoldemView(  # By position, which takes a third of the time.
            self.deal_number,
            self.rules.deals,
            self.rules.small_blind,
            self.rules.big_blind,
            seat == dealer_of(self.deal_number),
            self.round,
            board,
            player_hand,
            opponent_hand,
            self.stacks[seat],
            self.stacks[1 - seat],
            self.bets[seat],
            self.bets[1 - seat],
            self.pot,
            sizes.call,
            sizes.min_raise,
            sizes.most,
            views.seen_actions(self.actions, seat),
            previous,
            tuple([self._seen(deal, seat) for deal in news]) if news else (),
            self.bankrolls[seat] if self.bankrolls else None,
        )

    def _seen(self, deal: EndedDeal, seat: int) -> views.SeenDeal:
        return views.seen_deal(hands.deal_cards(self.seed, deal.number), deal, seat)

    def spectator_view(self, *, revealed: bool) -> HoldemSpectatorView:
        board, held = views.spectator_cards(self.seed, self.deal_number, self.round, revealed)
        return HoldemSpectatorView(
            deal_number=self.deal_number,
            deal_count=self.rules.deals,
            dealer=dealer_of(self.deal_number),
            round=self.round,
            board_cards=board,
            hands=held,
            stacks=self.stacks,
            bets=self.bets,
            pot=self.pot,
            actions=self.actions,
            previous=views.spectator_deal(self.seed, self.previous, revealed) if self.previous else None,
            bankrolls=self.bankrolls,
        )


def _still_news(ended: tuple[EndedDeal, ...], actions: tuple[Action, ...]) -> tuple[EndedDeal, ...]:
    """The deals that either seat has not moved since."""
    return max(since_last_move(0, ended, actions), since_last_move(1, ended, actions), key=len)


def _add(chips: Chips, seat: int, amount: int) -> Chips:
    return (chips[0] + amount, chips[1]) if seat == 0 else (chips[0], chips[1] + amount)


def _larger(first: int, second: int) -> int | None:
    """The seat whose number is larger, or None for a tie."""
    return None if first == second else 0 if first > second else 1
