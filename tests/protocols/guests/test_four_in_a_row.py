import pytest

from functions.four_in_a_row.dispatch import HANDLERS
from tests.support.guests import Guest, api, drop, pair
from tests.support.world import event

CYAN_WINS = "0101010"
MAGENTA_WINS = "01010121"
DRAW = "44264652452214602336400211510020034205533366654516115331"
TOO_MANY = {"type": "pairing_response", "status": "too_many_players"}
REPLY_TYPES = {
    "check_pairing": "pairing_response",
    "place_token": "place_token",
    "whose_turn": "whose_turn",
    "request_board_state": "board_state",
    "game_state": "game_state",
    "disconnect": "disconnect",
}


def assert_unknown(guest):
    for request_type, reply_type in REPLY_TYPES.items():
        reply = guest.ask(request_type, position=0)
        assert (reply.status, reply) == (200, {"type": reply_type, "status": "unknown_id"})


def guest_and_bot(world):
    player = world.register("ann").offer(42)
    return Guest.arrive(world), player


def test_the_first_guest_waits_and_the_second_is_paired(world):
    first = api(world, "pairing_request")
    assert first == {"type": "pairing_response", "id": first["id"], "status": "waiting"}
    assert api(world, "check_pairing", id=first["id"]) == {"type": "pairing_response", "status": "waiting"}

    second = api(world, "pairing_request")
    paired = {"type": "pairing_response", "status": "paired", "game_id": second["game_id"]}
    other_color = {"cyan": "magenta", "magenta": "cyan"}[second["color"]]
    assert second == {**paired, "id": second["id"], "color": second["color"]}
    assert api(world, "check_pairing", id=first["id"]) == {**paired, "color": other_color}
    assert api(world, "check_pairing", id=second["id"]) == {**paired, "color": second["color"]}
    assert 0 < second["game_id"] < 2**31
    assert first["id"] != second["id"]
    assert len(first["id"]) == 36


def test_each_request_has_its_own_word_for_not_paired(sqlite_world):
    guest = Guest.arrive(sqlite_world)
    assert guest.ask("place_token", position=3) == {"type": "place_token", "status": "not_paired_yet"}
    assert guest.ask("whose_turn") == {"type": "whose_turn", "status": "not_paired_yet"}
    assert guest.ask("request_board_state") == {"type": "board_state", "status": "not_paired"}
    assert guest.ask("game_state") == {"type": "game_state", "status": "not_paired"}


@pytest.mark.parametrize("guest_id", ["", "nobody", "06bc85c1-8b06-491f-b02c-c7daf1aa60ef", "é" * 36, "x" * 5000, 7])
def test_an_id_that_was_never_given_is_unknown(sqlite_world, guest_id):
    assert_unknown(Guest(sqlite_world, guest_id))


def test_a_bots_key_and_a_ticket_of_another_game_are_unknown(sqlite_world):
    _, player = guest_and_bot(sqlite_world)
    assert_unknown(Guest(sqlite_world, player.key))
    assert player.state["GameStatus"] == "RUNNING"

    dice_ticket, _ = (sqlite_world.arena.lobby.offer_as_guest(52, "liars_dice") for _ in range(2))
    assert_unknown(Guest(sqlite_world, dice_ticket.key))


def test_a_new_game_has_56_empty_cells_and_cyan_to_move(sqlite_world):
    for guest in pair(sqlite_world):
        assert guest.ask("request_board_state") == {"type": "board_state", "status": "in_progress", "board": ["e"] * 56}
        assert guest.ask("whose_turn") == {"type": "whose_turn", "status": "cyan"}
        assert guest.ask("game_state") == {"type": "game_state", "status": "in_progress"}


def test_a_token_falls_down_the_column_of_any_empty_cell(sqlite_world):
    cyan, magenta = pair(sqlite_world)
    assert cyan.ask("place_token", position=7) == {"type": "place_token", "status": "accepted"}
    assert (cyan.status("whose_turn"), magenta.status("whose_turn")) == ("magenta", "magenta")
    assert magenta.place(42) == "accepted"
    assert cyan.place(55) == "accepted"
    assert cyan.board == magenta.board == "e" * 42 + "meeeeee" + "ceeeeec"


