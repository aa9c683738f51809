"""Polls, retries and resigning."""

from gamecore.store.base import Unavailable


def held(world, call):
    started = world.clock.now()
    reply = call()
    return reply, world.clock.now() - started


def test_a_movers_poll_returns_at_once_and_writes_nothing(world):
    cyan, _ = world.match(40)
    world.store.commits.clear()
    assert [held(world, lambda: cyan.poll(5000))[1] for _ in range(2)] == [0, 0]
    assert world.store.commits == []


def test_a_poll_with_no_news_is_held_to_the_end_of_its_wait(world):
    _, magenta = world.match(40)
    reply, ms = held(world, lambda: magenta.poll(2000))
    assert (reply["Result"], reply["GameState"]["IsMover"], ms) == ("SUCCESS", False, 2000)


def test_a_held_poll_wakes_on_the_opponents_move(world):
    cyan, magenta = world.match(40)
    world.clock.later(750, lambda: cyan.move({"Column": 3}))
    reply, ms = held(world, lambda: magenta.poll(5000))
    assert (reply["GameState"]["IsMover"], ms) == (True, 750)


def test_an_out_of_date_seat_is_told_at_once_and_only_once(world):
    dealer, big_blind = world.match(9)
    dealer.move({"BetSize": 10})
    big_blind.move({"BetSize": 0})
    reply, ms = held(world, lambda: dealer.poll(1000))
    assert (reply["GameState"]["Round"], reply["GameState"]["IsMover"], ms) == (1, False, 0)
    assert held(world, lambda: dealer.poll(1000))[1] == 1000


def test_both_of_two_overlapping_polls_get_the_news(world):
    dealer, big_blind = world.match(9)
    dealer.move({"BetSize": 10})
    world.clock.later(500, lambda: (big_blind.move({"BetSize": 0}), dealer.poll()))
    assert held(world, lambda: dealer.poll(2000))[1] == 500


def test_a_poll_does_not_wake_for_a_move_that_the_seat_cannot_see(world):
    world.entropy.seed(2)  # A first deal with no natural.
    done, other = world.match(30)
    state = done.move({"BetSize": 5})["GameState"]
    if state["IsMover"]:
        state = done.move({"Action": "STAND"})["GameState"]
    world.clock.later(500, lambda: other.move({"BetSize": 7}))
    reply, ms = held(world, lambda: done.poll(2000))
    assert (reply["GameState"], ms) == (state | {"TimeLeftMs": 8000}, 2000)


def test_a_move_is_one_write_and_can_wait_for_the_answer(world):
    cyan, magenta = world.match(40)
    world.clock.later(500, lambda: magenta.move({"Column": 1}))
    world.store.commits.clear()
    reply, ms = held(world, lambda: cyan.move({"Column": 0}, MaximumWaitTime=5000))
    assert (reply["GameState"]["IsMover"], reply["GameState"]["MoveNumber"], ms) == (True, 2, 500)
    assert [len(writes) for writes in world.store.commits] == [1, 1]


def test_a_played_move_is_acknowledged_though_its_wait_meets_an_outage(sqlite_world):
    cyan, _ = sqlite_world.match(40)

    def outage():
        raise Unavailable("down")

    sqlite_world.clock.later(100, outage)
    reply = cyan.move({"Column": 0}, MaximumWaitTime=1000)
    assert (reply["Result"], reply["GameState"]["MoveNumber"]) == ("SUCCESS", 2)


def test_a_move_that_is_sent_again_with_its_number_is_played_once(world):
    cyan, magenta = world.match(40)
    world.store.before_next_commit(lambda: cyan.move({"Column": 0}, MoveNumber=1))
    assert cyan.move({"Column": 0}, MoveNumber=1)["Result"] == "SUCCESS"
    magenta.move({"Column": 1})
    again = cyan.move({"Column": "0"}, MoveNumber=1)
    assert (again["Result"], again["GameState"]["Board"].count("c")) == ("SUCCESS", 1)
    magenta.call("Resign")
    assert cyan.move({"Column": 0}, MoveNumber=1)["Result"] == "SUCCESS"
    assert cyan.move({"Column": 0}, MoveNumber=2)["Result"] == "GAME_HAS_ENDED"


def test_any_other_stale_number_is_not_your_move(world):
    cyan, magenta = world.match(40)
    assert cyan.move({"Column": 0}, MoveNumber=0)["Result"] == "NOT_YOUR_MOVE"
    cyan.move({"Column": 0})
    magenta.move({"Column": 1})
    for column, number in ((5, 1), (0, 0), (0, 3)):
        assert cyan.move({"Column": column}, MoveNumber=number)["Result"] == "NOT_YOUR_MOVE"
    assert cyan.state["MoveNumber"] == 2


def test_resigning_loses_at_once_even_out_of_turn(world):
    cyan, magenta = world.match(41)
    reply = magenta.call("Resign")
    assert (reply["Result"], reply["GameState"]["GameStatus"]) == ("SUCCESS", "LOST")
    assert (cyan.bot.balance, magenta.bot.balance) == (20_010, 19_990)
    assert cyan.call("Resign")["Result"] == "GAME_HAS_ENDED"
    assert cyan.state["GameStatus"] == "WON"
