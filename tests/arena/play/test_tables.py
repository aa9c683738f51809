"""What differs at a table of three or more: seats that leave, seats that watch, and the house's long turns."""

import pytest

from gamecore.referee.game import MOST_HOUSE_MOVES
from gamecore.referee.replaying import steps_of
from tests.support.holdem import fix_cards
from tests.support.world import play_out

SHORT, DICE = 1, 54
STYLES = '[[style]]\nid = 1\ngame = "holdem"\nseats = 4\nrules = { betting = "standard", deals = 3 }'


def seat(world, style_id):
    """By seat. Each has seen its first state."""
    world.load_styles(STYLES)
    players = [world.register(name).offer(style_id) for name in ("ann", "bob", "cyd", "dee")]
    return sorted(players, key=lambda player: player.state["Seat"])


def ending(state):
    return state["GameStatus"], state["EndReason"], state["Rank"]


def test_a_seat_that_times_out_is_done_at_once_and_the_others_play_on(world):
    *others, late = seat(world, SHORT)
    world.clock.sleep(20_000)
    assert ending(late.state) == ("LOST_BY_TIMEOUT", "TIMEOUT", 4)
    assert [late.poll()["Result"], late.move({"Fold": True})["Result"]] == ["GAME_HAS_ENDED"] * 2
    assert late.bot.call("GetMyGames")["Games"] == []
    state = others[0].state
    assert (ending(state), state["IsMover"], state["TimeLeftMs"]) == (("RUNNING", None, None), True, 10_000)
    assert [(each["Folded"], each["Out"]) for each in state["Seats"]] == [(False, False)] * 3 + [(True, True)]
    assert {(final["EndReason"], final["Rank"] < 4) for final in play_out(others)} == {("FINISHED", True)}
    assert ending(late.state) == ("LOST_BY_TIMEOUT", "TIMEOUT", 4)


def test_the_first_to_resign_is_last_and_the_one_who_stays_wins(world):
    players = seat(world, SHORT)
    told = [ending(player.call("Resign")["GameState"]) for player in players[:3]]
    assert told == [("LOST", "RESIGNED", rank) for rank in (4, 3, 2)]
    assert ending(players[3].state) == ("WON", "RESIGNED", 1)


def test_a_resignation_that_changes_nothing_for_the_mover_leaves_its_move_and_its_clock_alone(world):
    players = seat(world, SHORT)
    world.clock.sleep(4000)
    players[0].call("Resign")
    assert players[3].call("CancelGameOffer")["GameState"]["TimeLeftMs"] == 6000
    assert players[3].move({"BetSize": 20})["Result"] == "SUCCESS"


@pytest.mark.parametrize("polls", [False, True])
def test_a_bid_chosen_for_dice_that_have_been_rolled_again_is_not_played(world, polls):
    opener, *_, last = seat(world, DICE)
    world.clock.sleep(9000)
    last.call("Resign")
    bid = {"BidCount": 3, "BidDie": 6}
    reply = opener.poll() if polls else opener.move(bid, MoveNumber=1)
    state = reply["GameState"]
    assert reply["Result"] == ("SUCCESS" if polls else "NOT_YOUR_MOVE")
    assert (state["RoundNumber"], state["IsMover"], state["Bids"], state["TimeLeftMs"]) == (2, True, [], 10_000)
    resent = opener.move(bid, MoveNumber=1)
    assert (resent["Result"], resent["GameState"]["Bids"], state["MoveNumber"]) == ("NOT_YOUR_MOVE", [], 2)
    for _ in range(2):
        reply = opener.move(bid, MoveNumber=2)
        assert (reply["Result"], len(reply["GameState"]["Bids"])) == ("SUCCESS", 1)


def test_a_resent_move_for_a_turn_that_has_gone_is_not_taken_for_the_seats_last(world):
    players, bid = seat(world, DICE), {"BidCount": 20, "BidDie": 6}
    players[0].move(bid, MoveNumber=1)
    players[1].move({"Challenge": True})
    players[3].call("Resign")
    assert [players[0].move(bid, MoveNumber=2)["Result"] for _ in range(2)] == ["NOT_YOUR_MOVE"] * 2


def test_a_seat_that_is_knocked_out_sees_how_and_need_never_poll_again(world, monkeypatch):
    fix_cards(monkeypatch, "AS AD", "KS KD", "QS QD", "TS TD", "2C 7D 9H JS 3C")
    *others, loser = seat(world, SHORT)
    for player, move in zip((loser, *others), ({"BetSize": 1000},) * 2 + ({"Fold": True},) * 2, strict=True):
        player.move(move)
    shown = loser.state
    assert (shown["Round"], shown["PlayerStack"], ending(shown)) == (4, 0, ("RUNNING", None, None))
    assert ending(loser.call("Resign")["GameState"]) == ("RUNNING", None, None)
    game = world.arena.games.get(play_out(others)[0]["GameId"]).value
    assert (game.interludes, game.forfeits) == ((), ())
    assert ending(loser.state) == ("LOST", "FINISHED", 4)


def test_a_move_is_one_write_however_many_seats_hear_of_it(world):
    players = seat(world, SHORT)
    commits = len(world.store.commits)
    players[3].move({"BetSize": 20})
    assert [len(player.state["DealActions"]) for player in players] == [1] * 4
    assert len(world.store.commits) == commits + 1


def test_a_held_poll_waits_for_the_next_move_of_any_seat(world):
    players = seat(world, SHORT)
    began = world.clock.now()
    world.clock.later(1000, lambda: players[3].move({"BetSize": 20}))
    assert len(players[2].poll(5000)["GameState"]["DealActions"]) == 1
    assert world.clock.now() - began == 1000
    players[2].poll(2000)
    assert world.clock.now() - began == 3000


def test_the_house_plays_out_a_game_that_its_bot_has_left_in_writes_of_a_bounded_size(world):
    world.load_styles(STYLES.replace("deals = 3", "deals = 12, reset_stacks = true"))
    player = world.register("ann").offer(SHORT, OpponentId="housebot-practise")
    final = player.call("Resign")["GameState"]
    assert ending(final) == ("LOST", "RESIGNED", 4)
    before = world.arena.games.get(final["GameId"]).value.move_count
    assert world.arena.deadlines.current(final["GameId"]).value.move_count == before + MOST_HOUSE_MOVES
    world.clock.sleep(60_000)
    assert world.arena.deadlines.check(final["GameId"], 0) is None
    game = world.arena.games.get(final["GameId"]).value
    *_, last = steps_of(game, world.arena.games.moves(game))
    assert (game.settled, len(game.forfeits), game.state.previous.number, last.state) == (True, 1, 12, game.state)
