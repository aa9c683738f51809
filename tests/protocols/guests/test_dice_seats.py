"""Who may see a Liar's Dice seat's dice, and move for it."""

import pytest

from gamecore.arena.accounts.secrets import digest
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from gamecore.store.base import Put
from tests.support.guests import Table, play
from tests.support.world import event

ANN, BOB, EVE = "192.0.2.1", "198.51.100.2", "203.0.113.3"
THREE = ("Ann", "Bob", "Cy")
MOVE = {"round_number": 1, "bid_count": 1, "bid_die": 2}
PLAYER_CALLS = ("join_game", "roll_dice", "game_status", "bid", "challenge")
REFUSED = (403, "wrong_secret")


def verdict(reply):
    return reply.status, reply.get("code")


def seated(world, names=("Ann", "Bob"), **fields):
    table = Table.unstarted(world, names, address=ANN, **fields)
    assert table.join("Bob", address=BOB).status == 200
    return table


def public(world, function, game_id=None, **query):
    return world.invoke(f"public.{function}", event(method="GET", query=query, path_parameters={"id": str(game_id)}))


def public_names(world, table, status="live"):
    [listed] = [game for game in public(world, "games", status=status)["Games"] if game["GameId"] == table.id]
    assert listed["Players"] == public(world, "game", table.id)["Players"]
    return listed["Players"]


@pytest.mark.parametrize("names", [("Ann", "Bob"), THREE], ids=["playing", "not_started"])
def test_a_seat_without_a_secret_belongs_to_the_address_that_took_it(world, names):
    table = seated(world, names)
    commits = len(world.store.commits)
    for call in PLAYER_CALLS:
        for name, address in ("Ann", BOB), ("Ann", EVE), ("Bob", ANN), ("Bob", None):
            for secret in None, "guess":
                assert verdict(table.call(call, name, address=address, secret=secret, **MOVE)) == REFUSED
    assert len(world.store.commits) == commits
    assert table.start(address=ANN)["game_state"] == "playing"
    assert table.bid("Ann", 1, 2, address=ANN)["current_player"] == "Bob"
    assert table.challenge("Bob", address=BOB)["round_number"] == 2


def test_a_seat_with_a_secret_works_from_any_address_and_from_none_without_it(sqlite_world):
    table = Table.unstarted(sqlite_world, THREE, address=ANN, secret="a", player3_secret="c")
    table.join("Bob", address=BOB, secret="b")
    table.join("Cy", address=BOB, secret="c")
    for name, address in ("Ann", ANN), ("Bob", BOB), ("Cy", BOB):
        assert len(table.status(name, address=EVE, secret=name[0].lower())["dice"]) == 5
        assert verdict(table.status(name, address=address)) == REFUSED


def test_joining_again_with_a_secret_does_not_open_the_seat_to_other_addresses(sqlite_world):
    table = seated(sqlite_world, THREE)
    assert table.join("Bob", address=BOB, secret="late").status == 200
    assert verdict(table.status("Bob", address=EVE, secret="late")) == REFUSED


def test_asking_about_a_seat_does_not_take_it(sqlite_world):
    table = Table.unstarted(sqlite_world, address=ANN)
    assert play(sqlite_world, "game_list", address=EVE, player_name="Bob") == {"game_ids": [table.id]}
    assert table.status("Bob", address=EVE)["dice"] == []
    assert table.join("Bob", address=BOB)["game_state"] == "playing"


def test_of_two_who_join_under_one_name_at_once_only_one_has_the_seat(world):
    table = Table.unstarted(world, address=ANN)
    world.store.before_next_commit(lambda: table.join("Bob", address=BOB))
    assert verdict(table.join("Bob", address=EVE)) == REFUSED
    assert table.status("Bob", address=BOB).status == 200


def test_any_player_who_has_joined_may_start_a_game_whose_creator_has_no_secret(sqlite_world):
    table = seated(sqlite_world, THREE)
    assert verdict(table.start(address=EVE)) == REFUSED
    assert table.start(address=BOB) == {"game_id": table.id, "game_state": "playing", "round_number": 1}
    assert verdict(table.start(address=EVE)) == REFUSED


