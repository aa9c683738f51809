"""Duplicate Blackjack: two seats each play the dealer, at the same time, from their own copies of one shoe.

The dealer stands on every 17 and doesn't peek. A seat may double on any cards; there is no split, insurance or
surrender. The larger stack wins once a stack or the shoe runs out. The options are in `BlackjackRules`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple, Self

from gamecore.kit.cards import FACE_DOWN, PACK, Cards
from gamecore.kit.chance import Stream
from gamecore.kit.moves import MovesWithAmounts
from gamecore.kit.outcome import Outcome
from gamecore.kit.state import IllegalMove, State, require_range

HIT, STAND, DOUBLE = ACTIONS = ("HIT", "STAND", "DOUBLE")
FEWEST_CARDS = 20  # No deal starts with fewer in the shoe.
MAX_STACK = 2**31 - 1  # Clients read a stack as a signed 32-bit integer, so winnings stop here.
SHOE_LABEL = "blackjack"

_SEATS = (0, 1)
_OPENING = 4  # Player, dealer (up), player, dealer (face down).
_POINTS = dict(zip("A23456789TJQK", (*range(1, 11), 10, 10, 10), strict=True))

DealResult = Literal["WON_BY_SHOWDOWN", "WON_BY_BUSTING", "LOST_BY_SHOWDOWN", "LOST_BY_BUSTING", "PUSH"]


@dataclass(frozen=True, slots=True)
class BlackjackRules:
    stack: int = 1000
    packs: int = 4
    natural_pays: float = 1

    def __post_init__(self) -> None:
        require_range("stack", self.stack, 1, 1_000_000)
        require_range("packs", self.packs, 1, 8)
        if not 1 <= self.natural_pays <= 2:
            raise ValueError(f"natural_pays must be from 1 to 2, not {self.natural_pays}")


class BlackjackMove(NamedTuple):
    bet_size: int | None = None
    action: str | None = None


@dataclass(frozen=True, slots=True)
class BlackjackView:
    deal_number: int
    round: int
    player_stack: int
    player_bet: int
    opponent_stack: int
    player_cards: Cards
    dealer_cards: Cards
    all_cards_seen: Cards
    cards_remaining: int
    previous_deal_player_cards: Cards
    previous_deal_dealer_cards: Cards
    previous_deal_result: DealResult | Literal["N/A"]


@dataclass(frozen=True, slots=True)
class Hand:
    """One seat's deal against the dealer, with every card face up."""

    bet: int = 0
    doubled: bool = False
    player_cards: Cards = ()
    dealer_cards: Cards = ()
    result: DealResult | None = None
    net: int = 0

    @property
    def player_total(self) -> int:
        return total(self.player_cards).points

    @property
    def dealer_total(self) -> int:
        return total(self.dealer_cards).points

    @property
    def cards_used(self) -> int:
        return len(self.player_cards) + len(self.dealer_cards)


@dataclass(frozen=True, slots=True)
class FinishedDeal:
    deal_number: int
    player_opening_cards: Cards
    dealer_opening_cards: Cards
    nets: tuple[int, ...]
    hands: tuple[Hand, ...]  # Empty unless revealed: a seat never learns how the other bet or played.


@dataclass(frozen=True, slots=True)
class BlackjackSpectatorView:
    """The table as this deal began. Only `hands`, which is empty unless revealed, follows the play."""

    deal_number: int
    cards_remaining: int
    stacks: tuple[int, ...]
    hands: tuple[Hand, ...]
    previous: FinishedDeal | None


class Total(NamedTuple):
    points: int
    soft: bool  # An ace is counting as 11.


def total(cards: Sequence[str]) -> Total:
    points = sum(_POINTS[card[0]] for card in cards)
    soft = points <= 11 and any(card[0] == "A" for card in cards)
    return Total(points + 10 if soft else points, soft)


def is_natural(cards: Sequence[str]) -> bool:
    return len(cards) == 2 and total(cards).points == 21


def dealer_draws(cards: Sequence[str]) -> bool:
    return total(cards).points < 17


@lru_cache(maxsize=256)
def shuffled_shoe(seed: str, packs: int) -> Cards:
    return Stream(seed, SHOE_LABEL).draw(PACK * packs, len(PACK) * packs)


