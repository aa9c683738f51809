"""Texas Hold'em on the bot API."""

from operator import not_
from typing import Self

from pydantic import Field

from gamecore.kit.game_wire import TableSeat, TableState, WireGame, WireMove
from gamecore.kit.wire import Integer, PascalModel

from .betting import HoldemMove as RulesMove


class _Action(PascalModel):
    round: int
    """The betting round of the move, 0 to 3."""
    fold: bool
    bet_size: int
    """The chips that the move added, as it was played: 0 for a check or a fold."""


class HoldemAction(_Action):
    """One move of a deal. The blinds are not moves."""

    is_player: bool
    """True for this seat's move, false for another's."""
    seat: int | None = None  # An older server sends none.
    """The seat that moved."""


class HoldemDeal(PascalModel):
    """A deal that has ended, as this seat saw it."""

    deal_number: int
    is_dealer: bool
    actions: list[HoldemAction]
    """Its last 50 moves, oldest first."""
    board_cards: list[str]
    """As many as were dealt."""
    player_hand: list[str]
    opponent_hand: list[str]
    """The best other hand that was shown. Face down, as "XX", without a showdown."""
    net: int
    """The chips that this seat won; negative for a loss."""
    # An older server sends none of these.
    dealer: int | None = None
    """The dealer's seat."""
    hands: list[list[str]] = Field(default_factory=list)
    """By seat. Face down unless it is this seat's or was shown, and empty for a seat that was not dealt in."""
    folded: list[bool] = Field(default_factory=list)
    """By seat. Also true for a seat that was not dealt in."""
    nets: list[int] = Field(default_factory=list)
    """By seat."""


class HoldemSeat(TableSeat):
    """What this seat knows of one seat."""

    stack: int
    """The chips that it has not bet."""
    round_bet_total: int
    """What it has bet in this round, its blind included."""
    deal_bet_total: int
    """What it has bet in this deal, this round included. 0 once the pot has been paid."""
    folded: bool
    """Also true if it was not dealt in."""
    hand: list[str]
    """Face down, as "XX", unless it is this seat's or is shown at a showdown. Empty if it was not dealt in."""
    out: bool
    """Whether it has run out of chips, timed out or resigned."""
    bankroll: int | None
    """Where stacks are reset for each deal, the chips that it has won in the ended deals. Otherwise null."""


class HoldemView(TableState):
    """What a seat sees of a game of Hold'em. A card is a rank and a suit, such as "TH".

    The opponent is the other seat with the largest bet or, once the deal has ended, with the best hand shown.
    """

    seats: list[HoldemSeat] = Field(default_factory=list)
    """In seat order, which is the order of play."""
    deal_number: int
    """Counts from 1."""
    deal_count: int
    """The most deals that the game can have."""
    small_blind: int
    big_blind: int
    mover: int | None = None  # An older server sends neither this nor the next.
    """The seat whose turn it is, if any."""
    dealer: int | None = None
    """The dealer's seat, which is the button."""
    is_dealer: bool
    """The dealer moves last after the flop. With two in the deal, it posts the small blind."""
    round: int
    """0 before the flop, 1 flop, 2 turn, 3 river, 4 showdown."""
    board_cards: list[str]
    """The shared cards dealt so far: none, three, four or five."""
    player_hand: list[str]
    """This seat's two cards."""
    opponent_hand: list[str]
    """Face down, as "XX", except at a showdown."""
    player_stack: int
    """The chips that this seat has not bet."""
    opponent_stack: int
    """The chips that the opponent has not bet."""
    player_round_bet_total: int
    """What this seat has bet in this round, its blind included."""
    opponent_round_bet_total: int
    """What the opponent has bet in this round, its blind included."""
    pot_after_previous_round: int
    """The chips from this deal's earlier rounds. 0 once the pot has been paid."""
    call_size: int
    """The bet size that calls, or checks if it is 0. Never more than the stack; 0 when it is not this seat's move."""
    min_raise_size: int | None
    """The smallest bet size that raises, or null where this seat can't raise."""
    max_bet_size: int
    """The largest bet size that is played in full; 0 when it is not this seat's move."""
    deal_actions: list[HoldemAction]
    """This deal's last 50 moves, oldest first."""
    previous_deal: HoldemDeal | None
    """The last deal that ended, which at a showdown is this one. Null until one has."""
    ended_deals: list[HoldemDeal] = Field(default_factory=list)  # An older server sends none.
    """Every deal that has ended with this seat's last move or since, oldest first."""
    bankroll: int | None = None
    """Where stacks are reset for each deal, the chips that this seat has won in the ended deals. Otherwise null."""


