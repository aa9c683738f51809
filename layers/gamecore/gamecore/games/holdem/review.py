"""Where a seat wins and loses its chips."""

from gamecore.kit.drawing import spaced
from gamecore.kit.review import DealReview, Turn

from .rules import HoldemRules
from .views import SpectatorDeal

UNIT, DEAL = "big blinds", "deal"
_STREETS = ("before the flop", "on the flop", "on the turn", "on the river")


def review_deal(deal: SpectatorDeal, rules: HoldemRules, seat: int, last_turn: Turn | None) -> DealReview:
    action = _action(last_turn, seat) if last_turn else "never had to move"
    board = f" on {spaced(deal.board_cards)}" if deal.board_cards else ""
    kinds = {
        "Position": "dealer" if seat == deal.dealer else "big blind",
        "The deal ended": "at a showdown" if deal.showdown else _STREETS[deal.actions[-1].round],
        "Its last action": action,
    }
    story = f"{spaced(deal.hands[seat])} against {spaced(deal.hands[1 - seat])}{board}, {action}"
    return DealReview(deal.nets[seat] / rules.big_blind, story, kinds)


def _action(turn: Turn, seat: int) -> str:
    state, (fold, size) = turn
    if fold:
        deed = "folded"
    elif size > state.bet_sizes(seat).call:
        deed = "raised" if any(state.bets) else "bet"
    else:
        deed = "called" if size else "checked"
    return f"{deed} {_STREETS[state.round]}"
