"""Liar's Dice for two seats as game type 102 of the bot API, and the table of any size for spectators."""

from collections.abc import Mapping
from typing import Self

from pydantic import model_validator

from gamecore.kit.game_wire import GameState, WireGame, WireMove
from gamecore.kit.wire import Integer, PascalModel

from .state import EndedRound
from .state import LiarsDiceMove as RulesMove


class LiarsDiceBid(PascalModel):
    """A claim about both seats' dice together."""

    is_player: bool
    """Whether this seat made the bid."""
    bid_count: int
    """How many dice, at least, are said to show the face."""
    bid_die: int
    """The face, from 1 to 6."""


class LiarsDiceRound(PascalModel):
    """A round that a challenge ended."""

    dice: list[int]
    """This seat's dice in that round."""
    opponent_dice: list[int]
    """The opponent's dice in that round."""
    bid_count: int
    """The count of the bid that was challenged."""
    bid_die: int
    """The face of the bid that was challenged."""
    player_challenged: bool
    """Whether this seat made the challenge."""
    player_lost: bool
    """Whether this seat dropped a die."""


class LiarsDiceView(GameState):
    """What a seat sees of Liar's Dice."""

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
    previous_round: LiarsDiceRound | None
    """The last round that a challenge ended. Null until one has."""

    @model_validator(mode="before")
    @classmethod
    def _from_this_seat(cls, fields: object) -> object:
        # The rules' view goes by seat. A reply that a client reads is already in this model's shape.
        if not isinstance(fields, Mapping) or "dice_counts" not in fields:
            return fields
        seat = fields["seat"]
        return {
            **fields,
            "opponent_dice_count": fields["dice_counts"][1 - seat],
            "bids": [
                {"is_player": bidder == seat, "bid_count": count, "bid_die": face}
                for bidder, count, face in fields["bids"]
            ],
            "previous_round": _previous_round(fields["before_forfeit"] or fields["previous"], seat),
        }


def _previous_round(ended: EndedRound | None, seat: int) -> dict[str, object] | None:
    if ended is None or ended.dice is None:
        return None
    return {
        "dice": ended.dice[seat],
        "opponent_dice": ended.dice[1 - seat],
        "bid_count": ended.bids[-1].bid_count,
        "bid_die": ended.bids[-1].bid_die,
        "player_challenged": ended.challenger == seat,
        "player_lost": ended.loser == seat,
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
    # The round's own number won't do: it stays the same when the last round ends.
    ended = state.previous_round
    return {len(ended.dice) + len(ended.opponent_dice): ended} if ended else {}


WIRE = WireGame(
    state=LiarsDiceView,
    move=LiarsDiceMove,
    spectator_view=LiarsDiceSpectatorView,
    deal=LiarsDiceSpectatorRound,
    parameters=lambda rules: (rules.dice_per_player, 2),
    ended_deals=_ended_rounds,
    exports={"Round": LiarsDiceRound},
)
