"""What a seat and a spectator may know. The bot API's models say what each field means."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gamecore.kit.cards import FACE_DOWN, Cards

from . import hands
from .hands import DealCards, dealer_of
from .history import BOARD_SIZES, SHOWDOWN, Action, Chips, EndedDeal

HIDDEN_HAND = (FACE_DOWN, FACE_DOWN)
_KEPT = 256  # These parts of a view are the same for several moves.


class SeenAction(NamedTuple):
    round: int
    is_player: bool
    fold: bool
    bet_size: int


class SeenDeal(NamedTuple):
    deal_number: int
    is_dealer: bool
    actions: tuple[SeenAction, ...]
    board_cards: Cards
    player_hand: Cards
    opponent_hand: Cards
    net: int


@dataclass(slots=True)  # Not frozen, which would make it four times as slow to build.
class HoldemView:
    deal_number: int
    deal_count: int
    small_blind: int
    big_blind: int
    is_dealer: bool
    round: int
    board_cards: Cards
    player_hand: Cards
    opponent_hand: Cards
    player_stack: int
    opponent_stack: int
    player_round_bet_total: int
    opponent_round_bet_total: int
    pot_after_previous_round: int
    call_size: int
    min_raise_size: int | None
    max_bet_size: int
    deal_actions: tuple[SeenAction, ...]
    previous_deal: SeenDeal | None
    ended_deals: tuple[SeenDeal, ...]
    bankroll: int | None


@dataclass(frozen=True, slots=True)
class SpectatorDeal:
    deal_number: int
    dealer: int
    starting_stacks: Chips
    hands: tuple[Cards, Cards]
    board_cards: Cards
    actions: tuple[Action, ...]
    showdown: bool
    nets: Chips


@dataclass(frozen=True, slots=True)
class HoldemSpectatorView:
    deal_number: int
    deal_count: int
    dealer: int
    round: int
    board_cards: Cards
    hands: tuple[Cards, Cards]
    stacks: Chips
    bets: Chips
    pot: int
    actions: tuple[Action, ...]
    previous: SpectatorDeal | None
    bankrolls: Chips | None


def seat_cards(cards: DealCards, round: int, seat: int) -> tuple[Cards, Cards, Cards]:
    """The board, the seat's hand and its opponent's, as the seat sees them in this round."""
    held, board = cards
    return board[: BOARD_SIZES[round]], held[seat], held[1 - seat] if round == SHOWDOWN else HIDDEN_HAND


def spectator_cards(seed: str, deal_number: int, round: int, revealed: bool) -> tuple[Cards, tuple[Cards, Cards]]:
    """The board and both hands, as a spectator sees them in this round."""
    held, board = hands.deal_cards(seed, deal_number)
    return board[: BOARD_SIZES[round]], held if revealed or round == SHOWDOWN else (HIDDEN_HAND, HIDDEN_HAND)


@lru_cache(_KEPT)
def seen_actions(actions: tuple[Action, ...], seat: int) -> tuple[SeenAction, ...]:
    return tuple([SeenAction(round, actor == seat, fold, bet_size) for round, actor, fold, bet_size in actions])


@lru_cache(_KEPT)
def seen_deal(cards: DealCards, deal: EndedDeal, seat: int) -> SeenDeal:
    board, player_hand, opponent_hand = seat_cards(cards, deal.round, seat)
    return SeenDeal(
        deal_number=deal.number,
        is_dealer=seat == dealer_of(deal.number),
        actions=seen_actions(deal.actions, seat),
        board_cards=board,
        player_hand=player_hand,
        opponent_hand=opponent_hand,
        net=deal.nets[seat],
    )


def spectator_deal(seed: str, deal: EndedDeal, revealed: bool) -> SpectatorDeal:
    board, held = spectator_cards(seed, deal.number, deal.round, revealed)
    return SpectatorDeal(
        deal_number=deal.number,
        dealer=dealer_of(deal.number),
        starting_stacks=deal.starting_stacks,
        hands=held,
        board_cards=board,
        actions=deal.actions,
        showdown=deal.round == SHOWDOWN,
        nets=deal.nets,
    )
