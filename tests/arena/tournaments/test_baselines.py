"""Baselines, online and among hand-ins."""

import pytest

from gamecore.arena.context import DAY_MS
from gamecore.arena.refusals import BadTournament
from gamecore.arena.tournaments.director import HandIns, SeedsFrom
from gamecore.arena.tournaments.model import NO_CLOSE
from tests.arena.hand_ins.test_contests import column, create, get
from tests.arena.tournaments.test_tournaments import HOUR, beats, join, result_of_joining, table, tournament
from tests.support.hand_ins import hand_in, invited, run_all, teams
from tests.support.world import play_out

HOUSE = "housebot-practise"


@pytest.fixture
def local(sqlite_world):
    return sqlite_world


def against(world, baseline):
    number = column(world, "Number")[baseline]
    return {
        team: [(game["Status"], game["Points"]) for game in games if game["Opponent"] == number]
        for team, games in column(world, "Games").items()
        if team != baseline
    }


def test_an_online_team_plays_the_house_from_both_seats_and_then_waits_for_the_others(world):
    ann, bob = tournament(world, ("ann", "bob"), baselines=[" HouseBot-Practise", HOUSE])
    games = [world.arena.games.get(play_out([join(ann)])[0]["GameId"]).value for _ in range(2)]
    assert {tuple(seat.name for seat in game.seats) for game in games} == {("ann", HOUSE), (HOUSE, "ann")}
    assert not any(game.terms.rated for game in games)
    beats(ann, bob), beats(ann, bob)  # A team that waits comes before the house.
    assert result_of_joining(ann) == "NO_GAMES_LEFT"
    assert not get(world, "tournament")["Final"]
    join(bob).call("Resign"), join(bob).call("Resign")
    assert table(world)[:2] == [(1, "ann", 2), (2, "bob", 0)]
    assert against(world, HOUSE)["Team bob"] == [("PLAYED", 0)] * 2
    reply = get(world, "tournament")
    assert (reply["Final"], reply["TeamCount"]) == (True, 2)
    assert [(row["Rank"], row["Baseline"], row["Losses"]) for row in reply["Standings"][:2]] == [
        (1, False, 0),
        (2, False, 2),
    ]
    assert (reply["Standings"][2]["Rank"], reply["Standings"][2]["Baseline"]) == (None, True)


def test_the_house_waits_for_the_start_and_for_the_end_of_a_pause(local):
    ann, _ = tournament(local, ("ann", "bob"), baselines=[HOUSE], starts_at=local.clock.now() + 5000)
    early = join(ann)
    assert early.state is None
    local.clock.sleep(5000)
    local.arena.host.pause()
    assert early.state is None
    local.arena.host.resume()
    assert early.state["OpponentId"] == HOUSE


def test_two_offers_that_race_for_the_last_game_against_the_house_make_one(world):
    ann, _ = tournament(world, ("ann", "bob"), baselines=[HOUSE])
    join(ann)
    world.store.before_next_commit(lambda: join(ann))
    assert join(ann).state is None
    assert len(world.arena.listings.live()) == 2


def test_a_voided_game_against_the_house_is_played_again(local):
    ann, _ = tournament(local, ("ann", "bob"), baselines=[HOUSE], games_per_pairing=1)
    local.arena.director.void("cup", join(ann).call("Resign")["GameState"]["GameId"])
    assert against(local, HOUSE)["Team ann"] == [("UNPLAYED", None)]
    assert join(ann).state["OpponentId"] == HOUSE


def test_results_against_a_baseline_break_no_tie(local):
    reference = local.register("reference")
    ann, bob = tournament(local, ("ann", "bob"), baselines=["REFERENCE"])
    for winner, loser in (ann, bob), (bob, ann), *[(ann, reference), (reference, bob)] * 2:
        beats(winner, loser)
    assert table(local) == [(1, "ann", 1), (1, "bob", 1), (None, "reference", 2)]
    assert result_of_joining(reference) == "NO_GAMES_LEFT"


