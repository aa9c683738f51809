from gamecore.games.blackjack.wire import BlackjackDeal, BlackjackMove, BlackjackView
from gamecore.games.four_in_a_row.wire import FourInARowMove, FourInARowView
from gamecore.games.holdem.wire import HoldemDeal, HoldemMove, HoldemView
from gamecore.games.liars_dice.wire import LiarsDiceMove, LiarsDiceRound, LiarsDiceView

from .bots.options import option

__all__ = [
    "BlackjackDeal",
    "BlackjackMove",
    "BlackjackView",
    "FourInARowMove",
    "FourInARowView",
    "HoldemDeal",
    "HoldemMove",
    "HoldemView",
    "LiarsDiceMove",
    "LiarsDiceRound",
    "LiarsDiceView",
    "option",
]
