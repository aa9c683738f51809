"""Duplicate Blackjack for `croupier.imagine` and `croupier.rl`."""

from dataclasses import replace
from itertools import count
from random import Random

from gamecore.kit.cards import FACE_DOWN, PACK
from gamecore.kit.chance import imagined_seed
from gamecore.kit.lab import Imagined, usual_amounts

from . import wire
from .state import (
    ACTIONS,
    HIT,
    SHOE_LABEL,
    STAND,
    Blackjack,
    BlackjackMove,
    BlackjackRules,
    BlackjackView,
    Deal,
    Play,
    is_natural,
    shuffled_shoe,
    total,
)

_BET_PERCENTS = (1, 5, 10, 25, 50)
_CARD_POINTS = {card: total([card]).points for card in PACK}  # An ace is 11.
_POINTS = range(2, 12)
_MOST_CARDS = 8 * len(PACK)


def imagine(view: wire.BlackjackView, rules: BlackjackRules, luck: Random) -> Imagined:
    """The viewer is seat 0. It never learns how the other seat plays, so that one has yet to bet on this deal."""
    in_play = _in_shoe_order(view.player_cards, view.dealer_cards)
    place = len(view.all_cards_seen) - len(in_play) + in_play.count(FACE_DOWN)
    shown = [None if card == FACE_DOWN else card for card in view.all_cards_seen[:place] + in_play]
    rules = replace(rules, packs=(len(shown) + view.cards_remaining) // len(PACK))
    draws = max(0, len(view.player_cards) - 2)
    play = Play(view.player_stack + view.player_bet, view.player_bet, draws, HIT if draws else None)
    deal = Deal(place, (play, Play(view.opponent_stack)))
    state = Blackjack(rules, imagined_seed(luck, {SHOE_LABEL: shown}), deal, view.deal_number)
    shuffled_shoe(state.seed, rules.packs)  # Now, so that a card that is shown too often is refused here.
    if view.previous_deal_result == "N/A":
        return Imagined(state, 0)

    start, played = _last_play(view, state)
    if view.is_mover or view.game_status != "RUNNING":
        previous = Deal(start, (played, luck.choice(_other_plays(state, start, played) or [played])))
        return Imagined(replace(state, previous=previous), 0)
    # The viewer has finished that deal, and waits for the other seat to.
    played = played._replace(stack=view.player_stack - state.hand(Deal(start, (played,)), 0).net)
    return Imagined(replace(state, deal=Deal(start, (played, deal.plays[1])), deal_number=view.deal_number - 1), 0)


def actions(view: BlackjackView) -> list[BlackjackMove | None]:
    """Hit, stand and double; then bets of one chip, of 1, 5, 10, 25 and 50% of the stack, and of all of it."""
    stack = view.player_stack
    bets = usual_amounts(1, [stack * percent // 100 for percent in _BET_PERCENTS], stack)
    return [
        *(BlackjackMove(action=action) if view.player_bet else None for action in ACTIONS),
        *(None if view.player_bet or bet is None else BlackjackMove(bet_size=bet) for bet in bets),
    ]


def observation(view: BlackjackView) -> list[float]:
    """The seat's total, whether it is soft, the dealer's up card, the unseen cards by their points, and the table."""
    points, soft = total(view.player_cards)
    up_card = total(view.dealer_cards[:1]).points
    unseen = view.cards_remaining + view.dealer_cards.count(FACE_DOWN)
    packs = (len(view.all_cards_seen) + unseen) // len(PACK)
    in_pack, seen = list(_CARD_POINTS.values()), [_CARD_POINTS[card] for card in view.all_cards_seen]
    chips = view.player_stack, view.player_bet, view.opponent_stack
    return [
        *(float(points == each) for each in range(4, 22)),
        float(soft),
        *(float(up_card == each) for each in _POINTS),
        *((packs * in_pack.count(each) - seen.count(each)) / max(1, unseen) for each in _POINTS),
        *(each / max(1, sum(chips)) for each in chips),
        view.cards_remaining / _MOST_CARDS,
    ]


def _in_shoe_order(player: list[str], dealer: list[str]) -> list[str]:
    return player[:1] + dealer[:1] + player[1:2] + dealer[1:2] + player[2:] + dealer[2:]


def _last_play(view: wire.BlackjackView, state: Blackjack) -> tuple[int, Play]:
    """Where the viewer's last deal began, and a play that gives its cards and result. The view has lost the bet."""
    cards = _in_shoe_order(view.previous_deal_player_cards, view.previous_deal_dealer_cards)
    draws = len(view.previous_deal_player_cards) - 2
    for start in range(state.deal.place - len(cards), -1, -1):
        if view.all_cards_seen[start : start + len(cards)] == cards:
            for asked in draws, draws + 1:  # The shoe may have run out.
                play = Play(1, 1, asked, STAND)
                if state.hand(Deal(start, (play,)), 0).result == view.previous_deal_result:
                    return start, play
    raise ValueError("The view's last deal is not among its cards seen.")


def _other_plays(state: Blackjack, start: int, viewers: Play) -> list[Play]:
    """Those with which the other seat could have left the shoe where it is."""
    plays, used = [], state.hand(Deal(start, (viewers,)), 0).cards_used
    for draws in count():
        hand = state.hand(Deal(start, (play := Play(1, 1, draws, STAND),)), 0)
        if start + max(used, hand.cards_used) == state.deal.place:
            plays.append(play)
        if hand.player_total > 21 or is_natural(hand.player_cards) or start + draws > state.deal.place:
            break
    return plays
