from random import Random

import pytest
from openskill.models import PlackettLuce

from gamecore.arena.results.ratings import Rating
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import create, overwrite
from tests.support.resigning import resign_after
from tests.support.world import play_out


def ratings(world, bot):
    return world.arena.ratings.of(world.arena.accounts.get(bot.id))


def beats(winner, loser, style=40, **filters):
    waiting = winner.offer(style, **filters)
    return resign_after(4, loser.offer(style), waiting)


def records(world, players):
    return [[(each.wins, each.losses) for each in ratings(world, player.bot).values()] for player in players]


def test_a_settled_game_moves_both_ratings_once_as_openskill_says(world):
    cyan, magenta = world.match(40)
    for player in (cyan, magenta) * 4:
        player.move({"Column": 0})
    # The loser's settlement is overtaken by the winner's.
    world.store.before_next_commit(lambda: None)
    world.store.before_next_commit(cyan.poll)
    magenta.call("Resign")
    model = PlackettLuce()
    [[won], [lost]] = model.rate([[model.rating()], [model.rating()]])
    for player, expected, record in ((cyan, won, (1, 0, 0)), (magenta, lost, (0, 0, 1))):
        [(game, rating)] = ratings(world, player.bot).items()
        assert (game, (rating.wins, rating.draws, rating.losses)) == ("four_in_a_row", record)
        assert (rating.mu, rating.score) == pytest.approx((expected.mu, expected.ordinal()))


def test_a_draw_leaves_equal_bots_equal(world):
    play_out(world.match(30))
    board, _ = world.arena.ratings.leaderboard("blackjack", 10)
    assert [(rating.mu, rating.draws) for rating in board] == [(25, 1), (25, 1)]


def test_games_that_a_user_could_arrange_are_unrated(world):
    ann, bob = world.register("ann"), world.register("bob")
    replies = [
        beats(ann, bob, OpponentId="bob"),
        beats(ann, ann),
        beats(ann, world.register("ann2", UserKey=ann.user_key)),
        ann.offer(40, OpponentId="housebot-practise").call("Resign")["GameState"],
    ]
    world.arena.lobby.offer_as_guest(42, "four_in_a_row")
    replies.append(ann.offer(42).call("Resign")["GameState"])
    assert [reply["GameStatus"] for reply in replies] == ["LOST"] * 5
    assert world.arena.ratings.leaderboard("four_in_a_row", 10) == ([], None)


@pytest.mark.parametrize("moves", [0, 1, 3])
@pytest.mark.parametrize("style", [20, 30, 40, 50])
def test_throwaway_users_who_resign_lift_nobody(sqlite_world, style, moves):
    ann = sqlite_world.register("ann")
    for number in range(3):
        throwaway = sqlite_world.register(f"throwaway{number}")
        resign_after(moves, throwaway.offer(style), ann.offer(style))
        [rating] = ratings(sqlite_world, throwaway).values()
        assert (rating.losses, rating.score < 0) == (1, True)
    assert ratings(sqlite_world, ann) == {}


@pytest.mark.parametrize(("moves", "won"), [(0, []), (1, []), (4, [(1, 0)])])
def test_a_timeout_is_a_rated_win_only_after_real_play(world, moves, won):
    players = world.match(40)
    for player in players * moves:
        player.move({"Column": 0})
    world.clock.sleep(11_000)
    assert players[1].state["GameStatus"] == "WON_BY_TIMEOUT"
    assert records(world, players) == [[(0, 1)], won]


def test_a_draw_that_both_seats_left_without_playing_lifts_neither(world):
    players = world.match(30)
    world.clock.sleep(11_000)
    assert players[0].state["GameStatus"] != "RUNNING"
    assert records(world, players) == [[], []]


def test_leaving_costs_even_against_a_much_stronger_bot(sqlite_world):
    ann, bob = sqlite_world.register("ann"), sqlite_world.register("bob")
    sqlite_world.store.commit([create(keys.rating("ann", "four_in_a_row"), Rating("ann", mu=60, sigma=1))])
    resign_after(0, bob.offer(40), ann.offer(40))
    assert ratings(sqlite_world, bob)["four_in_a_row"].score < 0
    assert ratings(sqlite_world, ann)["four_in_a_row"] == Rating("ann", mu=60, sigma=1)


