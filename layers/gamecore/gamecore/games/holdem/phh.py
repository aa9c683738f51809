"""Hold'em deals as Poker Hand History: TOML, with one table for each hand."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from gamecore.kit.replay import Step, ended_deals

from .betting import HoldemMove
from .history import BOARD_SIZES
from .state import Holdem
from .views import SpectatorDeal


class Turn(NamedTuple):
    before: Holdem
    seat: int
    move: HoldemMove

    @property
    def total(self) -> int:
        """What the seat has bet in the round, with this move."""
        return self.before.bets[self.seat] + (self.move.bet_size or 0)

    @property
    def raised_by(self) -> int:
        return max(0, self.total - max(self.before.bets))


def hand_histories(steps: Sequence[Step], game_id: int, names: Sequence[str]) -> Iterator[str | None]:
    """Each deal that ended, without its table's header. None for one whose betting PHH can't hold."""
    # A deal keeps only its last moves, so they come from the replay.
    turns: defaultdict[int, list[Turn]] = defaultdict(list)
    for before, step in pairwise(steps):
        if isinstance(before.state, Holdem) and isinstance(step.move, HoldemMove):
            turns[before.state.deal_number].append(Turn(before.state, step.seats[0], step.move))
    rules = steps[0].state.rules
    # With equal blinds pokerkit has the big blind move first, unless the other is a post, which is written negative.
    small_blind = -rules.small_blind if rules.small_blind == rules.big_blind else rules.small_blind
    for deal in cast(Iterator[SpectatorDeal], ended_deals(steps, revealed=True)):
        written = _with_full_raises(turns[deal.deal_number])
        if written is None:
            yield None
            continue
        order = (1 - deal.dealer, deal.dealer)  # p1 is the big blind, although the blinds are listed small first.
        fields = {
            "variant": "NT",
            "antes": [0, 0],
            "blinds_or_straddles": [small_blind, rules.big_blind],
            "min_bet": rules.big_blind if rules.betting == "standard" else 1,
            "starting_stacks": [deal.starting_stacks[seat] for seat in order],
            "actions": list(_actions(deal, written, order)),
            "table": game_id,
            "hand": deal.deal_number,
            "seats": [seat + 1 for seat in order],
            "players": [names[seat] for seat in order],
            "finishing_stacks": [deal.starting_stacks[seat] + deal.nets[seat] for seat in order],
        }
        # Integers, printable strings and arrays of them are spelled the same in TOML as in JSON.
        yield "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())


def _with_full_raises(turns: Sequence[Turn]) -> list[Turn] | None:
    """Classic betting allows a raise that is smaller than the one before it. PHH does only as one's own all-in.

    One that puts the other seat all-in can be made larger, as the rest comes back. None if there is any other.
    """
    written = list(turns[:1])
    for last, turn in pairwise(turns):
        state, seat = turn.before, turn.seat
        if last.before.round == state.round and 0 < turn.raised_by < last.raised_by:
            if turn.total < min(stack + bet for stack, bet in zip(state.stacks, state.bets, strict=True)):
                return None
            full = max(state.bets) + last.raised_by - state.bets[seat]
            turn = turn._replace(move=HoldemMove(bet_size=min(full, state.stacks[seat])))
        written.append(turn)
    return written


def _actions(deal: SpectatorDeal, turns: Sequence[Turn], order: tuple[int, int]) -> Iterator[str]:
    player = {seat: f"p{place}" for place, seat in enumerate(order, 1)}
    streets = [deal.board_cards[start:end] for start, end in pairwise(BOARD_SIZES)]
    for seat in order:
        yield f"d dh {player[seat]} {_cards(deal.hands[seat])}"
    dealt, shows_first = 0, order[0]
    for turn in turns:
        if turn.before.round > dealt:
            yield f"d db {_cards(streets[dealt])}"
            dealt, shows_first = dealt + 1, order[0]
        if turn.raised_by:
            shows_first = turn.seat
        yield f"{player[turn.seat]} {'f' if turn.move.fold else f'cbr {turn.total}' if turn.raised_by else 'cc'}"
    if deal.showdown:
        for seat in (shows_first, 1 - shows_first):
            yield f"{player[seat]} sm {_cards(deal.hands[seat])}"
        yield from (f"d db {_cards(street)}" for street in streets[dealt:] if street)


def _cards(cards: Sequence[str]) -> str:
    return "".join(card.capitalize() for card in cards)
