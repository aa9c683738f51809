"""Filling tables of three or more."""

from itertools import combinations
from random import Random

import pytest

from gamecore.arena.lobby.offers import Filters, Offer
from gamecore.arena.lobby.tables import fill_table
from gamecore.catalog import GAMES
from tests.support.world import play_out

FREE, STAKED = 54, 1
STYLES = '[[style]]\nid = 1\ngame = "liars_dice"\nseats = 3\nstake = 10\nprize = 25\nrules = { dice_per_player = 1 }'


def bots(world, *names):
    """Names with the same first letter belong to one user."""
    keys, made = {}, []
    for name in names:
        made.append(world.register(name, UserKey=keys.get(name[0])))
        keys.setdefault(name[0], made[-1].user_key)
    return made


def offer(bot, style_id, **fields):
    """Later than the last."""
    bot.world.clock.sleep(1)
    return bot.offer(style_id, **fields)


def table_of(player):
    state = player.poll().get("GameState")
    return state and sorted(seat["Id"] for seat in state["Seats"])


def terms_of(world, player):
    return world.arena.games.get(player.state["GameId"]).value.terms


def test_the_last_offer_fills_the_table_in_one_commit(world):
    *early, last = bots(world, "ann", "bob", "cyd", "dee")
    players = [bot.offer(FREE) for bot in early]
    assert [table_of(player) for player in players] == [None] * 3
    commits = len(world.store.commits)
    players.append(last.offer(FREE))
    assert sum(len(writes) > 1 for writes in world.store.commits[commits:]) == 1
    states = [player.state for player in players]
    assert sorted(state["Seat"] for state in states) == [0, 1, 2, 3]
    assert [state["Seats"][state["Seat"]]["Id"] for state in states] == ["ann", "bob", "cyd", "dee"]
    assert terms_of(world, players[0]).rated


def test_a_cancel_that_races_the_last_offer_seats_nobody_and_loses_no_stake(world):
    world.load_styles(STYLES)
    ann, bob, cyd = bots(world, "ann", "bob", "cyd")
    first, second = ann.offer(STAKED), bob.offer(STAKED)
    world.store.before_next_commit(lambda: first.call("CancelGameOffer"))
    assert [table_of(player) for player in (cyd.offer(STAKED), second)] == [None, None]
    assert [bot.balance for bot in (ann, bob, cyd)] == [20_000, 19_990, 19_990]


def test_a_staked_table_never_seats_one_user_twice_and_its_winner_takes_the_prize(world):
    world.load_styles(STYLES)
    ann, amy, bob, cyd = (offer(bot, STAKED) for bot in bots(world, "ann", "amy", "bob", "cyd"))
    assert (table_of(amy), table_of(cyd)) == (None, ["ann", "bob", "cyd"])
    players = [ann, bob, cyd]
    finals = play_out(players)
    by_rank = {
        final["Rank"]: (final["GameStatus"], each.bot.balance) for final, each in zip(finals, players, strict=True)
    }
    assert by_rank == {1: ("WON", 20_015), 2: ("LOST", 19_990), 3: ("LOST", 19_990)}


def test_naming_ones_own_bot_at_a_staked_table_is_refused(world):
    world.load_styles(STYLES)
    ann, _ = bots(world, "ann", "amy")
    reply = ann.try_offer(STAKED, OpponentId="amy")
    assert (reply["Result"], ann.balance) == ("OPPONENT_NOT_FOUND", 20_000)
    assert "one user twice" in reply["ErrorMessage"]


def test_a_free_table_with_one_user_twice_is_unrated(world):
    players = [bot.offer(FREE) for bot in bots(world, "ann", "amy", "bob", "cyd")]
    terms = terms_of(world, players[0])
    assert (terms.rated, terms.unrated_because) == (False, "one_user")


def test_a_named_opponent_must_be_at_the_table(world):
    ann, bob, cyd, dee, eve = bots(world, "ann", "bob", "cyd", "dee", "eve")
    waiting = [
        offer(ann, FREE, OpponentId="EVE"),
        offer(bob, FREE),
        offer(cyd, FREE),
        offer(dee, FREE, OpponentId="eve"),
    ]
    assert not any(map(table_of, waiting))
    assert table_of(eve.offer(FREE)) == ["ann", "bob", "cyd", "eve"]
    assert terms_of(world, waiting[0]).unrated_because == "named_opponent"


def test_a_bot_that_names_itself_gets_every_seat(world):
    ann, bob = bots(world, "ann", "bob")
    other, own = bob.offer(FREE), [ann.offer(FREE, OpponentId="ann") for _ in range(4)]
    assert (table_of(own[0]), table_of(other)) == (["ann"] * 4, None)


def test_naming_a_house_bot_fills_the_other_seats_with_it(world):
    player = world.register("ann").offer(24, OpponentId="housebot-practise")
    assert table_of(player) == ["ann", *["housebot-practise"] * 5]
    assert not terms_of(world, player).rated


def test_ratings_follow_the_whole_order_of_finish(world):
    players = [bot.offer(FREE) for bot in bots(world, "ann", "bob", "cyd", "dee")]
    finish = sorted(play_out(players), key=lambda final: final["Rank"])
    ratings, _ = world.arena.ratings.leaderboard("liars_dice", 10)
    assert [rating.bot_id for rating in ratings] == [final["Seats"][final["Seat"]]["Id"] for final in finish]
    assert len({rating.mu for rating in ratings}) == 4


def suits(table):
    """Written from the manual."""
    for own in table:
        others, (own_user, own_bot, named) = [each for each in table if each is not own], vars(own.filters).values()
        ids = {each.bot_id for each in others}
        if (own_user and any(each.user_id == own.user_id for each in others)) or (own_bot and own.bot_id in ids):
            return False
        if named and (named not in ids or (named == own.bot_id and len(ids) > 1)):
            return False
    return True


@pytest.mark.parametrize("style_id", [24, 54])
def test_a_table_is_found_whenever_there_is_one_and_of_different_users_if_it_can_be(style_id):
    style = next(spec.styles[style_id] for spec in GAMES.values() if style_id in spec.style_ids)
    luck, outcomes = Random(style_id), set()
    names = [f"{user}{number}" for user in "abcdefg" for number in range(2)]
    for _ in range(250):
        offers = []
        for number, name in enumerate(luck.choices(names, k=luck.randint(style.seats, 10))):
            filters = Filters(luck.random() < 0.3, luck.random() < 0.5, luck.choice([None] * 30 + names))
            offers.append(Offer(str(number), style, number, name, name[0], filters))
        own, *waiting = offers
        possible = [table for others in combinations(waiting, style.seats - 1) if suits(table := [own, *others])]
        users = max((len({each.user_id for each in table}) for table in possible), default=0)
        found = fill_table(own, waiting)
        assert [own, *sorted(found, key=waiting.index)] in possible if found else not possible
        assert users < style.seats or len({each.user_id for each in (own, *found)}) == style.seats
        outcomes.add((bool(found), users == style.seats))
    assert len(outcomes) == 3
