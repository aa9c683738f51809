"""The chips that the cards gave each seat.

A deal's luck is the pot times the change in a hand's share of it, summed over the dealing and each turn of the board.
The pot is fixed before those cards are seen, so the luck averages 0 whatever the bots do.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from random import Random

from gamecore.kit.cards import PACK, Cards
from gamecore.kit.chance import block

from . import hands
from .betting import HoldemMove
from .equity import quick_share
from .hands import hand_rank
from .history import BOARD_SIZES, PREFLOP, RIVER, SHOWDOWN
from .state import Holdem

Turn = tuple[Holdem, HoldemMove]

_BIG_BLINDS_A_SHUFFLE, _MOST_SHUFFLES = 25, 4  # A share that more chips ride on is sampled more closely.


def heads_up_luck(turns: Iterable[Turn], deals: int) -> list[float]:
    """Over the first deals. It is reckoned for seat 0, so that a pair of games played alike cancels exactly."""
    by_deal = groupby(turns, key=lambda turn: turn[0].deal_number)
    luck = sum(_luck(list(moves)) for number, moves in by_deal if number <= deals)
    return [luck, -luck]


def _luck(turns: list[Turn]) -> float:
    """Seat 0's, in chips."""
    state, (fold, size) = turns[-1]
    rules = state.rules
    pots = {before.round: before.pot for before, _ in turns}  # As each round's cards were dealt.
    pots[PREFLOP] = 2 * min(rules.big_blind, rules.stack)
    if not fold:
        assert state.mover is not None
        last_pot = state.pot + 2 * (state.bets[state.mover] + (size or 0))
        pots |= dict.fromkeys(range(state.round + 1, RIVER + 1), last_pot)
    # Gathered by share, the sum needs only those of the last round, and of rounds in which the pot grew.
    luck = -pots[PREFLOP] / 2
    for round, pot in pots.items():
        if weight := pot - pots.get(round + 1, 0):
            shuffles = min(1 + abs(weight) // (_BIG_BLINDS_A_SHUFFLE * rules.big_blind), _MOST_SHUFFLES)
            luck += weight * _share(state.seed, state.deal_number, round, shuffles)
    return luck


@lru_cache(maxsize=4096)  # The other game of the pair asks for most of them again.
def _share(seed: str, deal_number: int, round: int, shuffles: int) -> float:
    (first, second), board = hands.deal_cards(seed, deal_number)
    if round == RIVER:
        mine, theirs = hand_rank(first + board), hand_rank(second + board)
        return 0.5 if mine == theirs else float(mine < theirs)
    luck = Random(block(seed, f"holdem/shares/{round}", deal_number))
    return quick_share(first, second, board[: BOARD_SIZES[round]], shuffles, luck)


def table_luck(turns: Iterable[Turn], seats: int) -> list[float]:
    """Of the board alone: that of the dealing would cancel once every bot has had every seat.

    Only what was settled before the cards came is used, as a seat may leave because of them.
    """
    lucks = [0.0] * seats
    for (number, round), moves in groupby(turns, key=lambda turn: (turn[0].deal_number, turn[0].round)):
        *_, (state, move) = moves
        if round == RIVER or (shown := _round_after(state, move)) == round:
            continue
        for pot, rivals in _pots(state, move):
            before, after = (_shares(state.seed, number, seats, each, rivals) for each in (round, shown))
            for seat, was, now in zip(rivals, before, after, strict=True):
                lucks[seat] += pot * (now - was)
    return lucks


def _round_after(state: Holdem, move: HoldemMove) -> int:
    """The last whose cards are on the board once the move has been played."""
    assert state.mover is not None
    after = state.after(state.mover, move)
    ended = after.previous
    round = ended.round if ended and ended.number == state.deal_number else after.round
    return RIVER if round == SHOWDOWN else round


def _pots(state: Holdem, move: HoldemMove) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each that is contested after the move, and by which seats."""
    assert state.mover is not None
    staked = list(state.staked)
    staked[state.mover] += move.bet_size or 0
    folded = state.folded | {state.mover} if move.fold else state.folded
    rivals, counted = tuple(seat for seat in range(len(staked)) if seat not in folded), 0
    while len(rivals) > 1:
        level = min([staked[seat] for seat in rivals])
        up_to_level = sum([min(chips, level) for chips in staked])
        yield up_to_level - counted, rivals
        rivals, counted = tuple(seat for seat in rivals if staked[seat] > level), up_to_level


# These three hold a game's worth, as the other games on the same cards ask for most of them again.
@lru_cache(maxsize=4096)
def _shares(seed: str, deal_number: int, seats: int, round: int, rivals: tuple[int, ...]) -> Sequence[float]:
    shares = [0.0] * len(rivals)
    showdowns = list(zip(*(_ranks(seed, deal_number, seats, round, seat) for seat in rivals), strict=True))
    for ranks in showdowns:
        best = min(ranks)
        if (winners := ranks.count(best)) == 1:
            shares[ranks.index(best)] += 1
        else:
            shares = [share + (rank == best) / winners for share, rank in zip(shares, ranks, strict=True)]
    return [share / len(showdowns) for share in shares]


@lru_cache(maxsize=4096)
def _ranks(seed: str, deal_number: int, seats: int, round: int, seat: int) -> Sequence[int]:
    held = hands.deal_cards(seed, deal_number, seats).hands[seat]
    return [hand_rank(held + board) for board in _boards(seed, deal_number, seats, round)]


@lru_cache(maxsize=1024)
def _boards(seed: str, deal_number: int, seats: int, round: int) -> Sequence[Cards]:
    """The board completed from each place in a shuffled pack, so that every unseen card comes equally often."""
    held, board = hands.deal_cards(seed, deal_number, seats)
    if round == RIVER:
        return [board]
    shown = board[: BOARD_SIZES[round]]
    known, to_come = set(shown).union(*held), 5 - len(shown)
    unseen = [card for card in PACK if card not in known]
    Random(block(seed, f"holdem/shares/{round}", deal_number)).shuffle(unseen)
    ring = (*unseen, *unseen[:to_come])
    return [shown + ring[at : at + to_come] for at in range(len(unseen))]
