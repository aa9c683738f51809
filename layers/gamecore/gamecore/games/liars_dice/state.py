"""Liar's Dice for 2 to 6 seats. Seat 0 opens. The options are the dice that each starts with and whether ones are wild.

The loser of a challenge drops a die. There is no "spot on" call, and bids on ones rank like any others.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, pairwise, product
from typing import ClassVar, NamedTuple, Self

from gamecore.kit.chance import Stream
from gamecore.kit.outcome import Outcome
from gamecore.kit.state import IllegalMove, State, require_range

from . import SPEC

FACES = 6
MAX_DICE_PER_PLAYER = 6

Dice = tuple[int, ...]


class NoBid(IllegalMove):
    """A challenge before the round's first bid."""


@dataclass(frozen=True, slots=True)
class LiarsDiceRules:
    dice_per_player: int = 5
    ones_wild: bool = False

    def __post_init__(self) -> None:
        require_range("dice_per_player", self.dice_per_player, 1, MAX_DICE_PER_PLAYER)


class LiarsDiceMove(NamedTuple):
    bid_count: int | None = None
    bid_die: int | None = None
    challenge: bool = False


CHALLENGE = LiarsDiceMove(challenge=True)


class Bid(NamedTuple):
    """A higher bid is a greater tuple."""

    bid_count: int
    bid_die: int


class SeatBid(NamedTuple):
    seat: int
    bid_count: int
    bid_die: int


@dataclass(frozen=True, slots=True)
class EndedRound:
    round_number: int
    dice: tuple[Dice, ...] | None  # By seat. None where no challenge showed them.
    bids: tuple[SeatBid, ...]
    challenger: int | None  # None if the round ended because a seat ran out of time or left.
    loser: int | None  # Who dropped a die or was put out. None if several were put out at once.


class SeenSeat(NamedTuple):
    dice_count: int


@dataclass(frozen=True, slots=True)
class LiarsDiceView:
    seat: int
    opponent: int  # The last other seat to bid in this round, or else the one whose turn comes before this seat's.
    round_number: int
    dice: Dice
    dice_counts: tuple[int, ...]
    ones_wild: bool
    bids: tuple[SeatBid, ...]
    mover: int | None
    winner: int | None
    previous: EndedRound | None
    last_challenged: EndedRound | None  # Not `previous`, if a forfeit ended that.
    challenged_since_move: tuple[EndedRound, ...]  # With this seat's last move or since, oldest first.

    @property
    def seats(self) -> tuple[SeenSeat, ...]:
        return tuple(map(SeenSeat, self.dice_counts))


@dataclass(frozen=True, slots=True)
class LiarsDiceSpectatorView:
    round_number: int
    dice: tuple[Dice, ...] | None
    dice_counts: tuple[int, ...]
    bids: tuple[SeatBid, ...]
    mover: int | None
    previous: EndedRound | None


@dataclass(frozen=True, slots=True)
class Round:
    """A round as it is stored. Its dice follow from the seed, and who made each bid from who opened."""

    number: int
    dice_counts: tuple[int, ...]
    opener: int = 0  # If this seat has no dice, the next that has opens.
    bids: tuple[Bid, ...] = ()
    challenged: bool = False

    @property
    def turn_order(self) -> list[int]:
        seats = range(len(self.dice_counts))
        return [seat for seat in (*seats[self.opener :], *seats[: self.opener]) if self.dice_counts[seat]]

    def seat_on_turn(self, turn: int) -> int:
        order = self.turn_order
        return order[turn % len(order)]

    def has_move_by(self, seat: int) -> bool:
        return seat in self.turn_order[: len(self.bids) + self.challenged]

    def seat_bids(self) -> tuple[SeatBid, ...]:
        return tuple(SeatBid(seat, *bid) for seat, bid in zip(cycle(self.turn_order), self.bids))

    def dice(self, seed: str, seat: int) -> Dice:
        stream = Stream(seed, dice_label(self.number, seat))
        return tuple(stream.below(FACES) + 1 for _ in range(self.dice_counts[seat]))

    def all_dice(self, seed: str) -> tuple[Dice, ...]:
        return tuple(self.dice(seed, seat) for seat in range(len(self.dice_counts)))


