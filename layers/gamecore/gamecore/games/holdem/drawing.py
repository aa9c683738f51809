"""Hold'em as a hand history."""

from collections.abc import Iterator, Sequence

from gamecore.kit.drawing import aside, move_line, spaced, stacks_line
from gamecore.kit.replay import Step

from .betting import HoldemMove
from .state import Holdem
from .views import HoldemSpectatorView, SpectatorDeal

_STREETS = {1: "Flop", 2: "Turn", 3: "River"}


def draw_step(before: Holdem | None, step: Step, names: Sequence[str]) -> Iterator[str]:
    assert isinstance(step.state, Holdem)
    table = step.state.spectator_view(revealed=True)
    is_new_deal = before is None or before.deal_number != table.deal_number
    ended = table.previous if before is None or before.previous != step.state.previous else None
    if before and isinstance(step.move, HoldemMove):
        yield move_line(step, names, _deed(before, step.seats[0], step.move))

    if ended and is_new_deal and ended.deal_number == table.deal_number:  # The blinds put a seat all-in.
        yield from _opening(table, ended.starting_stacks, names)
        yield from _ending(ended, names)
    else:
        if ended:
            yield from _ending(ended, names)
        if is_new_deal:
            yield from _opening(
                table, [stack + bet for stack, bet in zip(table.stacks, table.bets, strict=True)], names
            )
        elif before and not ended and table.round != before.round:
            yield aside(f"{_STREETS[table.round]} {spaced(table.board_cards)}, pot {table.pot:,}")
    if step.state.outcome and table.bankrolls:
        yield f"\nBankrolls: {stacks_line(names, table.bankrolls)}"
    elif step.state.outcome:
        yield f"\nStacks: {stacks_line(names, table.stacks)}"


def _opening(table: HoldemSpectatorView, stacks: Sequence[int], names: Sequence[str]) -> Iterator[str]:
    yield f"\nDeal {table.deal_number} of {table.deal_count}"
    for seat, role in (table.dealer, "dealer"), (1 - table.dealer, "big blind"):
        bankroll = f", bankroll {table.bankrolls[seat]:+,}" if table.bankrolls else ""
        yield aside(f"{spaced(table.hands[seat])} {names[seat]}, {role}, stack {stacks[seat]:,}{bankroll}")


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
        hands = ", ".join(f"{name} {spaced(hand)}" for name, hand in zip(names, deal.hands, strict=True))
        yield aside(f"Showdown {spaced(deal.board_cards)}: {hands}")
    won = max(deal.nets)
    yield aside(f"{names[deal.nets.index(won)]} wins {won:,}" if won else "The pot is split")
