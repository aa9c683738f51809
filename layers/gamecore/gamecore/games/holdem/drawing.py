"""Hold'em as a hand history."""

from collections.abc import Iterator, Sequence
from operator import add

from gamecore.kit.drawing import aside, move_line, spaced, stacks_line
from gamecore.kit.replay import Step

from .betting import HoldemMove
from .seating import Positions
from .state import Holdem
from .views import HoldemSpectatorView, SpectatorDeal

_STREETS = {1: "Flop", 2: "Turn", 3: "River"}


def draw_step(before: Holdem | None, step: Step, names: Sequence[str]) -> Iterator[str]:
    state = step.state
    assert isinstance(state, Holdem)
    table = state.spectator_view(revealed=True)
    is_new_deal = before is None or before.deal_number != table.deal_number
    ended = table.previous if before is None or before.previous != state.previous else None
    if before and isinstance(step.move, HoldemMove):
        yield move_line(step, names, _deed(before, step.seats[0], step.move))

    if ended and is_new_deal and ended.deal_number == table.deal_number:  # The blinds put a seat all-in.
        yield from _opening(table, state.positions, ended.starting_stacks, names)
        yield from _ending(ended, names)
    else:
        if ended:
            yield from _ending(ended, names)
        if is_new_deal:
            yield from _opening(table, state.positions, list(map(add, table.stacks, table.bets)), names)
        elif before and not ended and table.round != before.round:
            yield aside(f"{_STREETS[table.round]} {spaced(table.board_cards)}, pot {table.pot:,}")
    if before and len(names) > 2:
        newly_busted = state.busted[len(before.busted) :]
        yield from (aside(f"{names[seat]} is out of chips") for seats in newly_busted for seat in sorted(seats))
    if state.outcome and table.bankrolls:
        yield f"\nBankrolls: {stacks_line(names, table.bankrolls)}"
    elif state.outcome:
        yield f"\nStacks: {stacks_line(names, table.stacks)}"


def _opening(
    table: HoldemSpectatorView, positions: Positions, stacks: Sequence[int], names: Sequence[str]
) -> Iterator[str]:
    yield f"\nDeal {table.deal_number} of {table.deal_count}"
    for seat in (positions.dealer, *positions.order[:-1]):
        role = f", {role_name}" if (role_name := positions.role_of(seat)) else ""
        bankroll = f", bankroll {table.bankrolls[seat]:+,}" if table.bankrolls else ""
        yield aside(f"{spaced(table.hands[seat])} {names[seat]}{role}, stack {stacks[seat]:,}{bankroll}")


def _deed(before: Holdem, seat: int, move: HoldemMove) -> str:
    size, total = move.bet_size or 0, before.bets[seat] + (move.bet_size or 0)
    all_in = ", all-in" if size == before.stacks[seat] else ""
    if move.fold:
        return "folds"
    if total <= max(before.bets):
        return f"calls {size:,}{all_in}" if size else "checks"
    return f"raises to {total:,}{all_in}" if any(before.bets) else f"bets {size:,}{all_in}"


def _ending(deal: SpectatorDeal, names: Sequence[str]) -> Iterator[str]:
    if deal.showdown:
        shown = zip(names, deal.hands, deal.folded, strict=True)
        hands = ", ".join(f"{name} {spaced(hand)}" for name, hand, folded in shown if not folded)
        yield aside(f"Showdown {spaced(deal.board_cards)}: {hands}")
    wins = [f"{name} wins {net:,}" for name, net in zip(names, deal.nets, strict=True) if net > 0]
    yield aside(", ".join(wins) or "The pot is split")
