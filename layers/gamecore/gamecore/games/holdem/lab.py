"""Hold'em for `croupier.imagine` and `croupier.rl`."""

from dataclasses import replace
from random import Random

from gamecore.kit.cards import FACE_DOWN, PACK
from gamecore.kit.chance import imagined_seed
from gamecore.kit.lab import Imagined, usual_amounts
from gamecore.kit.outcome import Outcome

from . import wire
from .betting import FOLD, HoldemMove, bet_sizes
from .hands import deal_cards, deal_label, dealer_of
from .history import BOARD_SIZES, RIVER, SHOWDOWN, Action, Chips, EndedDeal
from .rules import HoldemRules
from .state import Holdem
from .views import HoldemView

_CARD_PLACES = {card: place for place, card in enumerate(PACK)}


def imagine(view: wire.HoldemView, rules: HoldemRules, luck: Random) -> Imagined:
    dealer = dealer_of(view.deal_number)
    seat = dealer if view.is_dealer else 1 - dealer
    stacks = _by_seat(seat, view.player_stack, view.opponent_stack)
    bets = _by_seat(seat, view.player_round_bet_total, view.opponent_round_bet_total)
    pot = view.pot_after_previous_round
    chips = (stacks[0] + bets[0] + pot // 2, stacks[1] + bets[1] + pot // 2)
    rules = _rules_shown(view, rules, stack=sum(chips) // 2)

    seen = view.ended_deals or ([view.previous_deal] if view.previous_deal else [])
    shown = {deal_label(deal.deal_number): _cards_shown(deal) for deal in seen}
    seed = imagined_seed(luck, shown | {deal_label(view.deal_number): _cards_shown(view)})
    deal_cards(seed, view.deal_number)  # Now, so that a card that is shown twice is refused here.
    bankrolls = None if view.bankroll is None else _by_seat(seat, view.bankroll, -view.bankroll)
    ended = _ended_deals(seen, seat, chips, rules)
    previous, earlier = ended[-1] if ended else None, ended[:-1]
    is_between_deals = previous is not None and previous.number == view.deal_number
    if not view.deal_actions and not is_between_deals:
        return Imagined(Holdem.deal(rules, seed, view.deal_number, chips, previous, earlier, bankrolls), seat)
    payoffs = bankrolls or [each - rules.stack for each in chips]
    state = Holdem(
        rules=rules,
        seed=seed,
        deal_number=view.deal_number,
        round=view.round,
        stacks=stacks,
        bets=bets,
        pot=pot,
        mover=None if is_between_deals else seat if view.is_mover else 1 - seat,
        actions=_actions_by_seat(view.deal_actions, seat),
        previous=previous,
        outcome=None if view.game_status == "RUNNING" else Outcome.by_payoff(payoffs),
        earlier=earlier,
        bankrolls=bankrolls,
    )
    return Imagined(state, seat)


def actions(view: HoldemView) -> list[HoldemMove | None]:
    """Fold; check or call; raise by the least, by half the pot, by the pot, and by the most."""
    call = view.call_size
    sizes: list[int | None] = [None] * 4
    if view.min_raise_size is not None:
        pot = view.pot_after_previous_round + 2 * (view.player_round_bet_total + call)
        sizes = usual_amounts(view.min_raise_size, (call + pot // 2, call + pot), view.max_bet_size)
    return [FOLD, HoldemMove(False, call), *[None if size is None else HoldemMove(False, size) for size in sizes]]


def observation(view: HoldemView) -> list[float]:
    """This seat's cards, the board, the round, each side's bets in each round, and the table.

    Chips are shares of all the chips in the game.
    """
    in_play = (
        view.player_stack,
        view.opponent_stack,
        view.player_round_bet_total,
        view.opponent_round_bet_total,
        view.pot_after_previous_round,
    )
    total = sum(in_play)
    cards, rounds, added = [0.0] * (2 * len(PACK)), [0.0] * (SHOWDOWN + 1), [0.0] * (2 * (RIVER + 1))
    for card in view.player_hand:
        cards[_CARD_PLACES[card]] = 1.0
    for card in view.board_cards:
        cards[len(PACK) + _CARD_PLACES[card]] = 1.0
    rounds[view.round] = 1.0
    for round, is_player, _, size in view.deal_actions:
        added[2 * round + (not is_player)] += size
    shares = [chips / total for chips in (*added, *in_play, view.call_size, min(view.big_blind, total))]
    return [*cards, *rounds, *shares, float(view.is_dealer), view.deal_number / view.deal_count]


def _rules_shown(view: wire.HoldemView, rules: HoldemRules, stack: int) -> HoldemRules:
    rules = replace(
        rules,
        stack=stack,
        deals=view.deal_count,
        small_blind=view.small_blind,
        big_blind=view.big_blind,
        reset_stacks=view.bankroll is not None,
    )
    # No field names the kind of betting, but a mover's limits nearly always show it.
    owed = view.opponent_round_bet_total - view.player_round_bet_total
    limits = view.call_size, view.min_raise_size, view.max_bet_size
    if view.is_mover and bet_sizes(rules, owed, view.player_stack, view.opponent_stack) != limits:
        return replace(rules, betting="classic" if rules.betting == "standard" else "standard")
    return rules


def _cards_shown(deal: wire.HoldemDeal | wire.HoldemView) -> list[str | None]:
    """In the order that they are drawn."""
    hands = deal.player_hand + deal.opponent_hand if deal.is_dealer else deal.opponent_hand + deal.player_hand
    return [None if card == FACE_DOWN else card for card in hands + deal.board_cards]


def _ended_deals(seen: list[wire.HoldemDeal], seat: int, chips: Chips, rules: HoldemRules) -> tuple[EndedDeal, ...]:
    """`chips` are the stacks after the last of them."""
    ended = []
    for deal in reversed(seen):
        nets = _by_seat(seat, deal.net, -deal.net)
        chips = (rules.stack, rules.stack) if rules.reset_stacks else (chips[0] - nets[0], chips[1] - nets[1])
        round = BOARD_SIZES.index(len(deal.board_cards)) if FACE_DOWN in deal.opponent_hand else SHOWDOWN
        ended.append(EndedDeal(deal.deal_number, round, chips, _actions_by_seat(deal.actions, seat), nets))
    return tuple(reversed(ended))


def _actions_by_seat(seen: list[wire.HoldemAction], seat: int) -> tuple[Action, ...]:
    return tuple([Action(each.round, seat if each.is_player else 1 - seat, each.fold, each.bet_size) for each in seen])


def _by_seat(seat: int, players: int, opponents: int) -> Chips:
    return (players, opponents) if seat == 0 else (opponents, players)
