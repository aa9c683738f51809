"""A start at a set time, and teams that are removed."""

import pytest

from gamecore.arena.refusals import BadTournament
from tests.arena.hand_ins.test_contests import column, create, get
from tests.arena.tournaments.test_tournaments import HOUR, beats, join, result_of_joining, table, tournament
from tests.support.hand_ins import hand_in, invited, run_all, teams


@pytest.fixture
def local(sqlite_world):
    return sqlite_world


def wait(world, seconds, *players):
    for _ in range(seconds // 10):
        world.clock.sleep(10_000)
        assert {player.poll()["Result"] for player in players} == {"WAITING_FOR_GAME"}


def test_bots_that_come_early_are_ready_and_meet_at_the_start(world):
    ann, bob, cat = tournament(world, starts_at=world.clock.now() + 45_000)
    early, _ = [join(ann), join(bob)], join(cat)
    wait(world, 40, *early)
    before = get(world, "tournament")
    assert (before["HasStarted"], before["Ready"]) == (False, ["Team ann", "Team bob"])
    world.clock.sleep(5000)
    assert early[0].state["OpponentId"] == "bob"
    after = get(world, "tournament")
    assert (after["HasStarted"], after["Ready"]) == (True, None)


def test_waiting_counts_from_the_start_however_early_it_began(local):
    ann, _, _ = tournament(local, starts_at=local.clock.now() + 305_000)
    wait(local, 320, join(ann))
    assert local.arena.tournaments.available_times("cup") == {0: 15_000}


def test_the_close_comes_after_the_start(local):
    with pytest.raises(BadTournament, match="after the start"):
        tournament(local, starts_at=local.clock.now() + HOUR)


def test_a_team_of_hand_ins_is_ready_once_it_has_a_good_version(local):
    teams(local, "Ann", "Bob")
    hand_in(invited(local, "Broken"), crashes=True)
    create(local, after_ms=HOUR)
    run_all(local)
    assert get(local, "tournament")["Ready"] == ["Ann", "Bob"]


def test_a_removed_team_gives_nobody_points_and_can_be_added_again(world):
    ann, bob, cat = tournament(world, games_per_pairing=1)
    beats(cat, bob)
    waiting = join(ann)
    world.arena.director.remove_team("cup", "ANN")
    assert table(world) == [(1, "cat", 1), (2, "bob", 0)]
    assert (get(world, "tournament")["Final"], get(world, "tournament")["TeamCount"]) == (True, 2)
    assert [result_of_joining(bot) for bot in (bob, ann)] == ["NO_GAMES_LEFT", "NOT_ENTERED"]
    assert waiting.poll()["Result"] == "NO_GAMES_LEFT"
    world.arena.director.add_team("cup", "team ann")
    beats(ann, bob)
    assert column(world, "Number") == {"Team ann": 0, "Team bob": 1, "Team cat": 2}


def test_a_team_whose_game_starts_as_it_is_removed_stays(world):
    ann, bob, _ = tournament(world)
    join(ann)
    world.store.before_next_commit(lambda: join(bob))
    with pytest.raises(BadTournament, match="can only be disqualified"):
        world.arena.director.remove_team("cup", "ann")
    assert len(table(world)) == 3


def test_the_last_two_teams_stay(local):
    tournament(local, ("ann", "bob"))
    with pytest.raises(BadTournament, match="2 to 100 teams"):
        local.arena.director.remove_team("cup", "Team ann")


def test_a_team_that_is_removed_from_hand_ins_takes_no_open_place(local):
    teams(local, "Ann", "Bob", "Cy")
    create(local, after_ms=HOUR, teams=["Ann", "Bob"], open_places=2)
    local.arena.director.remove_team("Cup", "Ann")
    local.clock.sleep(HOUR)
    run_all(local)
    assert set(column(local, "Points")) == {"Bob", "Cy"}


def test_a_team_that_never_handed_in_can_be_removed_after_the_end(local):
    teams(local, "Ann", "Bob")
    create(local, teams=["Total", "Ann", "Bob"])
    run_all(local)
    local.arena.director.remove_team("Cup", "Total")
    assert (column(local, "AwardedPoints"), get(local, "tournament")["Final"]) == ({"Ann": 0, "Bob": 0}, True)
