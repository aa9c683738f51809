"""Short ways to set up and play a deal of Hold'em."""

from gamecore.games.holdem import hands
from gamecore.games.holdem.betting import HoldemMove
from gamecore.games.holdem.hands import DealCards
from gamecore.games.holdem.rules import HoldemRules
from gamecore.games.holdem.state import Holdem

SEED = "5e" * 32
DEALER, BIG_BLIND = 0, 1  # In the first deal.


def holdem(stacks=(1000, 1000), betting="standard", seed=SEED, number=1, **rules):
    return Holdem.deal(HoldemRules(betting=betting, **rules), seed, number, tuple(stacks))


def play(state, *moves):
    """Each move is the chips that the mover adds, or "fold"."""
    for move in moves:
        state = state.after(state.mover, HoldemMove(fold=True) if move == "fold" else HoldemMove(bet_size=move))
    return state


def fix_cards(monkeypatch, *hands_and_board):
    """Every deal gets these cards: each seat's and then the board, written like "AS KD"."""
    *held, board = (tuple(cards.split()) for cards in hands_and_board)
    cards = DealCards(tuple(held), board)
    monkeypatch.setattr(hands, "deal_cards", lambda seed, deal_number, seats=2: cards)
