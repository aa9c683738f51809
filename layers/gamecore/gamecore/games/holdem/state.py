"""How a game goes from move to move and from deal to deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import add, sub
from typing import Any, ClassVar, Self

from gamecore.kit.copying import changed, draft_of, new_tuple
from gamecore.kit.moves import MovesWithAmounts
from gamecore.kit.state import IllegalMove, State

from . import hands, views
from .betting import FOLD, HoldemMove, as_played
from .hands import hand_rank
from .history import ACTIONS_KEPT, PREFLOP, RIVER, SHOWDOWN, Action, Chips, EndedDeal, has_moved, since_last_move
from .places import busted_in_order, outcome_of
from .pots import payouts
from .rules import MAX_CHIPS, HoldemRules
from .seating import NOBODY, Seating, next_seating, positions
from .table import Table, next_mover, with_pot
from .views import HoldemSpectatorView, HoldemView

_MOVERS = {None: NOBODY} | {seat: frozenset({seat}) for seat in range(6)}


@dataclass(frozen=True)
class Holdem(Table, State[HoldemRules, HoldemMove, HoldemView]):
    game: ClassVar[str] = "holdem"
    rules_type: ClassVar[type[HoldemRules]] = HoldemRules
    move_type: ClassVar[type[HoldemMove]] = HoldemMove

    @classmethod
    def start(cls, rules: HoldemRules, seed: str, seats: int = 2) -> Self:
        return cls.deal(rules, seed, 1, (rules.stack,) * seats)

    @classmethod
    def require_seats(cls, rules: HoldemRules, seats: int) -> None:
        if seats > 2 and rules.betting == "classic":
            raise ValueError(f'classic betting takes 2 seats, not {seats}; betting = "standard" takes 2 to 6')
        most = rules.stack * (rules.deals if rules.reset_stacks else 1)
        if seats > 2 and seats * most > MAX_CHIPS:
            chips = "stack times deals" if rules.reset_stacks else "stack"
            raise ValueError(f"with {seats} seats, {chips} must be at most {MAX_CHIPS // seats:,}")

    @classmethod
    def deal(cls, rules: HoldemRules, seed: str, number: int, stacks: Chips) -> Self:
        """A game that begins with this deal, from these stacks."""
        state = changed(cls._opening(rules, number, stacks), seed=seed)
        return state._run_out() if state.mover is None else state

    @classmethod
    @lru_cache
    def _opening(cls, rules: HoldemRules, number: int, stacks: Chips) -> Self:
        """The same for every seed."""
        zeros, seating = (0,) * len(stacks), Seating(len(stacks))
        table = cls(rules, "", number, PREFLOP, stacks, zeros, bankrolls=zeros if rules.reset_stacks else None)
        return table.with_blinds(number, stacks, seating)

    def with_blinds(self, number: int, stacks: Chips, seating: Seating) -> Self:
        """A new deal, from these stacks."""
        _, small_blind, big_blind, _ = positions(seating, number)
        blinds = [0] * len(stacks)
        blinds[small_blind] = min(stacks[small_blind], self.rules.small_blind)
        blinds[big_blind] = min(stacks[big_blind], self.rules.big_blind)
        stacks, bets = tuple(map(sub, stacks, blinds)), tuple(blinds)
        return changed(
            self,
            deal_number=number,
            round=PREFLOP,
            stacks=stacks,
            bets=bets,
            mover=next_mover(big_blind, stacks, bets, seating.absent, PREFLOP, ()),
            actions=(),
            seating=seating,
            folded=seating.absent,
        )

    @property
    def movers(self) -> frozenset[int]:
        return _MOVERS[self.mover]

    def legal_moves(self, seat: int) -> Sequence[HoldemMove]:
        if seat != self.mover:
            return ()
        call, min_raise, most = self.bet_sizes(seat)
        raises = range(0) if min_raise is None else range(min_raise, most + 1)
        return MovesWithAmounts((FOLD, HoldemMove(bet_size=call)), HoldemMove, "bet_size", raises)

    def check(self, seat: int, move: HoldemMove) -> HoldemMove:
        if seat != self.mover:
            raise IllegalMove("It is not your move.")
        fold, size = move
        if fold:
            return FOLD
        owed, stack = max(self.bets) - self.bets[seat], self.stacks[seat]
        if size == owed <= stack:  # Most moves call, which needs no more.
            return move
        return as_played(self.rules, move, self.bet_sizes(seat), owed, stack)

    def after(self, seat: int, move: HoldemMove) -> Self:
        fold, size = self.check(seat, move)
        state, fields = draft_of(self)
        fields["actions"] = (*self.actions[1 - ACTIONS_KEPT :], new_tuple(Action, (self.round, seat, fold, size or 0)))
        if fold:
            fields["folded"] |= {seat}
        elif size:
            stacks, bets = list(self.stacks), list(self.bets)
            stacks[seat] -= size
            bets[seat] += size
            if (raised := bets[seat] - max(self.bets)) > self.largest_raise:
                fields["largest_raise"] = raised
            fields["stacks"], fields["bets"] = tuple(stacks), tuple(bets)
        return state._next_turn(fields, seat)

    def _next_turn(self, fields: dict[str, Any], last: int) -> Self:
        """For a draft with these fields. After the last mover's: in this round, the next round or the next deal."""
        stacks, bets, folded = self.stacks, self.bets, self.folded
        if self.earlier:
            fields["earlier"] = self._still_news()[:-1]
        fields["mover"] = mover = next_mover(last, stacks, bets, folded, self.round, self.actions)
        if mover is not None:
            return self
        with_chips: Sequence[int] = positions(self.seating, self.deal_number).order
        if folded or 0 in stacks:
            with_chips = [seat for seat in with_chips if stacks[seat] and seat not in folded]
        if len(with_chips) < 2 or self.round == RIVER:
            self._end_deal(fields)
            return self if self.round == SHOWDOWN or self.outcome else self.resume() or self
        if self.uneven_pot or bets.count(bets[0]) < len(bets):
            fields["uneven_pot"] = self.staked
        fields["pot"] += sum(bets)
        fields["round"] += 1
        fields["mover"], fields["bets"], fields["largest_raise"] = with_chips[0], (0,) * len(bets), 0
        return self

    def _still_news(self) -> tuple[EndedDeal, ...]:
        """The ended deals that a seat which plays on has not moved since."""
        playing = (seat for seat in range(len(self.stacks)) if seat not in self.out)
        waiting = (seat for seat in playing if not has_moved(seat, self.actions, self.folded))
        return max([since_last_move(seat, self.ended_deals) for seat in waiting], key=len, default=())

    def _end_deal(self, fields: dict[str, Any]) -> Self:
        """For a draft with these fields."""
        folded = self.folded
        staked, order = with_pot(self.bets, self.pot, self.uneven_pot), positions(self.seating, self.deal_number).order
        contenders = [seat for seat in order if seat not in folded] if folded else order
        if len(contenders) > 1:
            held, board = hands.deal_cards(self.seed, self.deal_number, len(staked))
            fields["round"] = SHOWDOWN
            taken = payouts(staked, {seat: hand_rank(held[seat] + board) for seat in contenders})
        elif contenders:
            taken = [0] * len(staked)
            taken[contenders[0]] = sum(staked)
        else:  # They all left at once, so the bets go back.
            taken = list(staked)
        starting, nets = tuple(map(add, self.stacks, staked)), tuple(map(sub, taken, staked))
        fields["earlier"] = self._still_news() if self.previous else ()
        fields["previous"] = EndedDeal(self.deal_number, self.round, starting, self.actions, nets, folded, self.seating)
        fields["stacks"] = stacks = tuple(map(add, self.stacks, taken))
        fields["bets"], fields["mover"], fields["uneven_pot"] = (0,) * len(stacks), None, None
        fields["pot"] = fields["largest_raise"] = 0
        if self.bankrolls:
            fields["bankrolls"] = tuple(map(add, self.bankrolls, nets))
        elif 0 in stacks:
            fields["busted"] += busted_in_order([seat for seat in contenders if not stacks[seat]], starting)
        if self.deal_number == self.rules.deals or len(stacks) - len(self.out) < 2:
            gains = self.bankrolls or [stack - self.rules.stack for stack in stacks]
            fields["outcome"] = outcome_of(self.rules, gains, self.busted, self.left)
        return self

    def _run_out(self) -> Self:
        """For a deal in which the blinds are all the betting."""
        state, fields = draft_of(self)
        return state._end_deal(fields)

    def resume(self) -> Self | None:
        if self.mover is not None or self.outcome is not None:
            return None
        if not self.is_between_deals:
            return self._run_out()
        stacks = (self.rules.stack,) * len(self.stacks) if self.rules.reset_stacks else self.stacks
        state = self.with_blinds(self.deal_number + 1, stacks, next_seating(self.seating, self.deal_number, self.out))
        # A blind that puts a seat all-in can leave nobody anything to decide. After a fold that is an interlude,
        # or the showdown would replace the folded deal before anyone saw it.
        return state._run_out() if state.mover is None and self.round == SHOWDOWN else state

    def without(self, seats: frozenset[int]) -> Self:
        leaving = seats - self.out
        if self.outcome or not leaving:
            return self
        folded = self.folded if self.is_between_deals else self.folded | leaving
        state, fields = draft_of(self)
        fields.update(left=(*self.left, leaving), folded=folded)
        if len(self.stacks) - len(state.out) < 2:  # The chips stay where they lie.
            return changed(state, mover=None, outcome=outcome_of(self.rules, self._gains, self.busted, state.left))
        fields["left_in"] = (*self.left_in, self.deal_number)
        if self.mover is None:
            return state
        # The mover keeps the turn if it still has something to decide.
        return state._next_turn(fields, last=(self.mover - 1) % len(self.stacks))

    @property
    def _gains(self) -> Chips:
        """In the deals that have ended."""
        return self.bankrolls or tuple(chips - self.rules.stack for chips in map(add, self.stacks, self.staked))

    def is_out(self, seat: int) -> bool:
        return seat in self.out

    def is_lost(self, seat: int) -> bool:
        if self.bankrolls:
            return self.bankrolls[seat] <= -self.rules.stack
        chips: list[int] = list(map(add, self.stacks, self.staked))
        others = [held for other, held in enumerate(chips) if other != seat and other not in self.out]
        return 2 * chips[seat] * len(others) <= sum(others)

    def decision(self, seat: int) -> str | None:
        if not self.rules.reset_stacks:
            return None
        turn = sum([action.round == self.round for action in self.actions])
        # Once moves are forgotten, the seat's bet tells its turns apart.
        bet = self.bets[seat] if len(self.actions) == ACTIONS_KEPT else 0
        return f"{self.deal_number}/{self.round}/{turn}/{bet}"

    def view(self, seat: int) -> HoldemView:
        return views.seat_view(self, seat)

    def spectator_view(self, *, revealed: bool) -> HoldemSpectatorView:
        return views.spectator_view(self, revealed)
