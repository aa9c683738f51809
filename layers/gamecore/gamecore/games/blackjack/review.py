"""Where a seat wins and loses its chips."""

from gamecore.kit.drawing import spaced
from gamecore.kit.review import DealReview, Turn

from .state import BlackjackRules, FinishedDeal

UNIT, DEAL = "chips", "deal"
_ACTIONS = {None: "had no choice after its bet", "HIT": "hit", "STAND": "stood", "DOUBLE": "doubled"}


def review_deal(deal: FinishedDeal, rules: BlackjackRules, seat: int, last_turn: Turn | None) -> DealReview:
    hand, action = deal.hands[seat], _ACTIONS[last_turn.move.action] if last_turn else "did not bet"
    story = f"bet {hand.bet:,}, {spaced(hand.player_cards)} against {spaced(hand.dealer_cards)}, {action}"
    return DealReview(hand.net, story, {"Its last action": action})
