"""A whole game of each kind in each protocol, through the handlers on moto and over HTTP."""

import time
from contextlib import closing

import pytest

from tests.support.guests import Guest, Table, drop, pair
from tests.support.server import Server
from tests.support.world import TestedBot, World, play_out

SHORT_STYLES = "".join(
    f'[[style]]\nid = {number}\ngame = "{game}"\nstake = 10\nmove_time_ms = 60000\nrules = {{ {rules} }}\n'
    for number, game, rules in [
        (1, "holdem", "deals = 2"),
        (2, "blackjack", "packs = 1"),
        (3, "four_in_a_row", ""),
        (4, "liars_dice", "dice_per_player = 2"),
    ]
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("whole-games"), styles=SHORT_STYLES)) as server:
        yield server


@pytest.fixture(params=["moto", pytest.param("http", marks=pytest.mark.slow)])
def site(request):
    if request.param == "http":
        return request.getfixturevalue("server")
    world = request.getfixturevalue("dynamodb_world")
    world.load_styles(SHORT_STYLES)
    return world


def register(site, bot_id):
    reply = site.call("RegisterBot", BotId=bot_id)
    return TestedBot(site, bot_id, reply["BotPassword"], reply["UserKey"])


@pytest.mark.parametrize("style", [1, 2, 3, 4], ids=["holdem", "blackjack", "four_in_a_row", "liars_dice"])
def test_two_bots_play_a_game_and_are_paid(site, style):
    players = [register(site, f"{name}-{style}").offer(style) for name in ("ann", "bob")]
    finals = play_out(players)
    results = sorted((final["GameStatus"], player.bot.balance) for final, player in zip(finals, players, strict=True))
    assert results in ([("LOST", 19_990), ("WON", 20_010)], [("DRAWN", 20_000)] * 2)
    assert all(final["MoveNumber"] > 2 for final in finals)
    assert [player.poll()["Result"] for player in players] == ["GAME_HAS_ENDED"] * 2


def test_two_guests_play_four_in_a_row(site):
    guests = pair(site)
    drop(guests, "01010121")
    assert guests[0].board == "e" * 28 + "emeeeee" + "cmeeeee" * 2 + "cmceeee"
    assert [guest.status("game_state") for guest in guests * 2] == ["magenta_won"] * 2 + ["unknown_id"] * 2


def test_a_guest_beats_a_bot_at_four_in_a_row(site):
    player = register(site, "host").offer(42)
    guest = Guest.arrive(site)
    color, bots_columns = guest.ask("check_pairing")["color"], iter((0, 1, 0, 1))
    while (turn := guest.status("whose_turn")) != "game_ended":
        assert player.state["IsMover"] == (turn != color)
        if turn == color:
            assert guest.place(6) == "accepted"
        else:
            assert player.move({"Column": next(bots_columns)})["Result"] == "SUCCESS"
    board = guest.board
    assert [guest.status("game_state") for _ in range(2)] == [f"{color}_won", "unknown_id"]
    final = player.state
    assert (final["GameStatus"], final["OpponentId"], "".join(final["Board"])) == ("LOST", "(guest)", board)


def test_six_guests_play_liars_dice_and_one_runs_out_of_time(site):
    names = ("Ann", "Bob", "Cy", "Δημήτρης", "美咲", "Flo")
    table = Table.started(site, names, dice_per_player=2, move_time_ms=3000)
    table.bid("Ann", 1, 3)
    if isinstance(site, World):
        site.clock.sleep(3300)
    else:
        time.sleep(3.3)
    status = table.status()
    assert (status["round_number"], status["current_player"], status["previous_round"]["loser"]) == (2, "Cy", "Bob")

    dice_left = dict.fromkeys(names, 2) | {"Bob": 0}
    for status in table.play_out():
        ended = status["previous_round"]
        assert {name: len(dice) for name, dice in ended["dice"].items()} == dice_left
        stood = sum(dice.count(4) for dice in ended["dice"].values()) >= 2
        assert ended["loser"] == (ended["challenger"] if stood else ended["bids"][-1]["player_name"])
        dice_left[ended["loser"]] -= 1
    assert status["game_state"] == "ended"
    assert [name for name in names if dice_left[name]] == [status["winner"]]
