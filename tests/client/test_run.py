"""The client against the real handlers, on a clock that needs no sleeping."""

import json
from itertools import pairwise

import pytest

from gamecore.catalog import GAMES
from gamecore.errors import CroupierError
from tests.support.client import ClientRun, recording_bot, starter_path, write_bot
from tests.support.world import play_out

HOUSE = "housebot-practise"
FAST_HOLDEM = 9  # Ten deals on a 3 s clock.
PLAYED_OUT = {"WON", "LOST", "DRAWN"}
HOLDEM, FOUR = starter_path("holdem"), starter_path("four_in_a_row")


@pytest.fixture
def ann(sqlite_world):
    return sqlite_world.register("ann")


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_its_own_object_which_hears_of_each_ending_once(ann, tmp_path, game):
    style_id = FAST_HOLDEM if game == "holdem" else None
    client = ClientRun(ann, recording_bot(tmp_path, game), games=2, opponent_id=HOUSE, style_id=style_id).play()
    assert len(client.games) == 2
    for bot, finished in zip(client.file.new_bot.made, client.games, strict=True):
        view = finished.view
        assert (bot.ends, finished.error) == ([view], None)
        assert view.game_status in PLAYED_OUT
        if game == "liars_dice":
            assert len(bot.deals) == view.round_number
        elif game == "four_in_a_row":
            assert bot.deals == []
        else:
            last = view.deal_number - (game == "blackjack")
            numbers = [deal.deal_number for deal in bot.deals]
            assert numbers == list(range(1, last + 1))


def test_a_move_takes_one_request(ann):
    client = ClientRun(ann, FOUR, opponent_id=HOUSE).play()
    moves = client.games[0].view.move_number - 1
    assert [call for _, call, _ in client.transport.calls[2:]] == ["OfferGame", *["MakeMove"] * moves]


def test_fields_that_a_later_server_adds_are_ignored(ann):
    def add_fields(call, fields, deliver):
        return 200, deliver()[1].replace(b"{", b'{"Novelty": [1], ')

    assert ClientRun(ann, HOLDEM, add_fields, opponent_id=HOUSE, style_id=FAST_HOLDEM).play().statuses[0] in PLAYED_OUT


def test_an_unmatched_bot_backs_off_and_still_makes_its_first_move(ann):
    bob, started = ann.world.register("bob"), ann.world.clock.now()
    rivals = []
    ann.world.clock.later(600_000, lambda: rivals.append(bob.offer(FAST_HOLDEM)))

    def bob_answers(call, fields, deliver):
        if rivals and (state := rivals[0].state)["IsMover"]:
            rivals[0].move({"BetSize": state["CallSize"]})

    client = ClientRun(ann, HOLDEM, bob_answers, style_id=FAST_HOLDEM).play()
    waiting = [(at, fields) for at, call, fields in client.transport.calls if "Poll" in call and at < started + 600_000]
    assert sum(fields["MaximumWaitTime"] for _, fields in waiting) == 10_000
    assert max(later - earlier for (earlier, _), (later, _) in pairwise(waiting)) == 10_000
    assert len(waiting) < 75
    assert client.transport.sent("OfferGame")[0]["StartGraceMs"] == 15_000
    assert client.statuses[0] != "LOST_BY_TIMEOUT"
    assert client.notices == ["Waiting for an opponent. Ctrl-C stops."]


def test_a_server_that_holds_nothing_is_not_spun_on(ann):
    ann.world.configure(max_held_wait_ms=0)
    bob = ann.world.register("bob")
    ann.world.clock.later(10_000, lambda: bob.offer(40))
    client = ClientRun(ann, FOUR).play()
    assert client.statuses == ["WON_BY_TIMEOUT"]
    assert len(client.transport.sent("PollForGameState")) < 70


def test_an_expired_offer_is_made_again(ann):
    bob = ann.world.register("bob")

    def machine_sleeps(call, fields, deliver):
        if call == "PollForGameState" and len(client.transport.sent(call)) == 1:
            ann.world.clock.sleep(3_600_000)
            bob.offer(41)

    client = ClientRun(ann, FOUR, machine_sleeps, style_id=41)
    assert client.play().statuses == ["WON_BY_TIMEOUT"]
    assert ann.balance == 20_010


def test_a_full_arena_is_waited_out(ann):
    ann.world.configure(max_live_games=1)
    rival = ann.world.register("bob").offer(42, OpponentId=HOUSE)
    ann.world.clock.later(30_000, lambda: play_out([rival]))
    client = ClientRun(ann, FOUR, opponent_id=HOUSE).play()
    assert client.statuses[0] in PLAYED_OUT
    assert "The arena is full" in client.notices[0]
    assert len(client.transport.sent("OfferGame")) < 20


def test_a_restart_resumes_its_styles_games_and_replaces_its_offers(ann):
    running = {ann.offer(40, OpponentId=HOUSE).state["GameId"] for _ in range(2)}
    ann.offer(40)
    other_style = ann.offer(42, OpponentId=HOUSE)
    client = ClientRun(ann, FOUR, games=3, opponent_id=HOUSE).play()
    assert client.notices == ["Resuming 2 games."]
    assert len(client.games) == 3
    assert running < {game.view.game_id for game in client.games}
    assert [entry["PlayerKey"] for entry in ann.call("GetMyGames")["Games"]] == [other_style.key]