def _finish(player: Cards, dealer: Cards, rest: Cards) -> tuple[Cards, DealResult]:
    """The dealer's last cards and the result, once the player takes no more."""
    points = total(player).points
    if points > 21:
        return dealer, "LOST_BY_BUSTING"
    while dealer_draws(dealer) and not is_natural(player):
        if not rest:
            return dealer, "PUSH"
        dealer, rest = (*dealer, rest[0]), rest[1:]
    if total(dealer).points > 21:
        return dealer, "WON_BY_BUSTING"
    ours, theirs = (points, is_natural(player)), (total(dealer).points, is_natural(dealer))
    if ours == theirs:
        return dealer, "PUSH"
    return dealer, "WON_BY_SHOWDOWN" if ours > theirs else "LOST_BY_SHOWDOWN"


class Play(NamedTuple):
    """What one seat has chosen in a deal. Its cards and its result follow from the shoe."""

    stack: int  # Before the deal.
    bet: int = 0
    draws: int = 0  # Cards asked for.
    last_action: str | None = None


class Deal(NamedTuple):
    place: int  # Of its first card in the shoe.
    plays: tuple[Play, ...]


@dataclass(frozen=True, slots=True)
class Blackjack(State[BlackjackRules, BlackjackMove, BlackjackView]):
    game: ClassVar[str] = "blackjack"
    rules_type: ClassVar[type[BlackjackRules]] = BlackjackRules
    move_type: ClassVar[type[BlackjackMove]] = BlackjackMove

    rules: BlackjackRules
    seed: str = field(repr=False)
    deal: Deal
    deal_number: int = 1
    previous: Deal | None = None
    gone: frozenset[int] = frozenset()

    @classmethod
    def start(cls, rules: BlackjackRules, seed: str, seats: int = 2) -> Self:
        return cls(rules, seed, Deal(0, (Play(rules.stack), Play(rules.stack))))

    @property
    def movers(self) -> frozenset[int]:
        if self.outcome is not None:
            return frozenset()
        return frozenset(seat for seat in _SEATS if self.hand(self.deal, seat).result is None)

    @property
    def outcome(self) -> Outcome | None:
        stacks = [play.stack for play in self.deal.plays]
        if not self.gone and all(stacks) and len(self._shoe) - self.deal.place >= FEWEST_CARDS:
            return None
        # A seat that stays in a running game has chips, and so beats one that leaves with none.
        return Outcome.by_payoff([(0 if seat in self.gone else stacks[seat]) - self.rules.stack for seat in _SEATS])

    def legal_moves(self, seat: int) -> Sequence[BlackjackMove]:
        if seat not in self.movers:
            return ()
        play = self.deal.plays[seat]
        if play.bet:
            return tuple(BlackjackMove(action=action) for action in ACTIONS)
        return MovesWithAmounts((), BlackjackMove, "bet_size", range(1, play.stack + 1))

    def check(self, seat: int, move: BlackjackMove) -> BlackjackMove:
        if self.outcome is not None:
            raise IllegalMove("The game has ended.")
        if seat not in self.movers:
            raise IllegalMove("You have finished this deal. The next starts when your opponent has too.")
        play = self.deal.plays[seat]
        if play.bet:
            if move.action not in ACTIONS:
                raise IllegalMove("Your bet is placed, so the move needs an action: HIT, STAND or DOUBLE.")
            return BlackjackMove(action=move.action)
        if move.bet_size is None or not 1 <= move.bet_size <= play.stack:
            raise IllegalMove(f"A deal starts with a bet, from 1 to your stack of {play.stack:,}.")
        return BlackjackMove(bet_size=move.bet_size)

    def after(self, seat: int, move: BlackjackMove) -> Self:
        bet_size, action = self.check(seat, move)
        plays = list(self.deal.plays)
        stack, bet, draws, _ = plays[seat]
        if bet_size is not None:
            plays[seat] = Play(stack, bet_size)
        else:
            bet = min(2 * bet, stack) if action == DOUBLE else bet
            plays[seat] = Play(stack, bet, draws if action == STAND else draws + 1, action)

        deal = Deal(self.deal.place, tuple(plays))
        hands = self._hands(deal)
        if any(hand.result is None for hand in hands):
            return replace(self, deal=deal)
        next_deal = Deal(
            deal.place + max(hand.cards_used for hand in hands),
            tuple(Play(play.stack + hand.net) for play, hand in zip(plays, hands, strict=True)),
        )
        return replace(self, deal=next_deal, deal_number=self.deal_number + 1, previous=deal)

    def without(self, seats: frozenset[int]) -> Self:
        return replace(self, gone=seats) if self.outcome is None else self

    def is_lost(self, seat: int) -> bool:
        # A seat's own view has the deal that it has just lost, which is settled only once both have finished.
        chips = [view.player_stack + view.player_bet for view in map(self.view, _SEATS)]
        return 2 * chips[seat] <= chips[1 - seat]

    def view(self, seat: int) -> BlackjackView:
        shoe, place, play = self._shoe, self.deal.place, self.deal.plays[seat]
        deal_number, hand = self.deal_number, self.hand(self.deal, seat)
        if hand.result is None:
            last = Hand() if self.previous is None else self.hand(self.previous, seat)
        else:
            # The first to finish waits at the start of the next deal, as far as its own cards took it.
            deal_number, place, play = deal_number + 1, place + hand.cards_used, Play(play.stack + hand.net)
            last, hand = hand, Hand()
        up_card = hand.dealer_cards[:1]
        return BlackjackView(
            deal_number=deal_number,
            round=2 + play.draws if play.bet else 1,
            player_stack=play.stack - play.bet,
            player_bet=play.bet,
            opponent_stack=self.deal.plays[1 - seat].stack,
            player_cards=hand.player_cards,
            dealer_cards=(*up_card, FACE_DOWN) if up_card else (),
            all_cards_seen=shoe[:place] + hand.player_cards[:1] + up_card + hand.player_cards[1:],
            cards_remaining=len(shoe) - place - hand.cards_used,
            previous_deal_player_cards=last.player_cards,
            previous_deal_dealer_cards=last.dealer_cards,
            previous_deal_result=last.result or "N/A",
        )

    def spectator_view(self, *, revealed: bool) -> BlackjackSpectatorView:
        previous = None
        if self.previous is not None:
            hands = self._hands(self.previous)
            previous = FinishedDeal(
                deal_number=self.deal_number - 1,
                player_opening_cards=hands[0].player_cards[:2],
                dealer_opening_cards=hands[0].dealer_cards[:2],
                nets=tuple(hand.net for hand in hands),
                hands=hands if revealed else (),
            )
        return BlackjackSpectatorView(
            deal_number=self.deal_number,
            cards_remaining=len(self._shoe) - self.deal.place,
            stacks=tuple(play.stack for play in self.deal.plays),
            hands=self._hands(self.deal) if revealed else (),
            previous=previous,
        )

    @property
    def _shoe(self) -> Cards:
        return shuffled_shoe(self.seed, self.rules.packs)

    def _hands(self, deal: Deal) -> tuple[Hand, ...]:
        return tuple(self.hand(deal, seat) for seat in _SEATS)

    def hand(self, deal: Deal, seat: int) -> Hand:
        play = deal.plays[seat]
        if not play.bet:
            return Hand()
        cards = self._shoe[deal.place :]
        end = _OPENING + play.draws
        player, dealer = cards[0:_OPENING:2] + cards[_OPENING:end], cards[1:_OPENING:2]
        result: DealResult | None = None
        if end > len(cards):
            result = "PUSH"
        elif play.last_action in (STAND, DOUBLE) or is_natural(player) or total(player).points > 21:
            dealer, result = _finish(player, dealer, cards[end:])
        return Hand(play.bet, play.last_action == DOUBLE, player, dealer, result, self._net(play, player, result))

    def _net(self, play: Play, player: Cards, result: DealResult | None) -> int:
        if result in (None, "PUSH"):
            return 0
        if result in ("LOST_BY_SHOWDOWN", "LOST_BY_BUSTING"):
            return -play.bet
        # Through its decimal digits, because 1.15 as a float pays 114 on a bet of 100.
        won = int(play.bet * Fraction(str(self.rules.natural_pays))) if is_natural(player) else play.bet
        return min(won, MAX_STACK - play.stack)