@pytest.mark.parametrize("position", [49, -1, -7, 56, 63, 10**30])
def test_a_filled_cell_or_one_off_the_board_is_illegal_and_keeps_the_turn(sqlite_world, position):
    cyan, magenta = pair(sqlite_world)
    cyan.place(0)
    commits = len(sqlite_world.store.commits)
    assert magenta.ask("place_token", position=position) == {"type": "place_token", "status": "illegal"}
    assert len(sqlite_world.store.commits) == commits
    assert magenta.place(0) == "accepted"


def test_every_cell_of_a_full_column_is_illegal(sqlite_world):
    guests = pair(sqlite_world)
    drop(guests, "3" * 8)
    assert {guests[0].place(cell) for cell in range(3, 56, 7)} == {"illegal"}


@pytest.mark.parametrize("position", [3, 99])
def test_a_token_out_of_turn_changes_nothing(sqlite_world, position):
    _, magenta = pair(sqlite_world)
    assert magenta.ask("place_token", position=position) == {"type": "place_token", "status": "not_your_turn"}
    assert magenta.board == "e" * 56


def test_of_two_tokens_sent_at_once_one_is_played(world):
    cyan, _ = pair(world)
    world.store.before_next_commit(lambda: cyan.place(1))
    assert cyan.place(2) == "not_your_turn"
    assert cyan.board == "e" * 49 + "eceeeee"


@pytest.mark.parametrize(
    ("columns", "result"), [(CYAN_WINS, "cyan_won"), (MAGENTA_WINS, "magenta_won"), (DRAW, "draw")]
)
def test_the_last_token_is_accepted_and_then_the_game_has_ended(sqlite_world, columns, result):
    guests = pair(sqlite_world)
    drop(guests, columns)
    for guest in guests:
        assert guest.ask("place_token", position=6) == {"type": "place_token", "status": "game_ended"}
        assert guest.ask("whose_turn") == {"type": "whose_turn", "status": "game_ended"}
        assert guest.status("request_board_state") == "game_ended"
        assert guest.board.count("e") == 56 - len(columns)
        assert guest.status("check_pairing") == "paired"
    assert [guest.ask("game_state") for guest in guests] == [{"type": "game_state", "status": result}] * 2


@pytest.mark.parametrize("first_reader", [0, 1])
def test_ids_are_forgotten_once_both_have_read_the_result_and_the_replay_stays(sqlite_world, first_reader):
    guests = pair(sqlite_world)
    game_id = guests[0].ask("check_pairing")["game_id"]
    drop(guests, CYAN_WINS)
    assert [guests[first_reader].status("game_state") for _ in range(3)] == ["cyan_won"] * 3
    assert guests[1 - first_reader].status("game_state") == "cyan_won"
    for guest in guests:
        assert_unknown(guest)
    record = sqlite_world.invoke("public.game", event(method="GET", path_parameters={"id": str(game_id)}))
    assert (record["Status"], record["Winner"], len(record["Moves"])) == ("ENDED", 0, 7)


@pytest.mark.parametrize(("columns", "result"), [("", "magenta_won"), ("3", "cyan_won")])
def test_running_out_of_time_loses(sqlite_world, columns, result):
    guests = pair(sqlite_world)
    drop(guests, columns)
    sqlite_world.clock.sleep(60_250)
    assert guests[0].status("game_state") == "in_progress"
    sqlite_world.clock.sleep(1)
    assert guests[len(columns)].place(0) == "game_ended"
    assert [guest.status("game_state") for guest in guests] == [result] * 2


