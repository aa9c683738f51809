"""Where a seat wins and loses its chips."""

from gamecore.kit.drawing import spaced
from gamecore.kit.review import DealReview, Turn

from .history import BOARD_SIZES
from .rules import HoldemRules
from .views import SpectatorDeal

UNIT, DEAL = "big blinds", "deal"
_STREETS = ("before the flop", "on the flop", "on the turn", "on the river")


def review_deal(deal: SpectatorDeal, rules: HoldemRules, seat: int, last_turn: Turn | None) -> DealReview:
    action = _action(last_turn, seat) if last_turn else "never had to move"
    board = f" on {spaced(deal.board_cards)}" if deal.board_cards else ""
    kinds = {
        "Position": _position(deal, seat),
        "The deal ended": "at a showdown" if deal.showdown else _STREETS[BOARD_SIZES.index(len(deal.board_cards))],
        "Its last action": action,
    }
    others = [other for other in deal.positions.order if other != seat]
    rivals = [other for other in others if not deal.folded[other]] or [min(others, key=deal.nets.__getitem__)]
    against = " and ".join(spaced(deal.hands[other]) for other in rivals)
    story = f"{spaced(deal.hands[seat])} against {against}{board}, {action}"
    return DealReview(deal.nets[seat] / rules.big_blind, story, kinds)


def _position(deal: SpectatorDeal, seat: int) -> str:
    positions = deal.positions
    return positions.role_of(seat) or f"{len(positions.order) - 1 - positions.order.index(seat)} before the dealer"


def _action(turn: Turn, seat: int) -> str:
    state, (fold, size) = turn
    if fold:
        deed = "folded"
    elif size > state.bet_sizes(seat).call:
        deed = "raised" if any(state.bets) else "bet"
    else:
        deed = "called" if size else "checked"
    return f"{deed} {_STREETS[state.round]}"
