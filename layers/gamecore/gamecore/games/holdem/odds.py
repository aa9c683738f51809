"""Each hand's chances, and an all-in's board a street at a time."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from gamecore.kit.cards import FACE_DOWN, Cards
from gamecore.kit.odds import Odds

from .equity import pot_shares, quick_share
from .history import BOARD_SIZES, PREFLOP, RIVER, SHOWDOWN
from .rules import HoldemRules
from .views import HoldemSpectatorView

_SHUFFLES = 400  # 19,200 boards, for a standard error of about a third of a point.
_ENDINGS_OF_A_FLOP = 990


def odds(view: HoldemSpectatorView, rules: HoldemRules) -> Odds | None:
    """A split pot counts as half."""
    if any(FACE_DOWN in hand for hand in view.hands):
        return None
    share = _share(view.hands, view.board_cards)
    return Odds("Chance to win the pot", (share, 1 - share))


@lru_cache(maxsize=64)  # A street has several moves.
def _share(hands: tuple[Cards, Cards], board: Cards) -> float:
    if board:
        return pot_shares(hands, board, _ENDINGS_OF_A_FLOP, Random(0))[0]
    return quick_share(*hands, board, _SHUFFLES, Random(0))


def run_out(view: HoldemSpectatorView) -> list[HoldemSpectatorView]:
    deal = view.previous
    if view.round != SHOWDOWN or deal is None:
        return []
    # Betting only ends before the river when the shorter stack is all in.
    staked, held, bankrolls = min(deal.starting_stacks), deal.starting_stacks, view.bankrolls
    all_in = replace(
        view,
        stacks=(held[0] - staked, held[1] - staked),
        pot=2 * staked,
        previous=None,
        bankrolls=bankrolls and (bankrolls[0] - deal.nets[0], bankrolls[1] - deal.nets[1]),
    )
    rounds = range(deal.actions[-1].round if deal.actions else PREFLOP, RIVER)
    return [replace(all_in, round=round, board_cards=deal.board_cards[: BOARD_SIZES[round]]) for round in rounds]
