from dataclasses import replace

import pytest

from gamecore.arena.refusals import BadTournament, UnknownGame
from gamecore.arena.tournaments.formats.round_robin import standings
from gamecore.arena.tournaments.model import Fixture, Progress, Team, Tournament

HOUR = 3_600_000


def tournament(world, names=("ann", "bob", "cat"), style=41, **terms):
    """The cup, and a bot for each of its teams."""
    arena = world.arena
    teams = [f"Team {name}" for name in names]
    arena.director.create("Cup", arena.styles.get(style), world.clock.now() + HOUR, teams=teams, **terms)
    return [world.register(name, InviteCode=arena.invites.make(team=f"team {name}")) for name in names]


def join(bot):
    return bot.offer(None, TournamentId="cup")


def result_of_joining(bot, style=None):
    return bot.try_offer(style, TournamentId="cup")["Result"]


def beats(winner, loser):
    waiting = join(winner)
    assert join(loser).call("Resign")["GameState"]["OpponentId"] == winner.id
    return waiting.state["GameId"]


def table(world):
    cup, rows = world.arena.tournaments.standings("cup")
    return [(row.rank, cup.teams[row.team].name.removeprefix("Team "), row.points) for row in rows]


def test_each_pair_meets_as_often_as_asked_with_seats_alternating_and_no_stake(world):
    ann, bob, cat = tournament(world)
    for winner, loser in ((ann, bob), (cat, ann), (cat, bob)):
        games = [world.arena.games.get(beats(winner, loser)).value for _ in range(2)]
        assert games[0].seats[0].name == games[1].seats[1].name
    assert table(world) == [(1, "cat", 4), (2, "ann", 2), (3, "bob", 0)]
    assert {(result_of_joining(bot), bot.balance) for bot in (ann, bob, cat)} == {("NO_GAMES_LEFT", 20_000)}


def test_a_bot_is_paired_only_with_those_it_has_yet_to_meet(world):
    ann, bob, cat = tournament(world, games_per_pairing=1)
    beats(ann, bob)
    first = join(ann)
    world.clock.sleep(1)
    spare, other, outside = join(ann), join(bob), cat.offer(41)
    assert [player.state for player in (first, spare, other, outside)] == [None] * 4
    assert {game["TournamentId"] for game in ann.call("GetMyGames")["Games"]} == {"Cup"}
    assert join(cat).state["OpponentId"] == "ann"
    assert spare.poll()["Result"] == "NO_GAMES_LEFT"
    assert len(ann.call("GetMyGames")["Games"]) == 1


def test_two_matches_that_race_for_a_pairings_last_game_make_one(world):
    ann, bob = tournament(world, ("ann", "bob"), games_per_pairing=1)
    join(bob).call("CancelGameOffer")
    join(ann), join(ann)
    world.store.before_next_commit(lambda: join(bob))
    assert result_of_joining(bob) == "NO_GAMES_LEFT"
    assert len(world.arena.listings.live()) == 1


def test_only_offers_polled_in_the_last_15_seconds_are_matched(world):
    ann, bob, _ = tournament(world)
    sleeper = join(ann)
    world.clock.sleep(15_001)
    assert join(bob).state is None
    assert sleeper.state["OpponentId"] == "bob"


def test_a_restart_does_not_make_a_silent_offer_fresh(world):
    ann, bob, _ = tournament(world)
    sleeper = join(ann)
    world.clock.sleep(600_000)
    world.arena.host.resume_after_downtime()
    assert join(bob).state is None
    assert sleeper.state["OpponentId"] == "bob"


def test_who_may_enter(world):
    ann, _, _ = tournament(world)
    assert result_of_joining(ann, style=9) == "INVALID_GAME_STYLE"
    assert ann.try_offer(41, TournamentId="plate")["Result"] == "TOURNAMENT_NOT_FOUND"
    assert ann.try_offer(41, TournamentId="cup", OpponentId="bob").status == 400
    assert result_of_joining(ann, style=41) == "WAITING_FOR_GAME"
    assert result_of_joining(world.register("ann2", UserKey=ann.user_key)) == "NOT_ENTERED"
    assert result_of_joining(world.register("stranger")) == "NOT_ENTERED"
    second_invite = world.arena.invites.make(team="TEAM BOB")
    assert world.call("RegisterBot", BotId="bob2", InviteCode=second_invite)["Result"] == "INVALID_INVITE_CODE"


