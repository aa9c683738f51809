"""The page's test vectors, against its words and against the games. The first of the two uses no code of ours."""

import hashlib
import hmac
import re
from itertools import count
from pathlib import Path

from gamecore.arena.tournaments.seeds import game_seed
from gamecore.games.blackjack.state import shuffled_shoe
from gamecore.games.holdem.hands import deal_cards
from gamecore.games.liars_dice.state import Round
from gamecore.kit.chance import Stream, block, seed_hash

VECTORS = (Path(__file__).parents[2] / "docs/bots/records.md").read_text(encoding="utf-8").split("## Test vectors")[1]
SEED = re.search(r"The seed is `(\w+)`", VECTORS)[1]
VALUES = re.findall(r"(?m)`([\w ]+)` \|$", VECTORS)
PACK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]


def page_block(label, n):
    return hmac.new(bytes.fromhex(SEED), f"croupier/1/{label}/{n}".encode("ascii"), hashlib.sha256).digest()


def numbers(label, bounds):
    words = (int.from_bytes(page_block(label, n)[at : at + 4], "big") for n in count() for at in range(0, 32, 4))
    return [next(word for word in words if word < 2**32 - 2**32 % b) % b for b in bounds]


def draw(label, items, k):
    items = list(items)
    for i, r in enumerate(numbers(label, [len(items) - i for i in range(k)])):
        items[i], items[i + r] = items[i + r], items[i]
    return items[:k]


def spelled(*values):
    return [value if isinstance(value, str) else " ".join(map(str, value)) for value in values]


def test_the_pages_words_give_its_vectors():
    shoe = draw("blackjack", PACK * 4, 208)
    computed = spelled(
        hashlib.sha256(bytes.fromhex(SEED)).hexdigest(),
        *(page_block("holdem/1", n).hex() for n in (0, 1)),
        numbers("holdem/1", [2147483649] * 4),
        *(draw(f"holdem/{deal}", PACK, 9) for deal in (1, 2)),
        shoe[:8],
        shoe[-4:],
        *([number + 1 for number in numbers(label, [6] * 5)] for label in ("liars_dice/1/0", "liars_dice/2/1")),
        page_block("teams/0/2", 3 // 2).hex(),
        page_block("tables", 3).hex(),
    )
    assert computed == VALUES


def test_the_games_deal_its_vectors():
    stream, shoe = Stream(SEED, "holdem/1"), shuffled_shoe(SEED, 4)
    first, second = deal_cards(SEED, 1), deal_cards(SEED, 2)
    dealt = spelled(
        seed_hash(SEED),
        *(block(SEED, "holdem/1", n).hex() for n in (0, 1)),
        [stream.below(2147483649) for _ in range(4)],
        first.hands[0] + first.hands[1] + first.board,
        second.hands[1] + second.hands[0] + second.board,
        shoe[:8],
        shoe[-4:],
        Round(1, (5, 5)).dice(SEED, 0),
        Round(2, (5, 5)).dice(SEED, 1),
        game_seed(SEED, (2, 0), 3),
        game_seed(SEED, (5, 1, 0, 2), 2 * 4 + 1),  # The third table's second game.
    )
    assert dealt == VALUES
