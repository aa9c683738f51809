from random import Random

from dev.benchmark import engine
from gamecore.games.holdem.hands import deal_cards


def test_our_engine_deals_the_hands_that_are_folded_too():
    before = deal_cards.cache_info().misses
    engine._ours(Random(0), 50)
    assert deal_cards.cache_info().misses - before == 50
