"""Our deals against recorded hands, and against pokerkit.

The recorded hands are from the ACPC dealer (Computer Poker Research Group, University of Alberta),
from HandHQ, through phh-dataset (University of Toronto), and with six seats from the Pluribus experiment
(Brown and Sandholm, Science 2019), through VitamintK/pluribus-hand-parser.
"""

import json
from collections import Counter
from random import Random

import pytest
from pokerkit import Automation, ChipsPushing, Mode, NoLimitTexasHoldem

from gamecore.games.holdem import hands
from gamecore.kit.cards import PACK
from tests.support.holdem import fix_cards, holdem, play
from tests.support.outside import shared_data
from tests.support.pokerkit import with_odd_chips_shared

pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")

BY_HAND = {Automation.HOLE_DEALING, Automation.CARD_BURNING, Automation.BOARD_DEALING}


class Refereed:
    """One deal, played by our rules and by pokerkit's, which must agree after every move.

    pokerkit's players start at the dealer's left.
    """

    def __init__(self, stacks, small_blind, big_blind, seed="00" * 32, number=1):
        self.ours = holdem(stacks, seed=seed, number=number, deals=number, small_blind=small_blind, big_blind=big_blind)
        self.seats = [(number + place) % len(stacks) for place in range(len(stacks))]
        automations = tuple(set(Automation) - BY_HAND)
        game = NoLimitTexasHoldem(automations, True, 0, (small_blind, big_blind), big_blind, mode=Mode.CASH_GAME)
        self.theirs = game([stacks[seat] for seat in self.seats], len(stacks))
        self.departures = set()
        held, board = hands.deal_cards(seed, number, len(stacks))
        self.streets = iter((board[:3], board[3:4], board[4:]))
        for seat in self.seats:
            self.theirs.deal_hole(spelled(held[seat]))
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
        with_chips = [player for player, stack in enumerate(theirs.stacks) if stack and theirs.statuses[player]]
        if len(self.seats) > 2 and [theirs.actor_index] == with_chips and not theirs.checking_or_calling_amount:
            self.departures.add("asks a seat that has nobody to bet against")
            theirs.check_or_call()
        while theirs.status and theirs.actor_index is None:
            theirs.burn_card("??")
            theirs.deal_board(spelled(next(self.streets)))
        assert [ours.stacks[seat] for seat in self.seats] == with_odd_chips_shared(theirs)
        if not theirs.status:
            assert ours.outcome is not None
            return
        assert (ours.movers, ours.round) == ({self.seats[theirs.actor_index]}, theirs.street_index)
        view = ours.view(ours.mover)
        assert view.call_size == theirs.checking_or_calling_amount
        assert view.pot_after_previous_round + sum(ours.bets) == theirs.total_pot_amount
        least = theirs.min_completion_betting_or_raising_to_amount
        has_moved = any((action.seat, action.round) == (ours.mover, ours.round) for action in ours.actions)
        if least is not None and has_moved and view.call_size < view.big_blind:
            self.departures.add("lets an all-in of less than the big blind reopen the betting")
            least = None
        if least is None:
            assert (view.min_raise_size, view.max_bet_size) == (None, view.call_size)
        else:
            assert view.player_round_bet_total + view.min_raise_size == least
            assert view.player_round_bet_total + view.max_bet_size == theirs.max_completion_betting_or_raising_to_amount


def spelled(cards):
    return "".join(card.capitalize() for card in cards)


@pytest.mark.parametrize(
    ("name", "count", "dealer"), [("holdem_hands.jsonl", 294, 0), ("ring_hands.jsonl", 247, 5)], ids=["two", "six"]
)
def test_recorded_hands_reach_their_recorded_stacks(monkeypatch, name, count, dealer):
    records = [json.loads(line) for line in shared_data(name).read_text().splitlines()]
    assert len(records) == count
    for record in records:
        held, board = record["hole"], record["board"]
        unused = [card for card in PACK if card not in board and not any(card in hand for hand in held)]
        fix_cards(monkeypatch, *map(" ".join, held), " ".join((board + unused)[:5]))
        deal = Refereed(record["stacks"], record["small_blind"], record["big_blind"], number=dealer + 1)
        for seat, move in record["moves"]:
            assert deal.ours.movers == {seat}, record["source"]
            deal.play(move)
        assert deal.ours.outcome is not None, record["source"]
        assert not deal.departures, record["source"]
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


@pytest.mark.parametrize("count", [100, pytest.param(2000, marks=pytest.mark.slow)])
def test_random_deals_with_three_to_six_uneven_stacks_agree_with_pokerkit(count):
    luck, seen = Random(36), Counter()
    for _ in range(count):
        stacks = [luck.randint(1, luck.choice([30, 200, 200, 2000, 2000])) for _ in range(luck.randint(3, 6))]
        blinds = luck.choice([(10, 20), (10, 20), (1, 2), (5, 15), (10, 10)])
        deal = Refereed(stacks, *blinds, luck.randbytes(32).hex(), luck.randint(1, 6))
        while (seat := deal.ours.mover) is not None:
            call, least, _ = sizes = deal.ours.bet_sizes(seat)
            can_be_called = sum(
                stack > 0 for other, stack in enumerate(deal.ours.stacks) if other not in deal.ours.folded
            )
            seen["closed"] += least is None and call < deal.ours.stacks[seat] and can_be_called > 1
            deal.play(random_move(luck, *sizes) if luck.random() < 0.7 else luck.choice([call, call, "fold"]))
        pushes = [each for each in deal.theirs.operations if isinstance(each, ChipsPushing)]
        seen.update([len(stacks), *deal.departures])
        seen["side pots"] += len(pushes) > 1
        seen["odd chips"] += any(len(set(push.amounts) - {0}) > 1 for push in pushes)
    assert all(seen[kind] > count // 200 for kind in (3, 4, 5, 6, "closed", "side pots", "odd chips")), seen
