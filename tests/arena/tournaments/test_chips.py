"""Ranking by chips, where no way of not playing may pay."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from gamecore.arena.context import DAY_MS
from gamecore.arena.refusals import BadTournament
from gamecore.arena.tournaments.chips import walkover_chips
from gamecore.arena.tournaments.formats.round_robin import standings
from gamecore.arena.tournaments.model import Fixture, Progress, Team, Tournament
from gamecore.catalog import GAMES
from tests.arena.hand_ins.test_contests import column, create, game_ids, get
from tests.arena.tournaments.test_tournaments import HOUR, beats, join, tournament
from tests.support.hand_ins import run_all, teams
from tests.support.world import play_out

STYLES = GAMES["holdem"].styles
SHORT, STANDARD, DUPLICATE = 9, 20, 23
WALKOVER = 3000  # The blinds of 200 deals.


def ranked(games, *, out=(), baselines=(), count=3):
    """Each team's chips, best first, at the close. `games` has the first team's chips, and any team that left."""
    entered = tuple(Team(f"{n}", f"bot{n}", disqualified=n in out, baseline=n in baselines) for n in range(count))
    cup = Tournament("cup", "cup", STYLES[DUPLICATE], 1, 0, 0, 1, entered, rank_by="chips", walkover_chips=WALKOVER)
    fixtures = {team: [] for team in range(count)}
    for (one, other), (chips, *left) in games.items():
        for team, opponent, won in (one, other, chips), (other, one, -chips):
            points = float(team not in left if left else won > 0)
            fixtures[team].append(Fixture(opponent, 0, 1, points, "left" if team in left else "played", chips=won))
    progress = [Progress(team, tuple(own)) for team, own in fixtures.items()]
    return {row.team: row.chips for row in standings(cup, progress, 2) if row.rank}


def test_chips_come_before_wins():
    assert list(ranked({(0, 1): [10], (0, 2): [10], (1, 2): [500]}).items()) == [(1, 490), (0, 20), (2, -510)]


def test_a_forfeit_costs_the_worst_result_of_all_and_is_no_windfall():
    assert ranked({(0, 1): [4000, 0], (0, 2): [0], (1, 2): [9000]}) == {0: -9000, 1: 5000, 2: -9000}


def test_chips_that_a_disqualified_team_gave_away_are_taken_back():
    assert ranked({(0, 1): [10], (0, 2): [300_000], (1, 2): [-50]}, out={2}) == {0: 3010, 1: 2990, 2: -6000}


def test_a_rout_by_a_baseline_does_not_price_a_forfeit_among_the_teams():
    assert ranked({(0, 1): [-100, 0], (0, 2): [0], (1, 2): [-90_000]}, baselines={2}) == {1: 100, 0: -WALKOVER}


def test_a_game_that_is_shared_counts_for_nothing():
    assert ranked({}) == {0: 0, 1: 0, 2: 0}


def test_leaving_a_game_never_gives_more_than_playing_it_out():
    luck = Random(1)
    for _ in range(300):
        games = {pair: [round(luck.gauss(0, 20_000))] for pair in combinations(range(4), 2)}
        pair = luck.choice(list(games))
        leaver, fold_out = luck.choice(pair), round(luck.gauss(0, 20_000))
        after = ranked(games | {pair: [fold_out, leaver]}, count=4)
        as_if_played = ranked(games | {pair: [fold_out]}, count=4)
        assert after[leaver] <= as_if_played[leaver]
        assert after | {leaver: 0} == as_if_played | {leaver: 0}


@pytest.mark.parametrize(("style", "chips"), [(SHORT, 1000), (STANDARD, 2000), (DUPLICATE, WALKOVER)])
def test_a_walkover_is_a_stack_or_the_blinds_of_every_deal(style, chips):
    assert walkover_chips(STYLES[style]) == chips


def test_online_games_that_are_played_forfeited_and_awarded(world):
    ann, bob, cat, _ = tournament(world, ("ann", "bob", "cat", "dan"), SHORT, games_per_pairing=1, rank_by="chips")
    record = get(world, "game", play_out([join(ann), join(bob)])[0]["GameId"])
    won = record["Payoffs"][record["Players"].index("ann")]
    beats(ann, cat), beats(bob, cat)
    world.clock.sleep(HOUR)
    assert won
    assert column(world, "Chips") == {
        "Team ann": 2000 + won,
        "Team bob": 2000 - won,
        "Team cat": -3000,
        "Team dan": -3000,
    }
    assert get(world, "tournament")["RankBy"] == "CHIPS"


def test_resigning_duplicate_holdem_gives_the_opponent_the_blinds_and_not_a_stack_a_deal(sqlite_world):
    ann, bob = tournament(sqlite_world, ("ann", "bob"), DUPLICATE, rank_by="chips")
    beats(ann, bob), beats(ann, bob)
    assert column(sqlite_world, "Chips") == {"Team ann": 2 * WALKOVER, "Team bob": -2 * WALKOVER}


def test_hand_ins_chips_are_their_records_payoffs_and_reach_the_ladder(sqlite_world):
    world = sqlite_world
    short = replace(STYLES[DUPLICATE], rules=STYLES[DUPLICATE].rules | {"deals": 9})
    world.arena.host.load_styles([short])
    teams(world, "Ann", "Bob", game="holdem")
    create(world, DUPLICATE, every_ms=DAY_MS, rank_by="chips", baselines=["housebot-practise"])
    run_all(world)
    payoffs = {each: get(world, "game", each) for each in game_ids(world)}
    counted = [(team, game) for team in ("Ann", "Bob") for game in column(world, "Games")[team]]
    for team, game in counted:
        record = payoffs[game["GameId"]]
        assert game["Chips"] == record["Payoffs"][record["Teams"].index(team)]
    assert len(counted) == 8
    assert any(game["Chips"] for _, game in counted)
    # The two play alike, so each seed's games cancel, whatever the house won.
    assert [(each["Rank"], each["Chips"]) for each in get(world, "ladder")["Rounds"][0]["Placings"]] == [(1, 0)] * 2


@pytest.mark.parametrize(
    ("terms", "cause"),
    [({"style": 41}, "Only a tournament of holdem"), ({"style": SHORT, "format_name": "knockout"}, "games won")],
)
def test_only_a_round_robin_of_holdem_ranks_by_chips(sqlite_world, terms, cause):
    with pytest.raises(BadTournament, match=cause):
        tournament(sqlite_world, rank_by="chips", **terms)
