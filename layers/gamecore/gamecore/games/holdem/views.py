"""What a seat and a spectator may know. The bot API's models say what each field means."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

from gamecore.kit.cards import FACE_DOWN, Cards

from . import hands
from .hands import DealCards
from .history import BOARD_SIZES, SHOWDOWN, Action, Chips, EndedDeal, has_moved, since_last_move
from .seating import NOBODY, Positions, Seating, Seats, positions, positions_from, seats_after
from .table import Table

Hands = tuple[Cards, ...]  # By seat. Empty for a seat that was not dealt in.
HIDDEN_HAND = (FACE_DOWN, FACE_DOWN)
_KEPT = 256  # These parts of a view are the same for several moves.
_NONES = repeat(None)


class SeenAction(NamedTuple):
    round: int
    is_player: bool
    fold: bool
    bet_size: int
    seat: int


class SeenSeat(NamedTuple):
    stack: int
    round_bet_total: int
    deal_bet_total: int
    folded: bool
    hand: Cards
    out: bool
    bankroll: int | None


class SeenDeal(NamedTuple):
    deal_number: int
    is_dealer: bool
    actions: tuple[SeenAction, ...]
    board_cards: Cards
    player_hand: Cards
    opponent_hand: Cards
    net: int
    dealer: int
    hands: Hands
    folded: tuple[bool, ...]
    nets: Chips


@dataclass(slots=True)  # Not frozen, which would make it four times as slow to build.
class HoldemView:
    seat: int
    opponent: int
    seats: tuple[SeenSeat, ...]
    deal_number: int
    deal_count: int
    small_blind: int
    big_blind: int
    mover: int | None
    dealer: int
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

    @property
    def pot_to_call(self) -> int:
        """What a call would play for: the pot and the bets, without any part of one that this seat can't match."""
        matched = self.player_round_bet_total + self.call_size
        return self.pot_after_previous_round + sum([min(each.round_bet_total, matched) for each in self.seats])


@dataclass(frozen=True, slots=True)
class SpectatorDeal:
    deal_number: int
    dealer: int
    starting_stacks: Chips
    hands: Hands
    board_cards: Cards
    actions: tuple[Action, ...]
    showdown: bool
    nets: Chips
    folded: tuple[bool, ...]

    @property
    def positions(self) -> Positions:
        absent = frozenset(seat for seat, hand in enumerate(self.hands) if not hand)
        return positions_from(self.dealer, len(self.hands), absent)


@dataclass(frozen=True, slots=True)
class HoldemSpectatorView:
    deal_number: int
    deal_count: int
    dealer: int
    round: int
    board_cards: Cards
    hands: Hands
    stacks: Chips
    bets: Chips
    pot: int
    actions: tuple[Action, ...]
    previous: SpectatorDeal | None
    bankrolls: Chips | None
    mover: int | None
    folded: tuple[bool, ...]
    out: tuple[bool, ...]


def seat_view(state: Table, seat: int) -> HoldemView:
    rules, stacks, bets, folded, bankrolls = state.rules, state.stacks, state.bets, state.folded, state.bankrolls
    count, absent, dealer = len(stacks), state.seating.absent, state.positions.dealer
    cards = hands.deal_cards(state.seed, state.deal_number, count)
    held = _seen_hands(cards.hands, state.round == SHOWDOWN, folded, absent, seat)
    previous = None
    news: tuple[SeenDeal, ...] = ()
    if last := state.previous:
        previous = _seen_deal(hands.deal_cards(state.seed, last.number, count), last, seat)
        if state.is_between_deals or not has_moved(seat, state.actions, folded - absent):
            news = _seen_since_last_move(state, seat) if state.earlier else (previous,)
    opponent = 1 - seat if count == 2 else _opponent(state, cards, seat)
    sizes = state.bet_sizes(seat)
    return HoldemView(  # By position, which takes a third of the time.
        seat,
        opponent,
        tuple(
            map(
                _seen_seat,
                stacks,
                bets,
                state.staked,
                _flags(folded, count),
                held,
                _flags(state.out, count),
                bankrolls or _NONES,
            )
        ),
        state.deal_number,
        rules.deals,
        rules.small_blind,
        rules.big_blind,
        state.mover,
        dealer,
        seat == dealer,
        state.round,
        cards.board[: BOARD_SIZES[state.round]],
        held[seat],
        held[opponent],
        stacks[seat],
        stacks[opponent],
        bets[seat],
        bets[opponent],
        state.pot,
        sizes.call,
        sizes.min_raise,
        sizes.most,
        _seen_actions(state.actions, seat),
        previous,
        news,
        bankrolls[seat] if bankrolls else None,
    )