def test_leaving_a_game_against_the_house_costs_no_award_and_staying_away_wins_none_from_it(local):
    ann, _ = tournament(local, ("ann", "bob"), baselines=[HOUSE])
    join(ann).call("Resign")
    local.clock.sleep(HOUR)
    assert table(local) == [(1, "ann", 2), (2, "bob", 0), (None, HOUSE, 4)]
    assert against(local, HOUSE) == {"Team ann": [("PLAYED", 0), ("AWARDED", 0)], "Team bob": [("AWARDED", 0)] * 2}


def test_a_baseline_is_added_late_and_removed_until_it_has_played(local):
    ann, _ = tournament(local, ("ann", "bob"))
    director = local.arena.director
    director.add_team("cup", HOUSE, is_baseline=True)
    with pytest.raises(BadTournament, match="already"):
        director.add_team("cup", HOUSE, is_baseline=True)
    director.remove_team("cup", HOUSE)
    assert join(ann).call("CancelGameOffer")["Result"] == "SUCCESS"
    director.add_team("cup", HOUSE, is_baseline=True)
    play_out([join(ann)])
    with pytest.raises(BadTournament, match="started to play"):
        director.remove_team("cup", HOUSE)
    director.set_disqualified("cup", HOUSE, True)
    assert against(local, HOUSE)["Team ann"] == [("AWARDED", 0)] * 2


def test_hand_ins_play_each_baseline_which_takes_no_place_and_meets_no_other(world):
    easy = invited(world, "Staff")
    hard = world.register("hard", UserKey=easy.user_key)
    hand_in(easy, crashes_against="ann-bot"), hand_in(hard)
    teams(world, "Ann", "Bob")
    create(world, baselines=[easy.id, "hard", HOUSE])
    run_all(world)
    assert column(world, "Rank") == {"Ann": 1, "Bob": 1, "staff-bot": None, "hard": None, HOUSE: None}
    assert column(world, "Version") == {"Ann": 1, "Bob": 1, "staff-bot": 1, "hard": 2, HOUSE: None}
    points = {team: sum(each for _, each in games) for team, games in against(world, "staff-bot").items() if games}
    assert points == {"Ann": 2, "Bob": 1}
    assert len(world.arena.listings.ended(None, 100)[0]) == 2 + 2 * 3 * 2
    assert get(world, "tournament")["Final"]


def test_a_ladder_keeps_its_baseline_and_a_knock_out_is_not_seeded_with_it(local):
    teams(local, "Ann", "Bob")
    create(local, every_ms=DAY_MS, baselines=[HOUSE])
    run_all(local)
    local.clock.sleep(DAY_MS)
    run_all(local)
    assert column(local, "Baseline", "Cup-2") == {"Ann": False, "Bob": False, HOUSE: True}
    assert [len(each["Placings"]) for each in get(local, "ladder")["Rounds"]] == [2, 2]
    terms = {"format_name": "knockout", "seeds_from": SeedsFrom("Cup"), "hand_ins": HandIns()}
    final = local.arena.director.create("Final", local.arena.styles.get(40), NO_CLOSE, **terms)
    assert [team.name for team in final.teams] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"baselines": ["housebot-practice"]}, "no bot called 'housebot-practice'. A baseline is housebot-practise"),
        ({"baselines": [""]}, "no bot called ''"),
        ({"baselines": ["idle-bot"]}, "no good version for four_in_a_row"),
        ({"baselines": ["ann-bot"], "teams": ["Ann", "Bob"]}, "a bot of the team 'Ann'"),
        ({"baselines": ["cy-bot"], "teams": ["Ann", "Cy-Bot"]}, "can't both be called"),
        ({"baselines": ["ann-bot", "bob-bot"]}, "Fewer than two teams"),
        ({"baselines": [HOUSE], "teams": ["Ann", "Bob"], "format_name": "knockout"}, "no baselines"),
        ({"teams": ["Ann", "Bob", HOUSE]}, "Enter it with --baseline"),
        ({"baselines": [HOUSE], "open_places": 10, "games_per_pairing": 200}, "11,000 games"),
    ],
)
def test_a_bad_baseline_is_refused_and_changes_nothing(local, terms, cause):
    teams(local, "Ann", "Bob", "Cy")
    invited(local, "Idle")
    commits = len(local.store.commits)
    with pytest.raises(BadTournament, match=cause):
        create(local, **terms)
    assert len(local.store.commits) == commits
