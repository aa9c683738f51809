"""The deals that a seat has yet to hear of fit in the game's item."""

from random import Random

from gamecore.arena.storage.codec import encode
from gamecore.games.holdem.betting import HoldemMove
from gamecore.referee.game import Game, Seat, Terms
from tests.support.holdem import fix_cards, holdem

OVERHEAD_BYTES = 100  # DynamoDB also counts attribute names, the keys, the version and the expiry.


def test_a_betting_war_and_then_eight_unseen_deals_of_all_in_blinds_fit_a_kilobyte(monkeypatch):
    fix_cards(monkeypatch, "KS KD", "AS AD", "2C 7D 9H JS 3C")
    luck, now = Random(1), 1_800_000_000_000
    state = holdem([1000, 1000], "classic", luck.randbytes(32).hex(), deals=50, small_blind=200, big_blind=200)
    game = Game.start(2**30, Terms(10_000, 60), [Seat("ann"), Seat("bob")], state, now)

    def play(move):
        return game.after_move(game.state.mover, move, now + luck.randrange(5000), now)

    for _ in range(11):
        game = play(HoldemMove(bet_size=game.state.bet_sizes(game.state.mover).call + luck.randint(1, 20)))
    game = play(HoldemMove(bet_size=game.state.stacks[1] - 1))
    game = play(HoldemMove(bet_size=1000))
    game = play(HoldemMove(fold=True))  # With one chip left, which doubles in each deal until it covers a blind.
    assert [deal.net for deal in game.state.view(1).ended_deals] == [-999, *(2**n for n in range(8))]
    assert len(encode(game)) + OVERHEAD_BYTES <= 1024
