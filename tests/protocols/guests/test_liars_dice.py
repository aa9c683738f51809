import random
import unicodedata

import pytest

from croupier.server.sqlite_store import SqliteStore
from gamecore.arena.storage import keys
from gamecore.arena.storage.codec import decode
from gamecore.games.liars_dice.state import Round
from gamecore.store.base import Put
from tests.support.clock import FakeClock
from tests.support.guests import Table, create, pair, play
from tests.support.world import World, event

THREE = ("Ann", "Bob", "Cy")
SIX = (*THREE, "Di", "Ed", "Flo")
MOVE = {"round_number": 1, "bid_count": 1, "bid_die": 2}
PLAYER_CALLS = ("join_game", "roll_dice", "game_status", "bid", "challenge")


def error(reply):
    assert set(reply) == {"error", "code"}, reply
    assert reply["error"].endswith(".")
    return reply.status, reply["code"]


def dice_counts(status):
    return [player["dice_count"] for player in status["players"]]


def game_ids(world, name):
    return play(world, "game_list", player_name=name)["game_ids"]


def test_a_game_starts_when_the_last_named_player_joins(world):
    created = create(world, THREE)
    table = Table(world, created["game_id"], THREE)
    assert created == {"game_id": table.id, "game_state": "not_started"}
    assert 0 < table.id < 2**31
    assert table.join("Cy") == created
    assert table.join("Bob") == {"game_id": table.id, "game_state": "playing", "round_number": 1}
    assert [player["player_name"] for player in table.status()["players"]] == list(THREE)


def test_joining_twice_is_harmless(sqlite_world):
    table = Table.unstarted(sqlite_world, THREE)
    assert [table.join(name)["game_state"] for name in ("Ann", "Bob", "Bob")] == ["not_started"] * 3
    table.join("Cy")
    before = table.bid("Ann", 1, 2)
    assert table.join("Cy") == {"game_id": table.id, "game_state": "playing", "round_number": 1}
    assert table.status() == before
    last_round = table.play_out()[-1]["round_number"]
    assert table.join("Cy") == {"game_id": table.id, "game_state": "ended", "round_number": last_round}


def test_game_list_has_the_unstarted_games_that_name_a_player(world):
    assert play(world, "game_list", player_name="Bob") == {"game_ids": []}
    first = Table.unstarted(world)
    world.clock.sleep(1)
    second = Table.unstarted(world, ("Cy", "BOB"))
    assert [game_ids(world, name) for name in (" bob ", "Ann", "Di")] == [[first.id, second.id], [first.id], []]
    first.join("Bob")
    assert [game_ids(world, name) for name in ("Bob", "Ann")] == [[second.id], []]


def test_start_game_needs_two_players_and_drops_those_who_have_not_joined(world):
    table = Table.unstarted(world, THREE)
    assert error(table.start()) == (409, "too_few_players")
    table.join("Cy")
    assert table.start() == {"game_id": table.id, "game_state": "playing", "round_number": 1}
    assert [player["player_name"] for player in table.status()["players"]] == ["Ann", "Cy"]
    assert error(table.join("Bob")) == (403, "not_a_player")
    assert game_ids(world, "Bob") == []


def test_start_game_on_a_game_that_is_playing_returns_its_state(sqlite_world):
    table = Table.started(sqlite_world)
    table.bid("Ann", 1, 2)
    table.challenge("Bob")
    before = table.status()
    assert table.start() == {"game_id": table.id, "game_state": "playing", "round_number": 2}
    assert table.status() == before


def test_before_the_start_there_is_a_status_but_no_play(sqlite_world):
    table = Table.unstarted(sqlite_world)
    assert table.status("Bob") == {
        "game_id": table.id,
        "game_state": "not_started",
        "round_number": None,
        "player_turn": False,
        "dice": [],
        "bid": None,
        "bids": [],
        "players": [{"player_name": "Ann", "dice_count": 0}],
        "current_player": None,
        "winner": None,
        "previous_round": None,
    }
    for call in "roll_dice", "bid", "challenge":
        assert error(table.call(call, "Ann", **MOVE)) == (409, "not_started")


