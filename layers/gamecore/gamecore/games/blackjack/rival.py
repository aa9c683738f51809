"""The starter's opponent at Duplicate Blackjack, where two copies of one bot would always draw."""

from croupier import BlackjackMove, BlackjackView
from gamecore.games.blackjack.starter import total

GAME = "blackjack"


def move(view: BlackjackView) -> BlackjackMove:
    if view.round == 1:
        return BlackjackMove(bet_size=min(25, view.player_stack))
    points = total(view.player_cards)
    if points in (10, 11):
        return BlackjackMove(action="DOUBLE")
    enough = 12 if view.dealer_cards[0][0] in "23456" else 17
    return BlackjackMove(action="HIT" if points < enough else "STAND")