@pytest.mark.parametrize(
    ("is_matched", "words", "entries"),
    [(False, "Stopped. No offer is left waiting.", 0), (True, "1 game still running: run the same command", 1)],
)
def test_stopping_cancels_an_offer_or_says_that_it_became_a_game(ann, is_matched, words, entries):
    said = []

    def stop():
        if is_matched:
            ann.world.register("bob").offer(41)
        said.append(client.run.stop())
        assert (len(ann.call("GetMyGames")["Games"]), ann.balance) == (entries, 20_000 - 10 * entries)

    client = ClientRun(ann, FOUR, games=5, style_id=41)
    ann.world.clock.later(60_000, stop)
    client.play()
    assert words in said[0]
    assert [offer["DontPlayAgainstSameBot"] for offer in client.transport.sent("OfferGame")] == [True]


def failing_bot(folder, body):
    source = f"""
        from croupier import HoldemMove
        GAME = "holdem"
        def move(view):
            {body}
    """
    return write_bot(folder, source)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("view.player_hand.clear(); 1 / 0", "bot.py, line 5: ZeroDivisionError: division by zero"),
        ("raise SystemExit(3)", "line 5: SystemExit: 3"),
        ("return HoldemMove(bet=20)", "HoldemMove has no field 'bet'"),
        ("pass", "move returned None, not a HoldemMove"),
        ("return HoldemMove(bet_size=-5)", '"BetSize": -5}. A bet can\'t be negative.'),
    ],
)
def test_a_failing_bot_resigns_and_is_told_the_view_and_the_reason(ann, tmp_path, body, reason):
    (game,) = ClientRun(ann, failing_bot(tmp_path, body), opponent_id=HOUSE).play().games
    assert game.view.game_status == "LOST"
    assert reason in str(game.error)
    assert len(game.error.view.player_hand) == 2
    assert f"player_hand={game.error.view.player_hand}" in str(game.error)


def test_a_broken_bot_stops_after_three_games(ann, tmp_path):
    client = ClientRun(ann, failing_bot(tmp_path, "1 / 0"), games=100, opponent_id=HOUSE)
    with pytest.raises(CroupierError, match="failed in 3 games in a row"):
        client.play()
    assert client.statuses == ["LOST"] * 3


def test_a_bot_that_cannot_be_made_offers_nothing(ann, tmp_path):
    path = write_bot(tmp_path, "GAME = 'holdem'\nclass Bot:\n  def __init__(self): 1 / 0\n  def move(self, view): ...")
    with pytest.raises(CroupierError, match="line 3: ZeroDivisionError"):
        ClientRun(ann, path).play()
    assert ann.call("GetMyGames")["Games"] == []


def test_either_name_for_a_fold_reaches_the_server(ann, tmp_path):
    (game,) = ClientRun(ann, failing_bot(tmp_path, "return HoldemMove(is_fold=True)"), opponent_id=HOUSE).play().games
    assert game.error is None


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"style_id": 9}, "has no style 9 of Four in a Row. Choose one with --style: 40, 41, 42."),
        ({"opponent_id": "nobody"}, "There is no bot with that id. Check --opponent."),
    ],
)
def test_a_wrong_plan_names_the_flag(ann, plan, message):
    with pytest.raises(CroupierError, match=message):
        ClientRun(ann, FOUR, **plan).play()


def test_a_servers_words_hold_no_terminal_escapes(ann):
    refusal = json.dumps({"Result": "NOVEL_REFUSAL", "ErrorMessage": "no\x1b[2J\nway"}).encode()
    with pytest.raises(CroupierError, match=r"refused: no\\x1b\[2J\\nway$"):
        ClientRun(ann, FOUR, lambda *_: (200, refusal)).play()


@pytest.mark.parametrize("loses_the_refusal", [False, True])
def test_a_bot_is_asked_again_when_a_seat_that_leaves_ends_its_turn(ann, tmp_path, loses_the_refusal):
    others = [ann.world.register(name).offer(54) for name in ("bob", "cyd", "dee")]
    source = """
        from croupier import LiarsDiceMove
        GAME = "liars_dice"
        def move(view):
            return LiarsDiceMove(bid_count=sum(seat.dice_count for seat in view.seats), bid_die=6)
    """
    resigned = []

    def meddle(call, fields, deliver):
        playing = [player for player in others if player not in resigned]
        if call == "MakeMove" and not resigned:  # The seat before it, so that it opens the next round.
            seat = (6 - sum(player.state["Seat"] for player in others) - 1) % 4
            resigned.extend(player for player in others if player.state["Seat"] == seat)
            resigned[0].call("Resign")
            if loses_the_refusal:
                deliver()
        elif call == "MakeMove":
            deliver()
            for player in playing:
                player.call("Resign")
        elif call == "PollForGameState":
            for player in playing:
                if (state := player.state)["IsMover"]:
                    player.move({"BidCount": len(state["Bids"]) + 1, "BidDie": 2})

    client = ClientRun(ann, write_bot(tmp_path, source), meddle, style_id=54).play()
    assert [sent["Move"]["BidCount"] for sent in client.transport.sent("MakeMove")] == [20, 15]
    assert (client.statuses, client.games[0].error) == (["WON"], None)


def test_a_seat_at_a_larger_table_does_not_sleep_while_the_others_keep_moving(ann):
    ann.world.load_styles('[[style]]\nid = 1\ngame = "holdem"\nseats = 6\nrules = { betting = "standard", deals = 1 }')
    others = [ann.world.register(name).offer(1) for name in ("bob", "cyd", "dee", "eve", "flo")]

    def one_moves_for_each_poll(call, fields, deliver):
        if call == "PollForGameState" and (mover := next((each for each in others if each.state["IsMover"]), None)):
            mover.move({"BetSize": mover.state["CallSize"]})
        if call in ("PollForGameState", "MakeMove"):
            fields["MaximumWaitTime"] = 0

    client = ClientRun(ann, starter_path("holdem"), one_moves_for_each_poll, style_id=1).play()
    polls = client.transport.times("PollForGameState")
    assert (len(polls) >= 20, polls[-1] - polls[0], client.games[0].error) == (True, 0, None)