@pytest.mark.parametrize("was_rated", [True, False])
def test_a_leaver_is_rated_against_the_opponents_latest_rating(world, was_rated):
    key, weak = keys.rating("ann", "four_in_a_row"), Rating("ann", mu=5, sigma=1)
    if was_rated:
        world.store.commit([create(key, Rating("ann", mu=60, sigma=1))])
    ann, bob = world.register("ann"), world.register("bob")
    ann.offer(40)
    leaver = bob.offer(40)
    world.store.before_next_commit(lambda: None)
    world.store.before_next_commit(lambda: world.store.inner.commit([overwrite(key, weak)]))
    leaver.call("Resign")
    model = PlackettLuce()
    [_, [lost]] = model.rate([[model.rating(weak.mu, weak.sigma)], [model.rating()]])
    assert ratings(world, bob)["four_in_a_row"].mu == pytest.approx(lost.mu)
    assert ratings(world, ann) == {"four_in_a_row": weak}


@pytest.mark.parametrize(
    ("columns", "won"),
    [("33224", [(1, 0)]), ("3322", [(1, 0)]), ("010106", [(1, 0)]), ("01010", []), ("332", [])],
    ids=["open three", "open two, to move", "unblocked three", "three that can be blocked", "open two, can be blocked"],
)
def test_resigning_a_lost_board_denies_no_win(sqlite_world, columns, won):
    players = sqlite_world.match(40)
    for turn, column in enumerate(columns):
        players[turn % 2].move({"Column": int(column)})
    players[1].call("Resign")
    assert records(sqlite_world, players) == [won, [(0, 1)]]


def test_resigning_after_losing_most_chips_at_holdem_denies_no_win(sqlite_world):
    dealer, other = sorted(sqlite_world.match(20), key=lambda player: not player.state["IsMover"])
    for player, move in ((dealer, {"BetSize": 1500}), (other, {"BetSize": 1980}), (dealer, {"Fold": True})):
        assert player.move(move)["Result"] == "SUCCESS"
    dealer.call("Resign")
    assert records(sqlite_world, (dealer, other)) == [[(0, 1)], [(1, 0)]]


def test_chips_that_are_only_at_stake_are_not_lost(sqlite_world):
    for style, bet in ((20, 1990), (30, 1000)):
        players = sorted(sqlite_world.match(style, (f"a{style}", f"b{style}")), key=lambda p: not p.state["IsMover"])
        assert players[0].move({"BetSize": bet})["Result"] == "SUCCESS"
        players[0].call("Resign")
        assert records(sqlite_world, players) == [[(0, 1)], []]


def test_resigning_after_losing_most_chips_at_blackjack_denies_no_win(sqlite_world):
    sqlite_world.entropy.seed(2)  # For a first hand that soon busts.
    loser, winner = sqlite_world.match(30)
    state = loser.move({"BetSize": 900})["GameState"]
    while state["IsMover"]:
        state = loser.move({"Action": "HIT"})["GameState"]
    assert (state["PlayerStack"], state["MoveNumber"] <= 4) == (100, True)
    loser.call("Resign")
    assert records(sqlite_world, (loser, winner)) == [[(0, 1)], [(1, 0)]]


def test_resigning_with_half_the_dice_denies_no_win(sqlite_world):
    sqlite_world.load_styles(
        '[[style]]\nid = 60\ngame = "liars_dice"\nstake = 0\nmove_time_ms = 9000\nrules = { dice_per_player = 2 }'
    )
    loser, winner = sqlite_world.match(60)
    loser.move({"BidCount": 4, "BidDie": 6})
    winner.move({"Challenge": True})
    loser.call("Resign")
    assert records(sqlite_world, (loser, winner)) == [[(0, 1)], [(1, 0)]]


@pytest.mark.slow
def test_the_leaderboard_puts_bots_of_known_strength_in_order(sqlite_world):
    strengths = {"ant": 1, "bee": 3, "cat": 9, "dog": 27, "elk": 81}
    bots = {name: sqlite_world.register(name) for name in strengths}
    luck = Random(2)
    for _ in range(250):
        one, other = luck.sample(sorted(bots), 2)
        one_wins = luck.random() < strengths[one] / (strengths[one] + strengths[other])
        beats(*((bots[one], bots[other]) if one_wins else (bots[other], bots[one])))
    top, after = sqlite_world.arena.ratings.leaderboard("four_in_a_row", 3)
    rest, end = sqlite_world.arena.ratings.leaderboard("four_in_a_row", 3, after)
    assert ([rating.bot_id for rating in top + rest], end) == (["elk", "dog", "cat", "bee", "ant"], None)
    assert sum(rating.games for rating in top + rest) == 500


def test_a_curve_stays_short_and_spans_every_game():
    rating = Rating("ann")
    for number in range(1, 3001):
        rating = rating.after(number, 0, ranks=(1, 2), seat=0)
        assert (rating.curve[0], rating.curve[-1]) == ((1, 1), (number, number))
        assert min(number, 32) <= len(rating.curve) <= 65
