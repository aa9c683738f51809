"""House bots for Duplicate Blackjack."""

from random import Random

from .state import ACTIONS, DOUBLE, FEWEST_CARDS, HIT, STAND, BlackjackMove, BlackjackView, total

# Basic strategy: for each total, the dealer's up cards (an ace is 11) to double or to stand against.
# It doubles less than a casino's chart, because the dealer doesn't peek and a hand may still double after a hit.
_DOUBLE_HARD = {9: range(4, 7), 10: range(2, 10), 11: range(2, 10)}
_DOUBLE_SOFT = {14: range(6, 7), 15: range(5, 7), 16: range(4, 7), 17: range(3, 7), 18: range(3, 7)}
_STAND_HARD = {12: range(4, 7)} | dict.fromkeys(range(13, 17), range(2, 7)) | dict.fromkeys(range(17, 22), range(2, 12))
_STAND_SOFT = {18: range(2, 9)} | dict.fromkeys(range(19, 22), range(2, 12))

_CHASE_FROM = FEWEST_CARDS + 48  # About eight deals from the end.


def practise(view: BlackjackView, luck: Random) -> BlackjackMove:
    if view.round == 1:
        return BlackjackMove(bet_size=luck.randint(1, view.player_stack))
    return BlackjackMove(action=luck.choice(ACTIONS))


def competition(view: BlackjackView, luck: Random) -> BlackjackMove:
    if view.round == 1:
        return BlackjackMove(bet_size=_bet(view, luck))
    return BlackjackMove(action=_action(view))


def _bet(view: BlackjackView, luck: Random) -> int:
    """The dealer has the edge and only the lead counts, so bet the least until the end is near, then chase."""
    if view.cards_remaining > _CHASE_FROM:
        return 1
    # A varied margin, so that an opponent can't know the bet and cover it by one chip.
    margin = luck.randint(1, 1 + view.opponent_stack // 50)
    return max(1, min(view.player_stack, view.opponent_stack + margin - view.player_stack))


def _action(view: BlackjackView) -> str:
    points, soft = total(view.player_cards)
    up_card = total(view.dealer_cards[:1]).points
    # Doubling gives up further cards, which only a full second bet pays for.
    if view.player_stack >= view.player_bet and up_card in (_DOUBLE_SOFT if soft else _DOUBLE_HARD).get(points, ()):
        return DOUBLE
    return STAND if up_card in (_STAND_SOFT if soft else _STAND_HARD).get(points, ()) else HIT