def spectator_view(state: Table, revealed: bool) -> HoldemSpectatorView:
    board, held = _spectator_cards(state.seed, state.deal_number, state.round, state.folded, state.seating, revealed)
    return HoldemSpectatorView(
        deal_number=state.deal_number,
        deal_count=state.rules.deals,
        dealer=state.positions.dealer,
        round=state.round,
        board_cards=board,
        hands=held,
        stacks=state.stacks,
        bets=state.bets,
        pot=state.pot,
        actions=state.actions,
        previous=_spectator_deal(state.seed, state.previous, revealed) if state.previous else None,
        bankrolls=state.bankrolls,
        mover=state.mover,
        folded=_flags(state.folded, len(held)),
        out=_flags(state.out, len(held)),
    )


def _seen_since_last_move(state: Table, seat: int) -> tuple[SeenDeal, ...]:
    deals = since_last_move(seat, state.ended_deals)
    return tuple(
        [_seen_deal(hands.deal_cards(state.seed, each.number, len(state.stacks)), each, seat) for each in deals]
    )


def _opponent(state: Table, cards: DealCards, seat: int) -> int:
    """The largest bet. Among equals: a seat that is still in the deal, the larger stack, and the latest in turn."""
    if state.previous and state.is_between_deals:
        return _last_opponent(cards, state.previous, seat)
    *others, _ = seats_after(seat, len(state.stacks))
    bets, folded, absent, stacks = state.bets, state.folded, state.seating.absent, state.stacks
    return max(
        reversed(others), key=lambda other: (bets[other], other not in folded, other not in absent, stacks[other])
    )


@lru_cache(_KEPT)
def _last_opponent(cards: DealCards, deal: EndedDeal, seat: int) -> int:
    """The best other hand that was shown, or the seat that won unseen. If this seat did, the one that lost most."""
    others = [other for other in positions(deal.seating, deal.number).order if other != seat]
    unfolded = [other for other in others if other not in deal.folded]
    if deal.round == SHOWDOWN:
        return min(unfolded, key=lambda other: hands.hand_rank(cards.hands[other] + cards.board))
    return min(unfolded or others, key=deal.nets.__getitem__)


@lru_cache(_KEPT)
def _seen_hands(held: Hands, is_showdown: bool, folded: Seats, absent: Seats, seat: int | None) -> Hands:
    return tuple(
        () if other in absent else hand if other == seat or (is_showdown and other not in folded) else HIDDEN_HAND
        for other, hand in enumerate(held)
    )


_seen_seat = lru_cache(_KEPT)(SeenSeat)


@cache
def _flags(seats: Seats, count: int) -> tuple[bool, ...]:
    return tuple([seat in seats for seat in range(count)])


@lru_cache(_KEPT)
def _seen_actions(actions: tuple[Action, ...], seat: int) -> tuple[SeenAction, ...]:
    return tuple([SeenAction(round, actor == seat, fold, bet_size, actor) for round, actor, fold, bet_size in actions])


@lru_cache(_KEPT)
def _seen_deal(cards: DealCards, deal: EndedDeal, seat: int) -> SeenDeal:
    held = _seen_hands(cards.hands, deal.round == SHOWDOWN, deal.folded, deal.seating.absent, seat)
    dealer = positions(deal.seating, deal.number).dealer
    return SeenDeal(
        deal_number=deal.number,
        is_dealer=seat == dealer,
        actions=_seen_actions(deal.actions, seat),
        board_cards=cards.board[: BOARD_SIZES[deal.round]],
        player_hand=held[seat],
        opponent_hand=held[_last_opponent(cards, deal, seat)],
        net=deal.nets[seat],
        dealer=dealer,
        hands=held,
        folded=_flags(deal.folded, len(held)),
        nets=deal.nets,
    )


def _spectator_cards(
    seed: str, deal_number: int, round: int, folded: Seats, seating: Seating, revealed: bool
) -> tuple[Cards, Hands]:
    """The board and the hands."""
    cards = hands.deal_cards(seed, deal_number, seating.size)
    held = _seen_hands(cards.hands, revealed or round == SHOWDOWN, NOBODY if revealed else folded, seating.absent, None)
    return cards.board[: BOARD_SIZES[round]], held


def _spectator_deal(seed: str, deal: EndedDeal, revealed: bool) -> SpectatorDeal:
    board, held = _spectator_cards(seed, deal.number, deal.round, deal.folded, deal.seating, revealed)
    return SpectatorDeal(
        deal_number=deal.number,
        dealer=positions(deal.seating, deal.number).dealer,
        starting_stacks=deal.starting_stacks,
        hands=held,
        board_cards=board,
        actions=deal.actions,
        showdown=deal.round == SHOWDOWN,
        nets=deal.nets,
        folded=_flags(deal.folded, len(held)),
    )
