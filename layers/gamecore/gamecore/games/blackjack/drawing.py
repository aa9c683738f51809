"""Duplicate Blackjack, with the two seats' moves in the order that they arrived."""

from collections.abc import Iterator, Sequence

from gamecore.kit.drawing import aside, move_line, spaced, stacks_line
from gamecore.kit.replay import Step

from .state import Blackjack, BlackjackMove, Hand


def draw_step(before: Blackjack | None, step: Step, names: Sequence[str]) -> Iterator[str]:
    assert isinstance(step.state, Blackjack)
    table = step.state.spectator_view(revealed=True)
    is_new_deal = before is None or before.deal_number != table.deal_number
    if isinstance(step.move, BlackjackMove):
        seat = step.seats[0]
        hand = (table.previous.hands if is_new_deal and table.previous else table.hands)[seat]
        yield move_line(step, names, _deed(step.move, hand))
        if hand.result:
            yield aside(f"  The dealer has {spaced(hand.dealer_cards)} {hand.dealer_total}: {names[seat]} {_net(hand)}")
    if step.state.outcome:
        yield f"\nStacks: {stacks_line(names, table.stacks)}"
    elif is_new_deal:
        yield f"\nDeal {table.deal_number}, {table.cards_remaining} cards left: {stacks_line(names, table.stacks)}"


def _deed(move: BlackjackMove, hand: Hand) -> str:
    deeds = {None: f"bets {hand.bet:,}", "HIT": "hits", "STAND": "stands", "DOUBLE": f"doubles to {hand.bet:,}"}
    cards = f"{spaced(hand.player_cards)} {hand.player_total}"
    return f"{deeds[move.action]}: {cards} against {hand.dealer_cards[0]}"


def _net(hand: Hand) -> str:
    if hand.result == "PUSH":
        return "pushes"
    return f"loses {-hand.net:,}" if hand.net < 0 else f"wins {hand.net:,}"
