from gamecore.games.blackjack.wire import BlackjackDeal, BlackjackMove, BlackjackView
from gamecore.games.four_in_a_row.wire import FourInARowMove, FourInARowView
from gamecore.games.holdem.wire import HoldemDeal, HoldemMove, HoldemView
from gamecore.games.liars_dice.wire import LiarsDiceMove, LiarsDiceRound, LiarsDiceView
from gamecore.kit.state import IllegalMove

from . import poker as poker
from . import rl as rl
from .bots.options import option
from .lab.position import Position, imagine, new_game

__all__ = [
    "BlackjackDeal",
    "BlackjackMove",
    "BlackjackView",
    "FourInARowMove",
    "FourInARowView",
    "HoldemDeal",
    "HoldemMove",
    "HoldemView",
    "IllegalMove",
    "LiarsDiceMove",
    "LiarsDiceRound",
    "LiarsDiceView",
    "Position",
    "imagine",
    "new_game",
    "option",
]
