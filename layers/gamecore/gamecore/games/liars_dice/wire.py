"""Liar's Dice on the bot API, and for spectators."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field, model_validator

from gamecore.kit.game_wire import TableSeat, TableState, WireGame, WireMove
from gamecore.kit.wire import Integer, PascalModel

from .state import EndedRound, SeatBid
from .state import LiarsDiceMove as RulesMove


class LiarsDiceBid(PascalModel):
    """A claim about all the seats' dice together."""

    is_player: bool
    """Whether this seat made the bid."""
    bid_count: int
    """How many dice, at least, are said to show the face."""
    bid_die: int
    """The face, from 1 to 6."""
    seat: int | None = None  # An older server sends none.
    """The seat that made the bid."""


class LiarsDiceRound(PascalModel):
    """A round that a challenge ended."""

    dice: list[int]
    """This seat's dice in that round."""
    opponent_dice: list[int]
    """The dice of the bidder or, if that was this seat, of the challenger."""
    bid_count: int
    """The count of the bid that was challenged."""
    bid_die: int
    """The face of the bid that was challenged."""
    player_challenged: bool
    """Whether this seat made the challenge."""
    player_lost: bool
    """Whether this seat dropped a die."""
    # An older server sends none of these.
    round_number: int | None = None
    seat: int | None = None
    """The seat whose bid was challenged."""
    challenger: int | None = None
    loser: int | None = None
    """The seat that dropped a die."""
    all_dice: list[list[int]] = Field(default_factory=list)
    """By seat."""
    bids: list[LiarsDiceBid] = Field(default_factory=list)
    """Oldest first."""


class LiarsDiceSeat(TableSeat):
    """What everyone may know of a seat."""

    dice_count: int
    """A seat with none is out."""


class LiarsDiceView(TableState):
    """What a seat sees of Liar's Dice. The opponent is the last other seat to bid, or else the one before it."""

    seats: list[LiarsDiceSeat] = Field(default_factory=list)
    """In seat order, which is the order of play."""
    round_number: int
    """Counts from 1."""
    dice: list[int]
    """This seat's dice, each from 1 to 6."""
    opponent_dice_count: int
    """How many dice the opponent has left."""
    ones_wild: bool
    """Whether a 1 counts as every face."""
    bids: list[LiarsDiceBid]
    """This round's bids, oldest first."""
    mover: int | None = None  # An older server sends none.
    """The seat whose turn it is. Null once the game has ended."""
    previous_round: LiarsDiceRound | None
    """The last round that a challenge ended. Null until one has."""
    ended_rounds: list[LiarsDiceRound] = Field(default_factory=list)
    """Every round that a challenge has ended with this seat's last move or since, oldest first."""

    @model_validator(mode="before")
    @classmethod
    def _from_this_seat(cls, fields: object) -> object:
        # The rules' view goes by seat. A reply that a client reads is already in this model's shape.
        if not isinstance(fields, Mapping) or "dice_counts" not in fields:
            return fields
        seat = fields["seat"]
        return {
            **fields,
            "opponent_dice_count": fields["dice_counts"][fields["opponent"]],
            "bids": _seen_bids(fields["bids"], seat),
            "previous_round": fields["last_challenged"] and _seen_round(fields["last_challenged"], seat),
            "ended_rounds": [_seen_round(ended, seat) for ended in fields["challenged_since_move"]],
        }


def _seen_bids(bids: Sequence[SeatBid], seat: int) -> list[dict[str, object]]:
    return [{"is_player": bid.seat == seat, **bid._asdict()} for bid in bids]


def _seen_round(ended: EndedRound, seat: int) -> dict[str, object]:
    assert ended.dice
    assert ended.challenger is not None
    bidder, count, face = ended.bids[-1]
    return {
        "dice": ended.dice[seat],
        "opponent_dice": ended.dice[ended.challenger if bidder == seat else bidder],
        "bid_count": count,
        "bid_die": face,
        "player_challenged": ended.challenger == seat,
        "player_lost": ended.loser == seat,
        "round_number": ended.round_number,
        "seat": bidder,
        "challenger": ended.challenger,
        "loser": ended.loser,
        "all_dice": ended.dice,
        "bids": _seen_bids(ended.bids, seat),
    }


class LiarsDiceMove(WireMove):
    """Either a bid or a challenge."""

    bid_count: Integer | None = None
    """From 1 to the number of dice in play, and no lower than the last bid's."""
    bid_die: Integer | None = None
    """A face from 1 to 6. It must be higher than the last bid's if the count is the same."""
    challenge: bool | None = None
    """True to say that the last bid is false."""

    def to_move(self) -> RulesMove:
        return RulesMove(self.bid_count, self.bid_die, bool(self.challenge))

    @classmethod
    def from_move(cls, move: RulesMove) -> Self:
        return cls(bid_count=move.bid_count, bid_die=move.bid_die, challenge=move.challenge or None)


class LiarsDiceSpectatorBid(PascalModel):
    """A seat's claim that at least this count of all the dice show this face."""

    seat: int
    bid_count: int
    bid_die: int


class LiarsDiceSpectatorRound(PascalModel):
    """A round that has ended."""

    round_number: int
    dice: list[list[int]] | None
    """By seat. Where no challenge showed them, null until the game's hidden dice are published."""
    bids: list[LiarsDiceSpectatorBid]
    challenger: int | None
    """Null if the round ended because a seat ran out of time or left."""
    loser: int | None
    """The seat that dropped a die or was put out. Null if several were put out at once."""


class LiarsDiceSpectatorView(PascalModel):
    """What a spectator sees of Liar's Dice."""

    round_number: int
    dice: list[list[int]] | None
    """By seat. Null until the game's hidden dice are published."""
    dice_counts: list[int]
    """By seat. A seat with none is out."""
    bids: list[LiarsDiceSpectatorBid]
    """This round's bids, oldest first."""
    mover: int | None
    """The seat whose turn it is. Null once the game has ended."""
    previous: LiarsDiceSpectatorRound | None
    """The last round that ended."""


def _ended_rounds(state: LiarsDiceView) -> dict[int, LiarsDiceRound]:
    rounds = state.ended_rounds or ([state.previous_round] if state.previous_round else [])
    rounds = [ended for ended in rounds if ended.dice]  # A seat that is out has none.
    # An older server has two seats and numbers no round, but each has a die fewer than the last.
    return {ended.round_number or len(ended.dice) + len(ended.opponent_dice): ended for ended in rounds}


WIRE = WireGame(
    state=LiarsDiceView,
    move=LiarsDiceMove,
    spectator_view=LiarsDiceSpectatorView,
    deal=LiarsDiceSpectatorRound,
    parameters=lambda rules, seats: (rules.dice_per_player, seats),
    ended_deals=_ended_rounds,
    is_out=lambda state: not state.dice,
    exports={"Round": LiarsDiceRound},
)