def dice_label(round_number: int, seat: int) -> str:
    return f"liars_dice/{round_number}/{seat}"


def _last_with_move(rounds: Sequence[Round], seat: int) -> int:
    """Its place among them, or 0 if the seat moved in none."""
    return max((place for place, each in enumerate(rounds) if each.has_move_by(seat)), default=0)


def matching(dice: Dice, face: int, ones_wild: bool) -> int:
    """How many of these dice count towards a bid on this face."""
    return sum(die == face or (ones_wild and die == 1) for die in dice)


@dataclass(frozen=True, slots=True)
class LiarsDice(State[LiarsDiceRules, LiarsDiceMove, LiarsDiceView]):
    game: ClassVar[str] = "liars_dice"
    rules_type: ClassVar[type[LiarsDiceRules]] = LiarsDiceRules
    move_type: ClassVar[type[LiarsDiceMove]] = LiarsDiceMove

    rules: LiarsDiceRules
    seed: str = field(repr=False)
    round: Round
    previous: Round | None = None
    out: tuple[frozenset[int], ...] = ()  # The seats that have no dice, in the order that they lost them.
    # The rounds before `previous`, back to the last challenge and to the last move of each seat that plays on.
    earlier: tuple[Round, ...] = ()

    @classmethod
    def start(cls, rules: LiarsDiceRules, seed: str, seats: int = 2) -> Self:
        require_range("seats", seats, SPEC.seat_counts[0], SPEC.seat_counts[-1])
        return cls(rules, seed, Round(1, (rules.dice_per_player,) * seats))

    @property
    def movers(self) -> frozenset[int]:
        mover = self._mover
        return frozenset() if mover is None else frozenset({mover})

    @property
    def outcome(self) -> Outcome | None:
        playing = self.round.turn_order
        if len(playing) > 1:
            return None
        lasted = {seat: turn for turn, seats in enumerate((*self.out, playing), 1) for seat in seats}
        return Outcome.by_merit([lasted.get(seat, 0) for seat in range(len(self.round.dice_counts))])

    def legal_moves(self, seat: int) -> Sequence[LiarsDiceMove]:
        if seat != self._mover:
            return ()
        bids, counts = self.round.bids, range(1, sum(self.round.dice_counts) + 1)
        raises = (bid for bid in product(counts, range(1, FACES + 1)) if not bids or bid > bids[-1])
        return (*(LiarsDiceMove(*bid) for bid in raises), *([CHALLENGE] if bids else []))

    def check(self, seat: int, move: LiarsDiceMove) -> LiarsDiceMove:
        bid = self._bid_of(seat, move)
        return LiarsDiceMove(*bid) if bid else CHALLENGE

    def after(self, seat: int, move: LiarsDiceMove) -> Self:
        bids = self.round.bids
        if bid := self._bid_of(seat, move):
            return replace(self, round=replace(self.round, bids=(*bids, bid)))
        count, face = bids[-1]
        found = sum(matching(dice, face, self.rules.ones_wild) for dice in self.round.all_dice(self.seed))
        loser = seat if found >= count else self.round.seat_on_turn(len(bids) - 1)
        dice_counts = tuple(held - (other == loser) for other, held in enumerate(self.round.dice_counts))
        return self._next_round(dice_counts, opener=loser, challenged=True)

    def without(self, seats: frozenset[int]) -> Self:
        leaving = seats.intersection(self.round.turn_order)
        if self.outcome or not leaving:
            return self
        dice_counts = tuple(0 if seat in leaving else held for seat, held in enumerate(self.round.dice_counts))
        return self._next_round(dice_counts, opener=min(leaving), challenged=False)

    def is_out(self, seat: int) -> bool:
        return not self.round.dice_counts[seat]

    def is_lost(self, seat: int) -> bool:
        return 2 * self.round.dice_counts[seat] <= max(self.round.dice_counts)

    def view(self, seat: int) -> LiarsDiceView:
        outcome, rounds = self.outcome, self._rounds
        ended = [self._ended_round(*pair, revealed=False) for pair in pairwise(rounds)]
        since_move = ended[_last_with_move(rounds, seat) :]
        return LiarsDiceView(
            seat=seat,
            opponent=self._opponent_of(seat),
            round_number=self.round.number,
            dice=self.round.dice(self.seed, seat),
            dice_counts=self.round.dice_counts,
            ones_wild=self.rules.ones_wild,
            bids=self.round.seat_bids(),
            mover=self._mover,
            winner=outcome.winner if outcome else None,
            previous=ended[-1] if ended else None,
            last_challenged=next((each for each in reversed(ended) if each.dice), None),
            challenged_since_move=tuple(each for each in since_move if each.dice),
        )

    def spectator_view(self, *, revealed: bool) -> LiarsDiceSpectatorView:
        return LiarsDiceSpectatorView(
            round_number=self.round.number,
            dice=self.round.all_dice(self.seed) if revealed else None,
            dice_counts=self.round.dice_counts,
            bids=self.round.seat_bids(),
            mover=self._mover,
            previous=self._ended_round(self.previous, self.round, revealed=revealed) if self.previous else None,
        )

    @property
    def _rounds(self) -> tuple[Round, ...]:
        return (*self.earlier, self.previous, self.round) if self.previous else (self.round,)

    def _opponent_of(self, seat: int) -> int:
        counts = self.round.dice_counts
        bidders = [bid.seat for bid in self.round.seat_bids()[-2:] if bid.seat != seat]
        before = [(seat - steps) % len(counts) for steps in range(1, len(counts))]
        return bidders[-1] if bidders else max(before, key=lambda other: counts[other] > 0)

    @property
    def _mover(self) -> int | None:
        return None if self.outcome else self.round.seat_on_turn(len(self.round.bids))

    def _bid_of(self, seat: int, move: LiarsDiceMove) -> Bid | None:
        """The bid that a move makes, or None for a challenge. Raises IllegalMove."""
        if seat != self._mover:
            raise IllegalMove("The game has ended." if self.outcome else "It is not your turn.")
        bids = self.round.bids
        if move.challenge:
            # Zeros are no bid: many languages send them for numbers that were never set.
            if move.bid_count or move.bid_die:
                raise IllegalMove("A move is either a bid or a challenge, not both.")
            if not bids:
                raise NoBid("There is no bid to challenge yet.")
            return None
        if move.bid_count is None or move.bid_die is None:
            raise IllegalMove("A move is a challenge, or a bid with both a count and a face.")
        if not 1 <= move.bid_die <= FACES:
            raise IllegalMove(f"A bid's face must be from 1 to {FACES}.")
        in_play = sum(self.round.dice_counts)
        if not 1 <= move.bid_count <= in_play:
            raise IllegalMove(f"A bid's count must be from 1 to {in_play}, the number of dice in play.")
        bid = Bid(move.bid_count, move.bid_die)
        if bids and bid <= bids[-1]:
            count, face = bids[-1]
            raise IllegalMove(f"A bid must beat {count} x {face}'s: raise the count, or keep it and raise the face.")
        return bid

    def _next_round(self, dice_counts: tuple[int, ...], *, opener: int, challenged: bool) -> Self:
        # No round follows the last, so the number stays.
        goes_on = sum(held > 0 for held in dice_counts) > 1
        emptied = frozenset(seat for seat in self.round.turn_order if not dice_counts[seat])
        ended = (*self._rounds[:-1], replace(self.round, challenged=challenged))
        last_challenge = max((place for place, each in enumerate(ended) if each.challenged), default=0)
        last_moves = [_last_with_move(ended, seat) for seat, held in enumerate(dice_counts) if held]
        return replace(
            self,
            out=(*self.out, emptied) if emptied else self.out,
            round=Round(self.round.number + goes_on, dice_counts, opener),
            previous=ended[-1],
            earlier=ended[min([last_challenge, *last_moves]) : -1],
        )

    def _ended_round(self, ended: Round, following: Round, *, revealed: bool) -> EndedRound:
        losers = [seat for seat, held in enumerate(following.dice_counts) if held < ended.dice_counts[seat]]
        return EndedRound(
            round_number=ended.number,
            dice=ended.all_dice(self.seed) if ended.challenged or revealed else None,
            bids=ended.seat_bids(),
            challenger=ended.seat_on_turn(len(ended.bids)) if ended.challenged else None,
            loser=losers[0] if len(losers) == 1 else None,
        )
