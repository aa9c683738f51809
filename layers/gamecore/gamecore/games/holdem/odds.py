"""Each hand's chances, and an all-in's board a street at a time."""

from dataclasses import replace
from functools import lru_cache
from operator import and_, sub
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
    """Of the main pot. A split pot counts in part."""
    contenders = [seat for seat, folded in enumerate(view.folded) if not folded]
    held = tuple(view.hands[seat] for seat in contenders)
    if len(held) < 2 or any(FACE_DOWN in hand for hand in held):
        return None
    shares = dict(zip(contenders, _shares(held, view.board_cards), strict=True))
    return Odds("Chance to win the pot", tuple(map(shares.get, range(len(view.hands)))))


@lru_cache(maxsize=64)  # A street has several moves.
def _shares(hands: tuple[Cards, ...], board: Cards) -> list[float]:
    if board or len(hands) > 2:
        return [min(share, 1) for share in pot_shares(hands, board, _ENDINGS_OF_A_FLOP, Random(0))]
    share = quick_share(hands[0], hands[1], board, _SHUFFLES, Random(0))
    return [share, 1 - share]


def run_out(view: HoldemSpectatorView) -> list[HoldemSpectatorView]:
    deal = view.previous
    if view.round != SHOWDOWN or deal is None:
        return []
    # Betting only ends before the river when all but the largest stack are all in.
    held, bankrolls = deal.starting_stacks, view.bankrolls
    most = sorted(stack for stack, folded in zip(held, deal.folded, strict=True) if not folded)[-2]
    staked = [
        -net if folded else min(stack, most) for stack, net, folded in zip(held, deal.nets, deal.folded, strict=True)
    ]
    all_in = replace(
        view,
        stacks=tuple(map(sub, held, staked)),
        pot=sum(staked),
        previous=None,
        bankrolls=bankrolls and tuple(map(sub, bankrolls, deal.nets)),
        out=tuple(map(and_, view.out, deal.folded)),
    )
    rounds = range(deal.actions[-1].round if deal.actions else PREFLOP, RIVER)
    return [replace(all_in, round=round, board_cards=deal.board_cards[: BOARD_SIZES[round]]) for round in rounds]