def test_a_guest_who_stops_checking_leaves_the_queue(sqlite_world):
    guest = Guest.arrive(sqlite_world)
    for _ in range(3):
        sqlite_world.clock.sleep(29_000)
        assert guest.status("check_pairing") == "waiting"
    sqlite_world.clock.sleep(31_000)
    assert api(sqlite_world, "pairing_request")["status"] == "waiting"
    assert_unknown(guest)


def test_a_waiting_guest_who_disconnects_leaves_the_queue(world):
    guest = Guest.arrive(world)
    assert guest.ask("disconnect") == {"type": "disconnect", "status": "ok"}
    assert_unknown(guest)
    assert api(world, "pairing_request")["status"] == "waiting"


@pytest.mark.parametrize("leaver", [0, 1])
def test_the_other_player_hears_of_a_disconnect_once(world, leaver):
    guests = pair(world)
    stayer = guests[1 - leaver]
    assert guests[leaver].ask("disconnect") == {"type": "disconnect", "status": "ok"}
    assert_unknown(guests[leaver])
    assert (stayer.place(0), stayer.status("whose_turn")) == ("game_ended", "game_ended")
    assert stayer.ask("game_state") == {"type": "game_state", "status": "opponent_disconnected"}
    assert_unknown(stayer)


def test_a_disconnect_after_the_end_leaves_the_result_as_it_was(sqlite_world):
    cyan, magenta = guests = pair(sqlite_world)
    drop(guests, CYAN_WINS)
    assert cyan.status("disconnect") == "ok"
    assert_unknown(cyan)
    assert magenta.status("game_state") == "cyan_won"
    assert_unknown(magenta)


def test_a_disconnect_that_races_a_pairing_ends_that_game(world):
    leaver, arrivals = Guest.arrive(world), []
    world.store.before_next_commit(lambda: arrivals.append(Guest.arrive(world)))
    assert leaver.status("disconnect") == "ok"
    assert arrivals[0].status("game_state") == "opponent_disconnected"


def test_a_guest_who_disconnects_loses_to_a_bot(sqlite_world):
    guest, player = guest_and_bot(sqlite_world)
    guest.ask("disconnect")
    assert (player.state["GameStatus"], player.state["OpponentId"]) == ("WON", "(guest)")


def test_a_bot_that_resigns_has_disconnected(sqlite_world):
    guest, player = guest_and_bot(sqlite_world)
    player.call("Resign")
    assert guest.status("game_state") == "opponent_disconnected"
    assert_unknown(guest)


def test_a_bot_can_join_a_guest_who_is_waiting(sqlite_world):
    guest = Guest.arrive(sqlite_world)
    state = sqlite_world.register("ann").offer(42).offered["GameState"]
    reply = guest.ask("check_pairing")
    assert reply["game_id"] == state["GameId"]
    assert {reply["color"], state["Color"]} == {"cyan", "magenta"}


@pytest.mark.parametrize("cap", ["max_live_games", "max_guest_games"])
def test_too_many_players_is_a_cap_on_live_games(sqlite_world, cap):
    sqlite_world.configure(**{cap: 1})
    guests = pair(sqlite_world)
    refused = api(sqlite_world, "pairing_request")
    assert (refused.status, refused) == (200, TOO_MANY)
    drop(guests, CYAN_WINS)
    assert api(sqlite_world, "pairing_request")["status"] == "waiting"


def test_a_resent_token_that_names_the_cell_where_it_lands_is_played_once(sqlite_world):
    cyan, magenta = pair(sqlite_world)
    assert [cyan.place(52), cyan.place(52), magenta.place(0), cyan.place(52)] == [
        "accepted",
        "not_your_turn",
        "accepted",
        "illegal",
    ]
    assert cyan.board.count("c") == 1


def test_guests_at_their_cap_leave_room_for_bots(sqlite_world):
    sqlite_world.configure(max_guest_games=1)
    pair(sqlite_world)
    assert api(sqlite_world, "pairing_request") == TOO_MANY
    assert sqlite_world.match(40)[0].state["GameStatus"] == "RUNNING"