@pytest.mark.parametrize(
    ("creator", "caller", "status"),
    [
        (ANN, f"::ffff:{ANN}", 200),
        ("::FFFF:c000:201", ANN, 200),
        ("2001:db8::1", "2001:0DB8:0:0:0:0:0:1", 200),
        ("2001:db8::1", "2001:db8::2", 403),
        (None, None, 200),
        (None, ANN, 403),
        ("test-invoke-source-ip", None, 403),
    ],
)
def test_an_address_is_the_same_however_it_is_spelled(sqlite_world, creator, caller, status):
    assert Table.unstarted(sqlite_world, address=creator).status(address=caller).status == status


def test_a_header_does_not_stand_for_an_address(sqlite_world):
    sent = event({"game_id": seated(sqlite_world).id, "player_name": "Ann"})
    sent["headers"] = {"x-forwarded-for": ANN, "x-real-ip": ANN, "forwarded": f"for={ANN}"}
    assert verdict(sqlite_world.invoke("liars_dice.game_status", sent)) == REFUSED


def test_an_address_is_stored_only_as_a_digest_that_differs_in_every_seat(sqlite_world):
    tables = [Table.unstarted(sqlite_world, address=ANN) for _ in range(2)]
    for table in tables:
        table.join("Bob", address=ANN)
    writes = [write for commit in sqlite_world.store.commits for write in commit if isinstance(write, Put)]
    written = str([(write.key, decode(dict, write.data)) for write in writes])
    assert ANN not in written
    assert digest(ANN) not in written
    stored = [decode(dict, sqlite_world.store.get(keys.guest_game(table.id)).data) for table in tables]
    assert len({guest["address"][1] for table in stored for guest in table["guests"]}) == 4


def test_public_routes_name_a_player_without_a_secret_only_once_the_game_has_ended(world):
    table = seated(world, THREE)
    table.join("Cy", address=BOB, secret="c")
    assert public_names(world, table) == ["(guest)", "(guest)", "Cy"]
    world.clock.sleep(61_000)
    assert table.status("Bob", address=BOB)["previous_round"]["loser"] == "Ann"
    assert public_names(world, table) == ["(guest)", "(guest)", "Cy"]
    world.clock.sleep(61_000)
    assert public(world, "game", table.id)["Status"] == "ENDED"
    assert public_names(world, table, "ended") == list(THREE)


@pytest.mark.parametrize("names", [("Ann", "Bob"), THREE], ids=["playing", "not_started"])
def test_no_reply_gives_a_name_to_a_caller_who_knows_only_the_id(sqlite_world, names):
    table = seated(sqlite_world, names)
    table.bid("Ann", 1, 2, address=ANN)
    replies = [table.call(call, "(guest)", address=EVE, **MOVE) for call in (*PLAYER_CALLS, "start_game", "game_list")]
    replies += [public(sqlite_world, route, table.id, status="live") for route in ("game", "frames", "games")]
    assert [name for name in names if name in str(replies)] == []


def test_a_seat_that_the_first_release_stored_goes_to_the_first_address_that_calls_for_it(first_release):
    world, known = first_release
    table = Table(world, known["table"]["game_id"], ())
    assert set(public_names(world, table)) == {"(guest)"}
    assert table.status("李", address=BOB)["player_turn"]
    assert world.store.commits[-1][0].keep_until > world.clock.now() + 7 * 86_400_000
    assert verdict(table.status("李", address=EVE)) == REFUSED
    assert table.challenge("李", address=BOB)["round_number"] == 2


def test_a_table_that_the_first_release_stored_starts_and_keeps_its_seats(first_release):
    world, known = first_release
    table = Table(world, known["unstarted_table"], ())
    assert table.join("Bob", address=BOB)["game_state"] == "playing"
    creator = table.status("Bob", address=BOB)["players"][0]["player_name"]
    assert table.status(creator, address=ANN)["player_turn"]
    assert verdict(table.status(creator, address=BOB)) == verdict(table.status("Bob", address=ANN)) == REFUSED