def test_a_game_that_has_not_started_in_an_hour_expires(sqlite_world):
    table = Table.unstarted(sqlite_world)
    sqlite_world.clock.sleep(3_600_000)
    assert game_ids(sqlite_world, "Bob") == [table.id]
    sqlite_world.clock.sleep(1)
    assert game_ids(sqlite_world, "Bob") == []
    assert error(table.join("Bob")) == (404, "unknown_game")


def test_an_id_that_is_not_a_tables_is_an_unknown_game(sqlite_world):
    bots_game = sqlite_world.match(50)[0].state["GameId"]
    for game_id in 5, 0, -1, 2**31, 10**30, bots_game:
        for call in *PLAYER_CALLS, "start_game":
            assert error(play(sqlite_world, call, game_id=game_id, player_name="ann", **MOVE)) == (404, "unknown_game")


@pytest.mark.parametrize("make", [Table.unstarted, Table.started])
def test_only_those_named_may_join_or_play(sqlite_world, make):
    table = make(sqlite_world)
    for call in PLAYER_CALLS:
        assert error(table.call(call, "Eve", **MOVE)) == (403, "not_a_player")


def test_roll_dice_shows_once_a_round_what_game_status_always_does(world):
    table = Table.started(world)
    for number, name in (1, "Ann"), (1, "Bob"), (2, "Bob"):
        if number == 2:
            table.bid("Ann", 1, 2)
            table.challenge("Bob")
        dice = table.status(name)["dice"]
        assert table.call("roll_dice", name.upper()) == {"dice": dice, "game_id": table.id, "player_name": name}
        assert error(table.call("roll_dice", name)) == (409, "already_rolled")
        assert table.status(name)["dice"] == dice


def test_game_status_and_bid_return_the_round_as_that_player_sees_it(sqlite_world):
    table = Table.started(sqlite_world)
    opening = table.status("Ann")
    assert opening == {
        "game_id": table.id,
        "game_state": "playing",
        "round_number": 1,
        "player_turn": True,
        "dice": opening["dice"],
        "bid": None,
        "bids": [],
        "players": [{"player_name": "Ann", "dice_count": 5}, {"player_name": "Bob", "dice_count": 5}],
        "current_player": "Ann",
        "winner": None,
        "previous_round": None,
    }
    assert len(opening["dice"]) == 5
    assert set(opening["dice"]) <= set(range(1, 7))
    assert table.status("Bob")["player_turn"] is False

    bids = [{"player_name": "Ann", "bid_count": 3, "bid_die": 6}]
    after = opening | {"player_turn": False, "bid": "3 x 6's", "bids": bids, "current_player": "Bob"}
    assert table.bid("Ann", 3, 6) == table.status("Ann") == after
    assert table.status("Bob")["player_turn"] is True

    reply = table.bid("Bob", 4, 1)
    assert (reply["bid"], reply["bids"]) == ("4 x 1's", [*bids, {"player_name": "Bob", "bid_count": 4, "bid_die": 1}])


@pytest.mark.parametrize(("count", "die"), [(3, 3), (2, 6), (10, 1)])
def test_a_bid_raises_the_count_or_the_face(sqlite_world, count, die):
    table = Table.started(sqlite_world)
    table.bid("Ann", 2, 5)
    assert table.bid("Bob", count, die)["bid"] == f"{count} x {die}'s"


def test_an_illegal_bid_keeps_the_turn_and_changes_nothing(sqlite_world):
    table = Table.started(sqlite_world)
    table.bid("Ann", 2, 5)
    commits = len(sqlite_world.store.commits)
    for count, die in (2, 5), (2, 4), (1, 6), (0, 6), (-1, 6), (11, 1), (3, 7), (3, 0), (10**30, 1):
        assert error(table.bid("Bob", count, die)) == (400, "illegal_bid")
    assert len(sqlite_world.store.commits) == commits
    assert table.status("Bob")["player_turn"] is True


def test_a_move_needs_the_turn_the_round_and_a_bid_to_challenge(sqlite_world):
    table = Table.started(sqlite_world)
    commits = len(sqlite_world.store.commits)
    assert error(table.bid("Bob", 1, 2)) == error(table.challenge("Bob")) == (409, "not_your_turn")
    assert error(table.bid("Ann", 1, 2, round_number=2)) == error(table.challenge("Ann", 0)) == (409, "wrong_round")
    assert error(table.challenge("Ann")) == (409, "no_bid")
    assert len(sqlite_world.store.commits) == commits


