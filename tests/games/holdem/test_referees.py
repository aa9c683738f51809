"""Our deals against recorded hands, and against pokerkit.

The recorded hands are from the ACPC dealer (Computer Poker Research Group, University of Alberta)
and from HandHQ, through phh-dataset (University of Toronto).
"""

import json
from collections import Counter
from random import Random

import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from gamecore.games.holdem import hands
from gamecore.kit.cards import PACK
from tests.support.holdem import fix_cards, holdem, play
from tests.support.outside import shared_data

pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")

BY_HAND = {Automation.HOLE_DEALING, Automation.CARD_BURNING, Automation.BOARD_DEALING}


class Refereed:
    """One deal, played by our rules and by pokerkit's, which must agree after every move.

    pokerkit's player 0 is the big blind, which is our seat 1.
    """

    def __init__(self, stacks, small_blind, big_blind, seed="00" * 32):
        self.ours = holdem(stacks, seed=seed, deals=1, small_blind=small_blind, big_blind=big_blind)
        automations = tuple(set(Automation) - BY_HAND)
        game = NoLimitTexasHoldem(automations, True, 0, (small_blind, big_blind), big_blind, mode=Mode.CASH_GAME)
        self.theirs = game(stacks[::-1], 2)
        held, board = hands.deal_cards(seed, 1)
        self.streets = iter((board[:3], board[3:4], board[4:]))
        for hand in reversed(held):
            self.theirs.deal_hole(spelled(hand))
        self.compare()

    def play(self, move):
        if move == "fold":
            self.theirs.fold()
        elif move == self.theirs.checking_or_calling_amount:
            self.theirs.check_or_call()
        else:
            self.theirs.complete_bet_or_raise_to(self.theirs.bets[self.theirs.actor_index] + move)
        self.ours = play(self.ours, move)
        self.compare()

    def compare(self):
        ours, theirs = self.ours, self.theirs
        while theirs.status and theirs.actor_index is None:
            theirs.burn_card("??")
            theirs.deal_board(spelled(next(self.streets)))
        assert ours.stacks == tuple(reversed(theirs.stacks))
        if not theirs.status:
            assert ours.outcome is not None
            return
        assert (ours.movers, ours.round) == ({1 - theirs.actor_index}, theirs.street_index)
        view = ours.view(ours.mover)
        assert view.call_size == theirs.checking_or_calling_amount
        assert view.pot_after_previous_round + sum(ours.bets) == theirs.total_pot_amount
        least = theirs.min_completion_betting_or_raising_to_amount
        if least is None:
            assert (view.min_raise_size, view.max_bet_size) == (None, view.call_size)
        else:
            assert view.player_round_bet_total + view.min_raise_size == least
            assert view.player_round_bet_total + view.max_bet_size == theirs.max_completion_betting_or_raising_to_amount


def spelled(cards):
    return "".join(card.capitalize() for card in cards)


def test_recorded_hands_reach_their_recorded_stacks(monkeypatch):
    records = [json.loads(line) for line in shared_data("holdem_hands.jsonl").read_text().splitlines()]
    assert len(records) == 294
    for record in records:
        first, second, board = *record["hole"], record["board"]
        unused = [card for card in PACK if card not in first + second + board]
        fix_cards(monkeypatch, " ".join(first), " ".join(second), " ".join((board + unused)[:5]))
        deal = Refereed(record["stacks"], record["small_blind"], record["big_blind"])
        for seat, move in record["moves"]:
            assert deal.ours.movers == {seat}, record["source"]
            deal.play(move)
        assert deal.ours.outcome is not None, record["source"]
        assert list(deal.ours.stacks) == record["final_stacks"], record["source"]
        assert list(deal.ours.view(0).board_cards) == board, record["source"]


def random_move(luck, call, min_raise, most):
    roll = luck.random()
    if roll < 0.08:
        return "fold"
    if roll < 0.65 or min_raise is None:
        return call
    return luck.choice([min_raise, most, luck.randint(min_raise, most), min(most, min_raise + luck.randint(1, 30))])


@pytest.mark.slow
def test_random_deals_with_uneven_stacks_agree_with_pokerkit():
    luck, endings = Random(2000), Counter()
    for _ in range(2000):
        stacks = [luck.randint(1, luck.choice([30, 200, 2000, 2000])) for _ in range(2)]
        deal = Refereed(stacks, *luck.choice([(10, 20), (10, 20), (1, 2), (5, 15)]), luck.randbytes(32).hex())
        while (seat := deal.ours.mover) is not None:
            deal.play(random_move(luck, *deal.ours.bet_sizes(seat)))
        endings[deal.ours.round] += 1
        endings["split"] += deal.ours.previous.nets == (0, 0)
        endings["unasked"] += not deal.ours.actions
    assert all(endings[kind] >= 10 for kind in (0, 1, 2, 3, 4, "split", "unasked")), endings
