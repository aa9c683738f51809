from gamecore.games.blackjack import wire as _blackjack
from gamecore.games.four_in_a_row import wire as _four_in_a_row
from gamecore.games.holdem import wire as _holdem
from gamecore.games.liars_dice import wire as _liars_dice

HoldemView = _holdem.HoldemState
HoldemMove = _holdem.HoldemWireMove
BlackjackView = _blackjack.BlackjackState
BlackjackMove = _blackjack.BlackjackWireMove
FourInARowView = _four_in_a_row.FourInARowState
FourInARowMove = _four_in_a_row.FourInARowWireMove
LiarsDiceView = _liars_dice.LiarsDiceState
LiarsDiceMove = _liars_dice.LiarsDiceWireMove
HoldemDeal = _holdem.HoldemPreviousDeal
BlackjackDeal = _blackjack.BlackjackDeal
LiarsDiceRound = _liars_dice.LiarsDicePreviousRound