def test_of_two_bids_sent_at_once_one_is_played(world):
    table = Table.started(world)
    world.store.before_next_commit(lambda: table.bid("Ann", 1, 2))
    assert error(table.bid("Ann", 5, 5)) == (409, "not_your_turn")
    assert table.status()["bids"] == [{"player_name": "Ann", "bid_count": 1, "bid_die": 2}]


@pytest.mark.parametrize("ones_wild", [False, True])
@pytest.mark.parametrize(("bluff", "loser"), [(0, "Bob"), (1, "Ann")])
def test_a_challenge_answers_with_the_new_round_which_its_loser_opens(sqlite_world, ones_wild, bluff, loser):
    table = Table.started(sqlite_world, ones_wild=ones_wild, dice_per_player=6)
    dice = {name: table.status(name)["dice"] for name in table.names}
    faces = dice["Ann"] + dice["Bob"]
    assert 1 in faces, "without a 1, wild ones would make no difference"
    face = max(faces)
    bids = table.bid("Ann", faces.count(face) + ones_wild * faces.count(1) + bluff, face)["bids"]

    reply = table.challenge("Bob")
    assert reply["previous_round"] == {
        "round_number": 1,
        "dice": dice,
        "bids": bids,
        "challenger": "Bob",
        "loser": loser,
    }
    assert (reply["round_number"], reply["bid"], reply["bids"], reply["current_player"]) == (2, None, [], loser)
    assert dice_counts(reply) == [6 - (name == loser) for name in table.names]
    assert reply["player_turn"] is False
    assert table.status("Bob") == reply | {"player_turn": loser == "Bob"}
    assert error(table.challenge("Bob")) == (409, "wrong_round" if loser == "Bob" else "not_your_turn")


def test_a_player_with_no_dice_gets_no_turn_and_can_still_watch(sqlite_world):
    table = Table.started(sqlite_world, THREE, dice_per_player=1)
    absent_face = min({1, 2, 3, 4} - {table.status(name)["dice"][0] for name in THREE})
    table.bid("Ann", 1, absent_face)
    assert table.challenge("Bob")["current_player"] == "Bob"
    assert table.bid("Bob", 1, 2, round_number=2)["current_player"] == "Cy"
    assert table.bid("Cy", 1, 3, round_number=2)["current_player"] == "Bob"
    assert error(table.bid("Ann", 2, 2, round_number=2)) == (409, "not_your_turn")
    assert (table.status("Ann")["dice"], dice_counts(table.status("Ann"))) == ([], [0, 1, 1])


@pytest.mark.parametrize(("options", "move_time_ms"), [({}, 60_000), ({"move_time_ms": 1000}, 1000)])
def test_running_out_of_time_puts_a_player_out_and_starts_a_round(sqlite_world, options, move_time_ms):
    table = Table.started(sqlite_world, THREE, **options)
    bids = table.bid("Ann", 1, 2)["bids"]
    sqlite_world.clock.sleep(move_time_ms + 250)
    assert table.status()["current_player"] == "Bob"
    sqlite_world.clock.sleep(1)
    assert error(table.bid("Bob", 2, 2)) == (409, "not_your_turn")
    status = table.status()
    assert (status["round_number"], status["current_player"], dice_counts(status)) == (2, "Cy", [5, 0, 5])
    assert status["previous_round"] == {"round_number": 1, "dice": {}, "bids": bids, "challenger": None, "loser": "Bob"}