def test_open_places_go_to_the_first_users_to_turn_up(world):
    tournament(world, (), open_places=2, games_per_pairing=1)
    ann, bob, cat = (world.register(name) for name in ("ann", "bob", "cat"))
    beats(ann, bob)
    assert [result_of_joining(bot) for bot in (ann, cat)] == ["NO_GAMES_LEFT", "NOT_ENTERED"]
    assert table(world) == [(1, "ann", 1), (2, "bob", 0)]


def test_a_time_bank_absorbs_slow_moves_until_it_is_used_up(world):
    ann, bob, _ = tournament(world, time_bank_ms=5000)
    magenta, cyan = sorted((join(ann), join(bob)), key=lambda player: player.state["IsMover"])
    assert cyan.state["TimeLeftMs"] == 15_000
    world.clock.sleep(13_000)
    assert cyan.move({"Column": 0})["Result"] == magenta.move({"Column": 0})["Result"] == "SUCCESS"
    assert cyan.state["TimeLeftMs"] == 12_000
    world.clock.sleep(12_251)
    assert cyan.state["GameStatus"] == "LOST_BY_TIMEOUT"


def test_a_game_that_is_running_at_the_close_is_played_out(world):
    ann, bob = tournament(world, ("ann", "bob"), games_per_pairing=1)
    world.clock.sleep(HOUR - 1000)
    loser, _ = join(ann), join(bob)
    world.clock.sleep(1000)
    assert not hasattr(world.arena.spectators.record(loser.state["GameId"]), "seed")
    assert table(world) == [(1, "ann", 0), (1, "bob", 0)]
    loser.call("Resign")
    assert table(world) == [(1, "bob", 1), (2, "ann", 0)]
    assert world.arena.spectators.record(loser.state["GameId"]).seed


def test_extending_a_closed_tournament_takes_back_its_awards(world):
    ann, bob = tournament(world, ("ann", "bob"), games_per_pairing=1)
    join(ann).call("CancelGameOffer")
    world.clock.sleep(2 * HOUR)
    assert table(world) == [(1, "ann", 1), (2, "bob", 0)]
    world.arena.director.set_close("cup", world.clock.now() + HOUR)
    beats(bob, ann)
    assert table(world) == [(1, "bob", 1), (2, "ann", 0)]


def test_a_voided_game_is_played_again_with_the_same_seats(world):
    ann, bob = tournament(world, ("ann", "bob"), games_per_pairing=1)
    first = beats(ann, bob)
    for _ in range(2):
        world.arena.director.void("cup", first)
    running, _ = join(ann), join(bob)
    second = running.state["GameId"]
    world.arena.director.void("cup", second)
    assert (running.state["GameStatus"], table(world)) == ("DRAWN", [(1, "ann", 0), (1, "bob", 0)])
    third = beats(bob, ann)
    assert table(world) == [(1, "bob", 1), (2, "ann", 0)]
    assert len({world.arena.games.get(game).value.seats[0].name for game in (first, second, third)}) == 1
    assert world.arena.tournaments.get("cup").voided == (first, second)
    with pytest.raises(UnknownGame):
        world.arena.director.void("cup", ann.offer(40, OpponentId="housebot-practise").state["GameId"])


def test_a_disqualified_team_loses_every_game(world):
    ann, bob, cat = tournament(world, games_per_pairing=1)
    beats(ann, bob)
    join(ann)
    rival = join(cat)
    world.arena.director.set_disqualified("cup", "team ANN", True)
    assert (rival.state["GameStatus"], result_of_joining(ann)) == ("WON", "NO_GAMES_LEFT")
    assert table(world) == [(1, "bob", 1), (1, "cat", 1), (3, "ann", 0)]
    world.arena.director.set_disqualified("cup", "ann", False)
    assert table(world) == [(1, "cat", 1), (2, "ann", 1), (3, "bob", 0)]


def test_a_voided_game_stops_in_the_commit_that_strikes_it_off(world):
    """Otherwise a host whose command died in between would leave it to be played out and rated."""
    ann, bob, _ = tournament(world)
    join(ann)
    game_id = join(bob).state["GameId"]
    seen = []

    def look():
        seen.append((world.arena.tournaments.get("cup").voided, bool(world.arena.games.get(game_id).value.ending)))

    world.store.before_next_commit(look)
    world.store.before_next_commit(look)
    world.arena.director.void("cup", game_id)
    assert seen == [((), False), ((game_id,), True)]


