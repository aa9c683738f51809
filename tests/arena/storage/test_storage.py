"""What a game costs to store."""

from random import Random

import pytest

from gamecore.arena.accounts.wallets import Wallet
from gamecore.arena.play.listings import RETENTION_MS
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import FORMAT, NewerFormat, decode, encode
from gamecore.games.four_in_a_row.state import FourInARowMove
from gamecore.store.base import Put
from tests.support.world import play_out

# DynamoDB also counts attribute names, the keys, the version and the expiry.
OVERHEAD_BYTES = 100


@pytest.mark.slow
def test_a_game_item_stays_within_a_kilobyte_through_long_betting_wars(sqlite_world):
    luck = Random(1)
    names = [
        "".join(luck.choices("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", k=40)) for _ in "ab"
    ]

    def raise_a_little(state):
        sqlite_world.clock.sleep(luck.randrange(5000))
        war = len(state["DealActions"]) < 50 and state["MinRaiseSize"]
        return {"BetSize": min(state["MaxBetSize"], state["CallSize"] + (luck.randint(1, 5) if war else 0))}

    game_id = play_out(sqlite_world.match(13, names), raise_a_little)[0]["GameId"]
    sizes = [
        len(write.data) for writes in sqlite_world.store.commits for write in writes if write.key == keys.game(game_id)
    ]
    assert len(sizes) > 300
    assert max(sizes) + OVERHEAD_BYTES <= 1024


def test_archived_moves_come_back_in_order_even_when_a_write_loses_a_race(world):
    draw = [int(column) for column in "44264652452214602336400211510020034205533366654516115331"]
    players = world.match(40)
    for number, column in enumerate(draw):
        if number == 32:
            world.store.before_next_commit(lambda column=column: players[0].move({"Column": column}, MoveNumber=17))
        players[number % 2].move({"Column": column}, MoveNumber=number // 2 + 1)
    game = world.arena.games.get(players[0].state["GameId"]).value
    assert game.archived_moves == 48
    assert [played.move[0] for played in world.arena.games.moves(game)] == draw


def test_everything_that_two_guests_leave_behind_expires(world):
    lobby = world.arena.lobby
    tickets = [lobby.offer_as_guest(42, "four_in_a_row") for _ in range(2)]
    places = sorted(lobby.ticket(None, ticket.key).place for ticket in tickets)
    world.arena.play.move(places[0], FourInARowMove(0))
    world.arena.play.leave(places[1])
    last = {write.key: write for writes in world.store.commits for write in writes}
    kept = [write.keep_until for write in last.values() if isinstance(write, Put)]
    assert kept == [world.clock.now() + RETENTION_MS] * 4


def test_an_item_names_its_format_and_a_newer_one_is_refused():
    data = encode(Wallet(5))
    assert (data[0], decode(Wallet, data)) == (FORMAT, Wallet(5))
    with pytest.raises(NewerFormat):
        decode(Wallet, bytes([FORMAT + 1]) + data[1:])