def test_an_ended_game_keeps_its_status_and_refuses_play(sqlite_world):
    table = Table.started(sqlite_world, dice_per_player=1)
    [last] = table.play_out()
    [winner] = set(table.names) - {last["previous_round"]["loser"]}
    for name in table.names * 2:
        status = table.status(name)
        assert (status["game_state"], status["winner"], status["current_player"]) == ("ended", winner, None)
        assert status["player_turn"] is False
    for call in "start_game", "roll_dice", "bid", "challenge":
        assert error(table.call(call, winner, **MOVE)) == (409, "game_ended")


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"player_count": None}, "player_count is required"),
        *(({"player_count": count}, "player_count:") for count in (1, 7, "two", True, 2.5)),
        ({"player2_name": None}, "player2_name is required"),
        ({"player_count": 3}, "player3_name is required, as player_count is 3"),
        ({"player3_name": "Cy"}, "player3_name is given, but player_count is 2"),
        ({"player2_name": " ANN "}, "player2_name is the same name as player1_name"),
        *(({"dice_per_player": count}, "dice_per_player:") for count in (0, 7)),
        *(({"move_time_ms": ms}, "move_time_ms:") for ms in (999, 600_001)),
        ({"ones_wild": "maybe"}, "ones_wild:"),
        ({"secret": "s" * 201}, "secret:"),
        ({"secret": "one", "player1_secret": "two"}, "secret and player1_secret"),
    ],
)
def test_create_names_the_field_that_is_wrong(sqlite_world, fields, named):
    reply = create(sqlite_world, **fields)
    assert error(reply) == (400, "invalid_request")
    assert reply["error"].startswith(named)
    assert not sqlite_world.store.commits


@pytest.mark.parametrize("field", ["game_id", "player_name", *MOVE])
def test_a_bid_needs_each_of_its_fields(sqlite_world, field):
    reply = Table.started(sqlite_world).call("bid", "Ann", **MOVE | {field: None})
    assert (reply.status, reply) == (400, {"error": f"{field} is required.", "code": "invalid_request"})


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", " ZOE\N{COMBINING DIAERESIS}\t"),
        ("Straße", "STRASSE"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("山田\N{IDEOGRAPHIC SPACE}太郎", None),
        ("علی\N{ZERO WIDTH NON-JOINER}رضا", None),
        ("प्रिया", None),
        ("👩\N{ZERO WIDTH JOINER}🚀", None),
        ("한" * 40, unicodedata.normalize("NFD", "한" * 40)),
        ("<b>\"#'\\", None),
        ("7", 7),
    ],
)
def test_a_name_may_be_in_any_script_and_matches_however_it_is_typed(sqlite_world, name, typed):
    table = Table.unstarted(sqlite_world, ("Ann", f" {name} "))
    assert game_ids(sqlite_world, typed or name) == [table.id]
    assert table.join(typed or name)["game_state"] == "playing"
    assert table.bid("ann", 1, 2)["current_player"] == name


def test_a_name_has_1_to_40_printable_characters(sqlite_world):
    for name in "", "  ", "x" * 41, "é" * 2000, "a\nb", "a\0", "\x1b[31m", "a\u202eb", "\u200d", "\u200b", ["Ann"]:
        for reply in create(sqlite_world, (name, "Bob")), play(sqlite_world, "game_list", player_name=name):
            assert error(reply) == (400, "invalid_request")
            assert "_name: " in reply["error"]


def test_numbers_may_be_strings_and_unused_names_blank(sqlite_world):
    fields = {"player_count": "2", "player3_name": "", "DICE_PER_PLAYER": 2.0, "ones_wild": "false", "secret": ""}
    table = Table.started(sqlite_world, **fields)
    reply = table.bid("Ann", "3", "6", round_number="1", game_id=str(table.id))
    assert (reply["bid"], dice_counts(reply)) == ("3 x 6's", [2, 2])


def test_game_status_and_game_list_take_get_with_a_query_string(sqlite_world):
    table = Table.unstarted(sqlite_world, secret="hush")
    sent = event(method="GET", query={"game_id": str(table.id), "player_name": "Ann", "secret": "hush"})
    assert sqlite_world.invoke("liars_dice.game_list", sent) == {"game_ids": [table.id]}
    table.join("Bob")
    status = sqlite_world.invoke("liars_dice.game_status", sent)
    assert (status["player_turn"], status) == (True, table.status(secret="hush"))


