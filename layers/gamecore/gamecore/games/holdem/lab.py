"""Hold'em for `croupier.imagine` and `croupier.rl`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import sub
from random import Random

from gamecore.kit.cards import FACE_DOWN, PACK
from gamecore.kit.chance import imagined_seed
from gamecore.kit.lab import Imagined, order_of_going, usual_amounts

from . import wire
from .betting import FOLD, HoldemMove
from .hands import deal_cards, deal_label, first_dealt
from .history import BOARD_SIZES, RIVER, SHOWDOWN, Action, Chips, EndedDeal
from .places import outcome_of
from .rules import HoldemRules
from .seating import Seating, Seats
from .state import Holdem
from .views import HoldemView

_CARD_PLACES = {card: place for place, card in enumerate(PACK)}


def imagine(view: wire.HoldemView, rules: HoldemRules, luck: Random) -> Imagined:
    seats = view.seats
    held = [view.player_hand if seat == view.seat else each.hand for seat, each in enumerate(seats)]
    chips = tuple(each.stack + each.deal_bet_total for each in seats)
    rules = replace(
        rules,
        stack=sum(chips) // len(seats),
        deals=view.deal_count,
        small_blind=view.small_blind,
        big_blind=view.big_blind,
        reset_stacks=view.bankroll is not None,
    )
    seen = view.ended_deals or ([view.previous_deal] if view.previous_deal else [])
    shown = {deal_label(deal.deal_number): _cards_shown(deal, deal.hands) for deal in seen}
    seed = imagined_seed(luck, shown | {deal_label(view.deal_number): _cards_shown(view, held)})
    deal_cards(seed, view.deal_number, len(seats))  # Now, so that a card that is shown twice is refused here.
    ended, actions = _ended_deals(seen, chips, rules), _actions_of(view.deal_actions)
    bets = tuple(each.round_bet_total for each in seats)
    in_pot = tuple(each.deal_bet_total - each.round_bet_total for each in seats)
    bankrolls = tuple(each.bankroll or 0 for each in seats) if rules.reset_stacks else None
    out = _seats_where(each.out for each in seats)
    ran_out = {seat for seat in out if not (chips[seat] or bankrolls)}
    busted, left = order_of_going(view, ran_out, len(out - ran_out)), (out - ran_out,) if out - ran_out else ()
    gains = bankrolls or [each - rules.stack for each in chips]
    state = Holdem(
        rules=rules,
        seed=seed,
        deal_number=view.deal_number,
        round=view.round,
        stacks=tuple(each.stack for each in seats),
        bets=bets,
        pot=view.pot_after_previous_round,
        mover=view.mover,
        actions=actions,
        previous=ended[-1] if ended else None,
        outcome=None if view.game_status == "RUNNING" else outcome_of(rules, gains, busted, left),
        earlier=ended[:-1],
        bankrolls=bankrolls,
        seating=_seating(view, held),
        folded=_seats_where(each.folded for each in seats),
        uneven_pot=in_pot if min(in_pot) < max(in_pot) else None,
        largest_raise=_largest_raise(bets, [each for each in actions if each.round == view.round]),
        busted=busted,
        left=left,
    )
    # No field names the kind of betting, but a mover's limits nearly always show it.
    if len(seats) > 2:
        state = replace(state, rules=replace(rules, betting="standard"))
    elif state.bet_sizes(view.seat) != (view.call_size, view.min_raise_size, view.max_bet_size):
        state = replace(state, rules=replace(rules, betting="classic" if rules.betting == "standard" else "standard"))
    return Imagined(state, view.seat, len(seats))


def actions(view: HoldemView) -> list[HoldemMove | None]:
    """Fold; check or call; raise by the least, by half the pot, by the pot, and by the most."""
    call = view.call_size
    sizes: list[int | None] = [None] * 4
    if view.min_raise_size is not None:
        pot = view.pot_to_call + call
        sizes = usual_amounts(view.min_raise_size, (call + pot // 2, call + pot), view.max_bet_size)
    return [FOLD, HoldemMove(False, call), *[None if size is None else HoldemMove(False, size) for size in sizes]]


def observation(view: HoldemView) -> list[float]:
    """This seat's cards, the board, the round, the table, and each seat's chips, bets by round, fold and button.

    The seats start with this one. Chips are shares of all the chips in the game.
    """
    seats, count = view.seats, len(view.seats)
    total = view.pot_after_previous_round + sum([each.stack + each.round_bet_total for each in seats])
    numbers = [0.0] * (2 * len(PACK) + SHOWDOWN + 1)
    for card in view.player_hand:
        numbers[_CARD_PLACES[card]] = 1.0
    for card in view.board_cards:
        numbers[len(PACK) + _CARD_PLACES[card]] = 1.0
    numbers[2 * len(PACK) + view.round] = 1.0
    numbers += [chips / total for chips in (view.pot_after_previous_round, view.call_size, min(view.big_blind, total))]
    numbers.append(view.deal_number / view.deal_count)
    added = [[0.0] * (RIVER + 1) for _ in seats]
    for round, _, _, size, seat in view.deal_actions:
        added[seat][round] += size / total
    for seat in (*range(view.seat, count), *range(view.seat)):
        stack, bet, _, folded, *_ = seats[seat]
        numbers += (stack / total, bet / total, *added[seat], float(folded), float(seat == view.dealer))
    return numbers


def _cards_shown(deal: wire.HoldemDeal | wire.HoldemView, held: list[list[str]]) -> list[str | None]:
    """In the order that they are drawn."""
    first = first_dealt(deal.deal_number, len(held))
    cards = [card for hand in held[first:] + held[:first] for card in hand or (FACE_DOWN, FACE_DOWN)]
    return [None if card == FACE_DOWN else card for card in cards + deal.board_cards]


def _seating(deal: wire.HoldemDeal | wire.HoldemView, held: list[list[str]]) -> Seating:
    skipped = ((deal.dealer or 0) - first_dealt(deal.deal_number, len(held))) % len(held)
    return Seating(len(held), _seats_where(not hand for hand in held), skipped)


def _ended_deals(seen: list[wire.HoldemDeal], chips: Chips, rules: HoldemRules) -> tuple[EndedDeal, ...]:
    """`chips` are the stacks after the last of them."""
    ended = []
    for deal in reversed(seen):
        nets = tuple(deal.nets)
        chips = (rules.stack,) * len(nets) if rules.reset_stacks else tuple(map(sub, chips, nets))
        round = SHOWDOWN if deal.folded.count(False) > 1 else BOARD_SIZES.index(len(deal.board_cards))
        actions, folded, seating = _actions_of(deal.actions), _seats_where(deal.folded), _seating(deal, deal.hands)
        ended.append(EndedDeal(deal.deal_number, round, chips, actions, nets, folded, seating))
    return tuple(reversed(ended))


def _largest_raise(bets: Chips, actions: Sequence[Action]) -> int:
    """By taking this round's moves back."""
    before, largest = list(bets), 0
    for action in reversed(actions if any(bets) else ()):
        highest = max(before)
        before[action.seat] -= action.bet_size
        largest = max(largest, highest - max(before))
    return largest


def _actions_of(seen: list[wire.HoldemAction]) -> tuple[Action, ...]:
    return tuple([Action(each.round, each.seat or 0, each.fold, each.bet_size) for each in seen])


def _seats_where(facts: Iterable[bool]) -> Seats:
    return frozenset(seat for seat, holds in enumerate(facts) if holds)
