"""Duplicate Blackjack on the bot API."""

from dataclasses import dataclass
from typing import Literal, Self

from gamecore.kit.game_wire import GameState, WireGame, WireMove
from gamecore.kit.wire import Integer, PascalModel

from .state import BlackjackMove as RulesMove
from .state import DealResult


class BlackjackView(GameState):
    """What a seat sees of Duplicate Blackjack."""

    deal_number: int
    """Counts from 1. It goes up as soon as this seat finishes a deal."""
    round: int
    """1 takes the bet. Each move adds one, and every later round takes an action."""
    player_stack: int
    """This seat's chips, without those that it has bet."""
    player_bet: int
    """This seat's bet on this deal; 0 in round 1."""
    opponent_stack: int
    """The opponent's chips after the last deal that both seats finished."""
    player_cards: list[str]
    """Such as "JC". Empty in round 1."""
    dealer_cards: list[str]
    """The dealer's up card, then "XX". Empty in round 1."""
    all_cards_seen: list[str]
    """Every card that this seat has been shown in the game, in shoe order."""
    cards_remaining: int
    """The cards left in this seat's shoe."""
    previous_deal_player_cards: list[str]
    """This seat's cards in the last deal that it finished."""
    previous_deal_dealer_cards: list[str]
    """The dealer's cards in that deal, all face up."""
    previous_deal_result: DealResult | Literal["N/A"]
    """How that deal ended for this seat; N/A during the first."""


class BlackjackMove(WireMove):
    """A bet in round 1, and an action after it. The other field is ignored."""

    bet_size: Integer | None = None
    """From 1 to PlayerStack."""
    action: str | None = None
    """HIT, STAND or DOUBLE, in any letter case."""

    def to_move(self) -> RulesMove:
        return RulesMove(self.bet_size, None if self.action is None else self.action.strip().upper())

    @classmethod
    def from_move(cls, move: RulesMove) -> Self:
        return cls(bet_size=move.bet_size, action=move.action)


class BlackjackHand(PascalModel):
    """One seat's deal against the dealer, with every card face up."""

    bet: int
    """The chips at risk, with any double; 0 before the seat has bet."""
    doubled: bool
    player_cards: list[str]
    player_total: int
    dealer_cards: list[str]
    dealer_total: int
    result: DealResult | None
    """Null until the seat has finished the deal."""
    net: int
    """The chips won or, if negative, lost."""


class BlackjackSpectatorDeal(PascalModel):
    """A deal that both seats have finished."""

    deal_number: int
    player_opening_cards: list[str]
    """The two cards that both seats began with."""
    dealer_opening_cards: list[str]
    """The dealer's up card and hole card."""
    nets: list[int]
    """The chips that each seat won or, if negative, lost."""
    hands: list[BlackjackHand]
    """One for each seat. Empty while the game's cards are kept back."""


class BlackjackSpectatorView(PascalModel):
    """What a spectator sees of Duplicate Blackjack."""

    deal_number: int
    """One more than the deals that both seats have finished."""
    cards_remaining: int
    """The cards in the shoe when this deal began."""
    stacks: list[int]
    """Each seat's chips when this deal began."""
    hands: list[BlackjackHand]
    """This deal so far, one for each seat. Empty while the game's cards are kept back."""
    previous: BlackjackSpectatorDeal | None
    """The last deal that both seats finished."""


@dataclass(frozen=True)
class BlackjackDeal:
    """A deal that this seat has finished."""

    deal_number: int
    player_cards: list[str]
    dealer_cards: list[str]
    result: DealResult


def _ended_deals(state: BlackjackView) -> dict[int, BlackjackDeal]:
    if state.previous_deal_result == "N/A":
        return {}
    cards = state.previous_deal_player_cards, state.previous_deal_dealer_cards
    return {state.deal_number - 1: BlackjackDeal(state.deal_number - 1, *cards, state.previous_deal_result)}


WIRE = WireGame(
    state=BlackjackView,
    move=BlackjackMove,
    spectator_view=BlackjackSpectatorView,
    deal=BlackjackSpectatorDeal,
    parameters=lambda rules, seats: (rules.stack, rules.packs),
    ended_deals=_ended_deals,
    score_in_words=lambda state: f"{state.player_stack:,} chips to {state.opponent_stack:,}",
    exports={"Deal": BlackjackDeal},
)