@pytest.mark.parametrize("field", ["secret", "player1_secret"])
def test_a_seat_with_a_secret_needs_it_on_every_call_but_game_list(sqlite_world, field):
    table = Table.unstarted(sqlite_world, THREE, **{field: "ann's"})
    table.join("Bob", secret="bob's")
    assert game_ids(sqlite_world, "Ann") == [table.id]
    assert error(table.start()) == error(table.start(secret="bob's")) == (403, "wrong_secret")
    assert table.start(secret="ann's")["game_state"] == "playing"
    for call in PLAYER_CALLS:
        for name, secret in ("Ann", None), ("Ann", "bob's"), ("Ann", "ANN'S"), ("Bob", None), ("Bob", "ann's"):
            assert error(table.call(call, name, secret=secret, **MOVE)) == (403, "wrong_secret")
    assert table.call("roll_dice", "Ann", secret="ann's").status == 200
    assert table.bid("Ann", 1, 2, secret="ann's")["current_player"] == "Bob"
    assert table.challenge("Bob", secret="bob's")["round_number"] == 2


def test_create_may_preset_the_other_players_secrets(sqlite_world):
    table = Table.unstarted(sqlite_world, SIX, **{f"player{number}_secret": f"s{number}" for number in range(2, 7)})
    for number, name in enumerate(SIX[1:], 2):
        assert error(table.join(name)) == error(table.join(name, secret="mine")) == (403, "wrong_secret")
        assert table.join(name, secret=f"s{number}").status == 200
    assert table.status("Ann")["game_state"] == "playing"


def test_joining_again_never_changes_a_secret(sqlite_world):
    table = Table.unstarted(sqlite_world, THREE)
    table.join("Bob", secret="first")
    assert error(table.join("Bob", secret="second")) == (403, "wrong_secret")
    table.join("Ann", secret="too late")
    assert (table.status("Bob", secret="first").status, table.status("Ann").status) == (200, 200)


def test_a_host_can_make_secrets_compulsory(sqlite_world):
    sqlite_world.configure(require_dice_secrets=True)
    table = Table.unstarted(sqlite_world, secret="ann's")
    for reply in create(sqlite_world), create(sqlite_world, secret=""), table.join("Bob"):
        assert error(reply) == (400, "invalid_request")
        assert reply["error"].startswith("secret is required")
    assert table.join("Bob", secret="bob's")["game_state"] == "playing"


@pytest.mark.parametrize("cap", ["max_live_games", "max_guest_games"])
def test_a_table_holds_a_place_under_the_cap_from_create_to_its_end(sqlite_world, cap):
    sqlite_world.configure(**{cap: 1})
    table = Table.unstarted(sqlite_world, dice_per_player=1)
    assert error(create(sqlite_world)) == (429, "too_many_games")
    assert table.join("Bob")["game_state"] == "playing"
    assert create(sqlite_world).headers["Retry-After"] == "1"
    table.play_out()
    assert create(sqlite_world).status == 200


def test_tables_that_nobody_joins_cannot_take_all_of_the_guests_places(sqlite_world):
    sqlite_world.configure(max_guest_games=8)
    tables = [Table.unstarted(sqlite_world) for _ in range(6)]
    assert error(create(sqlite_world)) == (429, "too_many_games")
    assert pair(sqlite_world)[0].status("whose_turn") == "cyan"
    assert tables[0].join("Bob")["game_state"] == "playing"
    assert create(sqlite_world).status == 200


def test_a_resent_move_is_never_played_as_the_next(sqlite_world):
    """Each move is sent again after every later one, so also whenever the turn has come round."""
    table, luck, sent = Table.started(sqlite_world, THREE, dice_per_player=2), random.Random(1), []
    while (status := table.status())["game_state"] == "playing":
        call = "challenge" if len(status["bids"]) == luck.randint(1, 3) or len(status["bids"]) == 4 else "bid"
        move = {"round_number": status["round_number"], "bid_count": 1, "bid_die": len(status["bids"]) + 1}
        sent.append((call, status["current_player"], move))
        assert table.call(call, status["current_player"], **move).status == 200
        commits = len(sqlite_world.store.commits)
        assert {table.call(call, name, **move).status for call, name, move in sent} <= {400, 409}
        assert len(sqlite_world.store.commits) == commits
    assert len(sent) > 10


