"""The starter's opponent at Hold'em, where two copies of the starter would check most hands down."""

from croupier import HoldemMove, HoldemView
from gamecore.games.holdem import starter

GAME = "holdem"


def move(view: HoldemView) -> HoldemMove:
    has_high_card = any(card[0] in "JQKA" for card in view.player_hand)
    if view.call_size == 0 and view.min_raise_size is not None and has_high_card:
        return HoldemMove(bet_size=min(view.min_raise_size * max(1, len(view.board_cards) - 2), view.max_bet_size))
    return starter.move(view)
