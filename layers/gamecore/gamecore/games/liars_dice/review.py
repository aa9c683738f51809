"""Where a seat loses its dice, and takes others'."""

from gamecore.kit.review import DealReview, Turn

from .state import EndedRound, LiarsDiceRules, matching

UNIT, DEAL = "dice", "round"


def review_deal(ended: EndedRound, rules: LiarsDiceRules, seat: int, last_turn: Turn | None) -> DealReview:
    if ended.challenger is None or ended.dice is None:
        return DealReview(0, "a seat left", {"The round's end": "a seat left"})
    bid = ended.bids[-1]
    found = sum(matching(dice, bid.bid_die, rules.ones_wild) for dice in ended.dice)
    truth = "true" if found >= bid.bid_count else "false"
    if seat == ended.challenger:
        kind = f"challenged a {truth} bid"
    elif seat == bid.seat:
        kind = f"was challenged on a {truth} bid"
    else:
        return DealReview(0, "others settled it", {"The round's end": "others settled it"})
    story = f"{kind} of {bid.bid_count} x {bid.bid_die}'s, with {found} on the table"
    # How far the loser was from being right.
    blame = found - bid.bid_count + 1 if truth == "true" else bid.bid_count - found
    return DealReview(-1 if seat == ended.loser else 1, story, {"The round's end": kind}, blame)