@pytest.mark.parametrize(("name", "result"), [("ann", "WAITING_FOR_GAME"), ("bob", "NO_GAMES_LEFT")])
def test_a_disqualification_turns_back_a_match_that_is_being_committed(world, name, result):
    ann, bob, _ = tournament(world)
    join(bob).call("CancelGameOffer")
    join(ann)
    world.store.before_next_commit(lambda: world.arena.director.set_disqualified("cup", name, True))
    assert (result_of_joining(bob), world.arena.listings.live()) == (result, [])


@pytest.mark.parametrize(
    "command",
    [lambda director: director.set_close("cup", 0), lambda director: director.set_disqualified("cup", "ann", True)],
    ids=["close", "disqualify"],
)
def test_no_game_is_booked_if_the_host_acts_while_the_queue_is_read(world, monkeypatch, command):
    ann, bob, _ = tournament(world)
    join(ann)
    waiting = world.arena.queues.in_order

    def waiting_after_the_command(queue):
        command(world.arena.director)
        return waiting(queue)

    monkeypatch.setattr(world.arena.queues, "in_order", waiting_after_the_command)
    result_of_joining(bob)
    assert world.arena.listings.live() == []


def test_ties_are_broken_head_to_head_and_then_by_the_strength_of_those_beaten():
    wins = {(0, 1), (1, 2), (2, 0), (0, 3), (1, 4), (2, 4), (3, 1), (3, 2), (3, 4), (4, 0)}
    cards = [
        Progress(team, tuple(Fixture(other, 0, 1, float((team, other) in wins)) for other in range(5) if other != team))
        for team in range(5)
    ]
    cup = Tournament("cup", "Cup", None, 1, 0, 0, HOUR, tuple(Team(str(team), str(team)) for team in range(5)))
    assert [
        (row.rank, row.team, row.points, row.head_to_head, row.sonneborn_berger) for row in standings(cup, cards, 0)
    ] == [
        (1, 3, 3, 0, 5),
        (2, 0, 2, 1, 5),
        (3, 1, 2, 1, 3),
        (3, 2, 2, 1, 3),
        (5, 4, 1, 0, 2),
    ]
    two = replace(cup, teams=cup.teams[:2], games_per_pairing=2)
    assert [row.rank for row in standings(two, [Progress(0), Progress(1)], 0)] == [1, 1]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"tournament_id": "a b"}, "An id has"),
        ({"tournament_id": "CUP"}, "already a tournament"),
        ({"closes_at": 0}, "in the future"),
        ({"teams": ["Solo"]}, "2 to 100 teams"),
        ({"teams": ["Aces", " aces"]}, "twice"),
        ({"teams": ["Aces", "x" * 61]}, "1 to 60 characters"),
        ({"games_per_pairing": 0}, "1 to 200 games"),
        ({"open_places": 98, "games_per_pairing": 3}, "14,850 games"),
        ({"time_bank_ms": -1}, "time bank"),
    ],
)
def test_bad_terms_are_refused(sqlite_world, terms, cause):
    tournament(sqlite_world)
    arena = sqlite_world.arena
    good = {"tournament_id": "plate", "style": arena.styles.get(9), "closes_at": 2**42, "teams": ["Aces", "Kings"]}
    with pytest.raises(BadTournament, match=cause):
        arena.director.create(**good | terms)


@pytest.mark.parametrize("first", [0, 1])
def test_a_user_who_holds_two_teams_invites_plays_for_the_one_that_it_entered_first(world, first):
    arena = world.arena
    ann = world.register("ann", InviteCode=arena.invites.make(team="Aces"))
    bots = [ann, world.register("bob", UserKey=ann.user_key, InviteCode=arena.invites.make(team="Kings"))]
    arena.director.create("two", arena.styles.get(40), world.clock.now() + HOUR, teams=["Aces", "Kings"])
    entered, other = bots[first], bots[1 - first]
    entered.offer(None, TournamentId="two").call("CancelGameOffer")
    assert f"has entered {entered.id}" in other.try_offer(None, TournamentId="two")["ErrorMessage"]
    assert entered.try_offer(None, TournamentId="two")["Result"] == "WAITING_FOR_GAME"