def test_a_host_can_turn_guests_off_or_pause_while_games_finish(sqlite_world):
    guests = pair(sqlite_world)
    sqlite_world.configure(max_guest_games=0)
    assert api(sqlite_world, "pairing_request") == TOO_MANY
    sqlite_world.configure()
    sqlite_world.arena.capacity.set_paused(True)
    assert api(sqlite_world, "pairing_request") == TOO_MANY
    drop(guests, CYAN_WINS)
    assert guests[0].status("game_state") == "cyan_won"


def test_each_type_has_a_route_of_its_own_that_needs_no_type(sqlite_world):
    def post(request_type, body):
        return sqlite_world.invoke(f"four_in_a_row.{request_type}", event(body))

    assert set(HANDLERS) == {"pairing_request", *REPLY_TYPES}
    ids = [post("pairing_request", body)["id"] for body in (None, {})]
    cyan = min(ids, key=lambda guest_id: post("check_pairing", {"id": guest_id})["color"])
    replies = [post(request_type, {"id": cyan, "position": 0}) for request_type in REPLY_TYPES]
    assert [reply["type"] for reply in replies] == list(REPLY_TYPES.values())
    assert [reply["status"] for reply in replies] == ["paired", "accepted", "magenta", *["in_progress"] * 2, "ok"]


def test_a_type_that_contradicts_the_route_is_refused(sqlite_world):
    guest = Guest.arrive(sqlite_world)
    reply = sqlite_world.invoke("four_in_a_row.disconnect", event({"type": "whose_turn", "id": guest.id}))
    assert (reply.status, reply["type"]) == (400, "invalid_type")
    assert guest.status("check_pairing") == "waiting"


def test_a_get_has_a_body_or_a_query_string(sqlite_world):
    cyan, magenta = pair(sqlite_world)
    by_query = event(method="GET", query={"type": "place_token", "id": cyan.id, "position": "3"})
    by_body = event({"type": "place_token", "id": magenta.id, "position": 4}, method="GET")
    for sent in by_query, by_body:
        assert sqlite_world.invoke("four_in_a_row.dispatch", sent)["status"] == "accepted"
    assert cyan.board.endswith("eeecmee")


@pytest.mark.parametrize("position", ["12", 12.0, " 12 "])
def test_fields_are_read_as_people_send_them(sqlite_world, position):
    cyan, _ = pair(sqlite_world)
    body = {"TYPE": "place_token", "Id": f" {cyan.id.upper()} ", "id": None, "Position": position, "extra": [1]}
    assert sqlite_world.invoke("four_in_a_row.dispatch", event(body))["status"] == "accepted"
    assert cyan.board.index("c") == 54


@pytest.mark.parametrize("sent", [None, "", "board_state", "dispatch", 7, True, ["whose_turn"], {}])
def test_a_missing_or_unknown_type_is_invalid_type(sqlite_world, sent):
    for request in event({"type": sent}), event({}), event(method="GET"):
        reply = sqlite_world.invoke("four_in_a_row.dispatch", request)
        assert (reply.status, reply["type"], set(reply)) == (400, "invalid_type", {"type", "message"})
        assert all(request_type in reply["message"] for request_type in HANDLERS)


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ('{\n"type": "pairing_request",\n}', "trailing comma at line 3 column 1"),
        ({"type": "whose_turn"}, "id is required"),
        ({"type": "whose_turn", "id": {}}, "id:"),
        ({"type": "place_token", "id": "x"}, "position is required"),
        *(({"type": "place_token", "id": "x", "position": bad}, "position:") for bad in (True, 1.5, "left", [3])),
        ({"type": "whose_turn", "Type": "disconnect", "id": "x"}, "type is given twice"),
    ],
)
def test_an_unreadable_request_is_invalid_syntax_and_names_the_fault(sqlite_world, body, named):
    reply = sqlite_world.invoke("four_in_a_row.dispatch", event(body))
    assert (reply.status, reply["type"], set(reply)) == (400, "invalid_syntax", {"type", "message"})
    assert named in reply["message"]