def test_a_host_can_turn_guests_off_or_pause_new_games(sqlite_world):
    table = Table.unstarted(sqlite_world)
    sqlite_world.configure(max_guest_games=0)
    assert error(create(sqlite_world)) == (429, "too_many_games")
    sqlite_world.configure()
    sqlite_world.arena.capacity.set_paused(True)
    assert error(create(sqlite_world)) == error(table.join("Bob")) == (429, "too_many_games")
    sqlite_world.arena.capacity.set_paused(False)
    assert table.join("Bob")["game_state"] == "playing"


def test_replies_are_the_same_when_only_hidden_dice_differ(tmp_path, monkeypatch):
    true_dice = Round.dice

    def transcript(others_face):
        def dice(self, seed, seat):
            return true_dice(self, seed, seat) if seat == 0 else (others_face,) * self.dice_counts[seat]

        monkeypatch.setattr(Round, "dice", dice)
        store = SqliteStore(tmp_path / f"{others_face}.sqlite3")
        world = World(store, FakeClock())
        table = Table.started(world, THREE)
        spectate = event(method="GET", path_parameters={"id": str(table.id)})
        replies = [table.call("roll_dice", "Ann"), table.challenge("Ann"), table.bid("Ann", 16, 2)]
        for count, name in enumerate(THREE * 2, 1):
            table.bid(name, count, 2)
            replies += [table.status("Ann"), world.invoke("public.game", spectate)]
        replies.append(table.bid("Ann", 9, 2))
        hidden = table.status("Bob")["dice"]
        world.clock.sleep(61_000)
        replies += [table.status("Ann"), world.invoke("public.game", spectate)]
        store.close()
        return hidden, [(reply.status, reply) for reply in replies]

    (twos, replies), (sixes, other_replies) = transcript(2), transcript(6)
    assert (twos, sixes) == ([2] * 5, [6] * 5)
    assert replies[-2][1]["previous_round"]["loser"] == "Bob"
    assert replies == other_replies


def test_everything_that_a_table_leaves_behind_expires_and_no_secret_is_stored(sqlite_world):
    Table.unstarted(sqlite_world, secret="hush-hush")
    Table.started(sqlite_world).play_out()
    last_writes = {write.key: write for commit in sqlite_world.store.commits for write in commit}
    kept = [write for write in last_writes.values() if isinstance(write, Put)]
    assert len(kept) > 3
    assert [write.key for write in kept if write.keep_until is None] == []
    assert "hush-hush" not in str([decode(dict, write.data) for write in kept])


THREE_BYTE_LETTERS, FOUR_BYTE_LETTERS = range(0x800, 0x10000), range(0x10000, 0x31350)


@pytest.mark.parametrize(
    ("letters", "share_of_bids"),
    [
        (FOUR_BYTE_LETTERS, 0.15),
        pytest.param(THREE_BYTE_LETTERS, 0.85, marks=pytest.mark.slow),
        pytest.param(FOUR_BYTE_LETTERS, 0.85, marks=pytest.mark.slow),
    ],
)
def test_six_long_names_and_long_rounds_keep_the_game_within_2_kb(sqlite_world, letters, share_of_bids):
    """Names, bids and thinking times are drawn at random, so that they compress badly."""
    chance, alphabet = random.Random(1), [letter for letter in map(chr, letters) if letter.isalpha()]
    names = ["".join(chance.sample(alphabet, 40)) for _ in range(6)]
    table = Table.started(sqlite_world, names, dice_per_player=6, move_time_ms=600_000)
    status = table.status()
    for number in 1, 2:
        for name in names:
            table.call("roll_dice", name)
        ladder = [(count, die) for count in range(1, sum(dice_counts(status)) + 1) for die in range(1, 7)]
        for count, die in sorted(chance.sample(ladder, int(share_of_bids * len(ladder)))):
            sqlite_world.clock.sleep(chance.randrange(600_000))
            status = table.bid(status["current_player"], count, die, number)
        status = table.challenge(status["current_player"], number)
    assert status["round_number"] == 3
    writes = [write for commit in sqlite_world.store.commits for write in commit if write.key == keys.game(table.id)]
    # DynamoDB also counts about 100 bytes of attribute names, keys, version and expiry.
    assert max(len(write.data) for write in writes) + 100 <= 2048
