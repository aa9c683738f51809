"""The stream against its definition, computed here without `hmac` or `struct`."""

from collections import Counter
from hashlib import sha256
from itertools import count, permutations

import pytest

from gamecore.kit.cards import PACK
from gamecore.kit.chance import Stream, block, seed_hash

SEEDS = ["00" * 32, "ff" * 32, bytes(range(32)).hex()]


def hmac_sha256(key, message):
    inner, outer = (bytes(byte ^ pad for byte in key.ljust(64, b"\0")) for pad in (0x36, 0x5C))
    return sha256(outer + sha256(inner + message).digest()).digest()


def words(seed, label):
    for number in count():
        digits = hmac_sha256(bytes.fromhex(seed), f"croupier/1/{label}/{number}".encode()).hex()
        yield from (int(digits[at : at + 8], 16) for at in range(0, 64, 8))


def below(source, bound):
    return next(word % bound for word in source if word // bound < 2**32 // bound)


def test_the_reference_agrees_with_rfc_4231():
    digest = hmac_sha256(b"Jefe", b"what do ya want for nothing?")
    assert digest.hex() == "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"


def test_the_seed_hash_is_of_the_seeds_bytes():
    assert seed_hash("00" * 32) == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_block_is_keyed_by_the_seed_and_names_its_version_label_and_number(seed):
    assert block(seed, "house/1", 12) == hmac_sha256(bytes.fromhex(seed), b"croupier/1/house/1/12")


# A bound just over 2**31 throws away nearly half of the words.
@pytest.mark.parametrize("bound", [1, 6, 52, 2**31 + 1, 2**32])
@pytest.mark.parametrize("seed", SEEDS)
def test_numbers_below_a_bound(seed, bound):
    stream, source = Stream(seed, "dice"), words(seed, "dice")
    assert [stream.below(bound) for _ in range(40)] == [below(source, bound) for _ in range(40)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_draw_is_the_start_of_a_fisher_yates_shuffle(seed):
    source, pile, drawn = words(seed, "cards"), list(PACK), []
    while pile:
        chosen = below(source, len(pile))
        drawn.append(pile[chosen])
        pile[chosen] = pile[0]
        del pile[0]
    for how_many in (0, 9, 52):
        assert Stream(seed, "cards").draw(PACK, how_many) == tuple(drawn[:how_many])


@pytest.mark.parametrize("below_top", [1, 48, 49, 52, 53])
def test_a_draw_passes_over_just_the_words_that_would_favour_a_card(below_top):
    """The last 48 words are left over from whole packs. No seed that is quick to find has one."""
    stream, source = Stream(SEEDS[0], "cards"), [2**32 - below_top, 7]
    stream._words = iter(source)
    assert stream.draw(PACK, 1) == (PACK[below(source, 52)],)


def test_every_order_is_as_likely_as_any_other():
    orders = Counter(Stream(SEEDS[0], f"deal/{number}").draw("abcd", 4) for number in range(4800))
    chi_squared = sum((orders[order] - 200) ** 2 / 200 for order in permutations("abcd"))
    assert chi_squared < 49.7  # The 99.9th percentile with 23 degrees of freedom.
