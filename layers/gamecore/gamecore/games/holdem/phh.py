"""Hold'em deals as Poker Hand History: TOML, with one table for each hand."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from gamecore.kit.replay import Step, ended_deals

from .betting import FOLD, HoldemMove
from .history import BOARD_SIZES
from .state import Holdem
from .table import most_by_others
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


def hand_histories(steps: Sequence[Step], game_id: int, names: Sequence[str], left_out: Counter[str]) -> Iterator[str]:
    """Each deal that ended, without its table's header. Counts in `left_out`, by cause, those that PHH can't hold."""
    # A deal keeps only its last moves, so they come from the replay.
    turns: defaultdict[int, list[Turn]] = defaultdict(list)
    left_out_of_turn = set()
    for before, step in pairwise(steps):
        state = cast(Holdem, before.state)
        if isinstance(step.move, HoldemMove):
            turns[state.deal_number].append(Turn(state, step.seats[0], step.move))
        elif (leaving := set(step.seats) - state.folded) == {state.mover}:
            turns[state.deal_number].append(Turn(state, leaving.pop(), FOLD))
        elif leaving:
            left_out_of_turn.add(state.deal_number)
    rules = steps[0].state.rules
    for deal in cast(Iterator[SpectatorDeal], ended_deals(steps, revealed=True)):
        written = _with_full_raises(turns[deal.deal_number]) if rules.betting == "classic" else turns[deal.deal_number]
        if written is None:
            left_out["deals with a raise that is too small for PHH"] += 1
            continue
        if deal.deal_number in left_out_of_turn:
            left_out["deals that a seat left out of turn"] += 1
            continue
        order = deal.positions.order  # With two seats p1 is the big blind, although the blinds are listed small first.
        # With two equal blinds pokerkit has the big blind move first, unless the other is a post, written negative.
        is_post = len(order) == 2 and rules.small_blind == rules.big_blind
        blinds = [-rules.small_blind if is_post else rules.small_blind, rules.big_blind]
        fields = {
            "variant": "NT",
            "antes": [0] * len(order),
            "blinds_or_straddles": blinds + [0] * (len(order) - 2),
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


def _actions(deal: SpectatorDeal, turns: Sequence[Turn], order: tuple[int, ...]) -> Iterator[str]:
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
        yield from (f"{player[seat]} cc" for seat in _never_asked(deal, turns))
        first = order.index(shows_first)
        for seat in (*order[first:], *order[:first]):
            if not deal.folded[seat]:
                yield f"{player[seat]} sm {_cards(deal.hands[seat])}"
        yield from (f"d db {_cards(street)}" for street in streets[dealt:] if street)


def _never_asked(deal: SpectatorDeal, turns: Sequence[Turn]) -> list[int]:
    """PHH wants a check from a seat whose last opponents with chips folded before its turn. We don't ask it."""
    last_round = [turn for turn in turns if turn.before.round == turns[-1].before.round]
    if not last_round:
        return []
    start, moved = last_round[0].before, {turn.seat for turn in last_round}
    return [
        seat
        for seat, stack in enumerate(start.stacks)
        if stack and not (deal.folded[seat] or seat in moved)
        if start.bets[seat] < most_by_others(seat, start.stacks, start.bets, start.folded)
    ]


def _cards(cards: Sequence[str]) -> str:
    return "".join(card.capitalize() for card in cards)
