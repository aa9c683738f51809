"""One moment of a game, and what follows from it. state.py has how it goes on to the next."""

from dataclasses import dataclass, field
from operator import add

from gamecore.kit.copying import new_tuple
from gamecore.kit.outcome import Outcome

from .betting import NO_BET, BetSizes
from .history import Action, Chips, EndedDeal
from .rules import HoldemRules
from .seating import NOBODY, Positions, Seating, Seats, positions, seats_after


@dataclass(frozen=True)
class Table:
    rules: HoldemRules
    seed: str = field(repr=False)
    deal_number: int
    round: int
    stacks: Chips  # Without the chips that are bet or in the pot. A seat that leaves keeps its own, out of play.
    bets: Chips = (0, 0)  # Of this round.
    pot: int = 0  # From earlier rounds.
    mover: int | None = None
    actions: tuple[Action, ...] = ()
    previous: EndedDeal | None = None
    outcome: Outcome | None = None
    earlier: tuple[EndedDeal, ...] = ()  # The deals before `previous`, until every seat has moved since they ended.
    bankrolls: Chips | None = None  # What each seat has won in the ended deals. Only where stacks are reset.
    seating: Seating = Seating()  # noqa: RUF009 (it is a tuple)
    folded: Seats = NOBODY  # With those that were not dealt in.
    uneven_pot: Chips | None = None  # What each seat gave to the pot, unless all gave the same.
    largest_raise: int = 0  # Of this round.
    busted: tuple[Seats, ...] = ()  # The seats that ran out of chips, in that order.
    left: tuple[Seats, ...] = ()  # Those that timed out or resigned.
    left_in: tuple[int, ...] = ()  # The deal in which each of those went, if the game went on.

    @property
    def positions(self) -> Positions:
        return positions(self.seating, self.deal_number)

    @property
    def staked(self) -> Chips:
        """What each seat has bet in this deal."""
        return with_pot(self.bets, self.pot, self.uneven_pot)

    @property
    def out(self) -> Seats:
        return NOBODY.union(*self.busted, *self.left) if self.busted or self.left else NOBODY

    @property
    def is_between_deals(self) -> bool:
        return self.previous is not None and self.previous.number == self.deal_number

    @property
    def ended_deals(self) -> tuple[EndedDeal, ...]:
        return (*self.earlier, self.previous) if self.previous else ()

    def bet_sizes(self, seat: int) -> BetSizes:
        """This is asked at every move, so it spells out what `min` and `max` would take several times as long over."""
        if seat != self.mover:
            return NO_BET
        stacks, bets, rules = self.stacks, self.bets, self.rules
        highest, stack = max(bets), stacks[seat]
        owed = highest - bets[seat]
        if owed >= stack:
            return BetSizes(stack, None, stack)
        if rules.betting == "classic":
            room = most_by_others(seat, stacks, bets, self.folded) - highest
            return BetSizes(owed, owed + 1 if room else None, min(stack, owed + room))
        last_raise = self.largest_raise or owed
        full_raise = last_raise if last_raise > rules.big_blind else rules.big_blind
        # Only an all-in closes the betting: if nobody could call a raise, or if it was short and this seat has moved.
        if 0 in stacks and (
            most_by_others(seat, stacks, bets, self.folded) <= highest
            or (owed < full_raise and _has_moved_in(self.round, seat, self.actions))
        ):
            return BetSizes(owed, None, owed)
        return new_tuple(BetSizes, (owed, owed + full_raise if owed + full_raise < stack else stack, stack))


def with_pot(bets: Chips, pot: int, uneven_pot: Chips | None) -> Chips:
    """Each seat's bet, and its part of the pot."""
    return tuple(map(add, uneven_pot or (pot // len(bets),) * len(bets), bets)) if pot else bets


def next_mover(
    last: int, stacks: Chips, bets: Chips, folded: Seats, round: int, actions: tuple[Action, ...]
) -> int | None:
    """Nobody is asked who has already bet as much as any other seat can."""
    highest, all_can_bet = max(bets), 0 not in stacks and len(stacks) - len(folded) > 1
    for seat in seats_after(last, len(stacks)):
        if seat in folded or (bets[seat] == highest and _has_moved_in(round, seat, actions)):
            continue
        if all_can_bet or (stacks[seat] and bets[seat] < most_by_others(seat, stacks, bets, folded)):
            return seat
    return None


def _has_moved_in(round: int, seat: int, actions: tuple[Action, ...]) -> bool:
    for action in reversed(actions):
        if action.seat == seat:
            return action.round == round
    return False


def most_by_others(seat: int, stacks: Chips, bets: Chips, folded: Seats) -> int:
    """The most that another seat can bet in this round."""
    most = 0
    for other, stack in enumerate(stacks):
        if other != seat and stack + bets[other] > most and other not in folded:
            most = stack + bets[other]
    return most