class HoldemMove(WireMove):
    """A fold, or the chips to add."""

    fold: bool | None = None
    """True gives up the deal, whatever the bet size."""
    bet_size: Integer | None = None
    """The chips that this move adds, not the round's total. 0 checks."""
    is_fold: bool | None = Field(default=None, exclude=True, repr=False)
    """Another name for Fold."""

    def to_move(self) -> RulesMove:
        return RulesMove(bool(self.fold or self.is_fold), self.bet_size)

    @classmethod
    def from_move(cls, move: RulesMove) -> Self:
        return cls(fold=move.fold, bet_size=move.bet_size)


class HoldemSpectatorAction(_Action):
    """One move of a deal. The blinds are not moves."""

    seat: int


class HoldemSpectatorDeal(PascalModel):
    """A deal that has ended. Lists of chips and hands are in seat order."""

    deal_number: int
    dealer: int
    """The dealer's seat."""
    starting_stacks: list[int]
    """Before the blinds."""
    hands: list[list[str]]
    """Face down, as "XX", unless they were shown down or the game's cards are public."""
    board_cards: list[str]
    """As many as were dealt."""
    actions: list[HoldemSpectatorAction]
    """Its last 50 moves, oldest first."""
    showdown: bool
    """False if all but one seat folded."""
    nets: list[int]
    """The chips that each seat won; negative for a loss."""
    folded: list[bool] = Field(default_factory=list, exclude_if=not_)  # An older record lacks it.
    """Also true for a seat that was not dealt in, whose hand is empty."""


class HoldemSpectatorView(PascalModel):
    """What a spectator sees of a game of Hold'em. Lists of chips and hands are in seat order."""

    deal_number: int
    deal_count: int
    dealer: int
    """The dealer's seat."""
    round: int
    """0 before the flop, 1 flop, 2 turn, 3 river, 4 showdown."""
    board_cards: list[str]
    hands: list[list[str]]
    """Face down, as "XX", except at a showdown or when the game's cards are public."""
    stacks: list[int]
    """The chips that each seat has not bet."""
    bets: list[int]
    """What each seat has bet in this round."""
    pot: int
    """The chips from this deal's earlier rounds."""
    actions: list[HoldemSpectatorAction]
    """This deal's last 50 moves, oldest first."""
    previous: HoldemSpectatorDeal | None
    """The last deal that ended, which at a showdown is this one."""
    bankrolls: list[int] | None = None
    """Where stacks are reset for each deal, the chips that each seat has won in the ended deals. Otherwise null."""
    # An older record lacks these.
    mover: int | None = None
    """The seat whose turn it is, if any."""
    folded: list[bool] = Field(default_factory=list, exclude_if=not_)
    """Also true for a seat that was not dealt in, whose hand is empty."""
    out: list[bool] = Field(default_factory=list, exclude_if=not_)
    """Whether each seat has run out of chips, timed out or resigned."""


def _ended_deals(state: HoldemView) -> dict[int, HoldemDeal]:
    deals = state.ended_deals or ([state.previous_deal] if state.previous_deal else [])
    return {deal.deal_number: deal for deal in deals if deal.player_hand}  # A seat that is out has no hand.


def _score_in_words(state: HoldemView) -> str:
    if state.bankroll is None and len(state.seats) > 2:
        return f"{state.player_stack:,} chips"
    if state.bankroll is None:
        return f"{state.player_stack:,} chips to {state.opponent_stack:,}"
    return f"a bankroll of {state.bankroll:+,} chips"


WIRE = WireGame(
    state=HoldemView,
    move=HoldemMove,
    spectator_view=HoldemSpectatorView,
    deal=HoldemSpectatorDeal,
    parameters=lambda rules, seats: (rules.stack, rules.deals),
    ended_deals=_ended_deals,
    is_out=lambda state: bool(state.seats) and state.seats[state.seat].out,
    score_in_words=_score_in_words,
    exports={"Deal": HoldemDeal},
)
