"""A Texas Hold'em bot. It raises with a pair, calls small bets and folds to the rest."""

from croupier import HoldemMove, HoldemView

GAME = "holdem"


def move(view: HoldemView) -> HoldemMove:
    # A card is a rank and a suit: "TH" is the ten of hearts.
    first, second = (card[0] for card in view.player_hand)
    board = [card[0] for card in view.board_cards]
    has_pair = first == second or first in board or second in board

    # To improve: value high cards, straights and flushes, and size bets by the pot.
    if has_pair and view.min_raise_size is not None and view.player_round_bet_total <= view.big_blind:
        return HoldemMove(bet_size=view.min_raise_size)
    if has_pair or view.call_size <= view.big_blind:
        return HoldemMove(bet_size=view.call_size)  # A call of 0 is a check.
    return HoldemMove(fold=True)
