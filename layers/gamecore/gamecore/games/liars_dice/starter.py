"""A Liar's Dice bot. It bids on its commonest face, and challenges once the count gets high."""

from croupier import LiarsDiceMove, LiarsDiceView

GAME = "liars_dice"


def move(view: LiarsDiceView) -> LiarsDiceMove:
    face = max(view.dice, key=view.dice.count)
    if not view.bids:
        return LiarsDiceMove(bid_count=1, bid_die=face)

    last = view.bids[-1]
    dice_in_play = sum(seat.dice_count for seat in view.seats)
    # To improve: work out the odds of the bid from your own dice, allow for view.ones_wild, and bluff.
    if last.bid_count > dice_in_play / 3:
        return LiarsDiceMove(challenge=True)
    # A bid raises the count, or keeps it and raises the face.
    count = last.bid_count if face > last.bid_die else last.bid_count + 1
    return LiarsDiceMove(bid_count=count, bid_die=face)
