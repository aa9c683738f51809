import json
from collections import Counter
from dataclasses import replace
from functools import partial
from io import BytesIO

import pytest

from croupier.records.verifying import verify_record
from gamecore.arena.context import DAY_MS
from gamecore.arena.refusals import BadTournament
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE
from gamecore.arena.tournaments.seeds import game_seed
from gamecore.kit.chance import seed_hash
from gamecore.referee.replaying import steps_of
from gamecore.runner.faults import ArenaFault
from tests.support.hand_ins import hand_in, invited, player_of, run_all, teams, zip_of
from tests.support.world import event

HOUR_MS = 3_600_000


@pytest.fixture
def local(sqlite_world):
    return sqlite_world


def create(world, style=40, after_ms=0, every_ms=None, closes_at=NO_CLOSE, **terms):
    terms |= {"starts_at": world.clock.now() + after_ms, "hand_ins": HandIns(every_ms)}
    return world.arena.director.create("Cup", world.arena.styles.get(style), closes_at, **terms)


def get(world, route, id="Cup"):
    return world.invoke(f"public.{route}", event(method="GET", path_parameters={"id": str(id)}))


def column(world, name, id="Cup"):
    return {row["Team"]: row[name] for row in get(world, "tournament", id)["Standings"]}


def game_ids(world):
    return {game["GameId"] for games in column(world, "Games").values() for game in games} - {None}


def run(world, job):
    world.arena.jobs.run(job, player_of(world))


def test_each_seed_comes_from_the_master_seed_and_is_played_from_both_seats(world):
    teams(world, "Ann", "Bob", "Cy")
    create(world, games_per_pairing=4)
    announced = get(world, "tournament")
    assert (announced["HandIns"]["MasterSeed"], announced["ClosesAt"], announced["Final"]) == (None, None, False)
    run_all(world)
    table = get(world, "tournament")
    master_seed = table["HandIns"]["MasterSeed"]
    assert (table["Status"], table["Final"]) == ("CLOSED", True)
    assert seed_hash(master_seed) == announced["HandIns"]["MasterSeedHash"]
    numbers = {row["BotId"]: row["Number"] for row in table["Standings"]}
    hashes = {row["BotId"]: row["Sha256"] for row in table["Standings"]}
    records = [get(world, "game", each) for each in game_ids(world)]
    assert all(record["Versions"] == [hashes[name] for name in record["Players"]] for record in records)
    assert Counter((*(numbers[name] for name in record["Players"]), record["Seed"]) for record in records) == Counter(
        (one, other, game_seed(master_seed, (one, other), number))
        for one in range(3)
        for other in set(range(3)) - {one}
        for number in (0, 2)
    )
    assert len({record["Seed"] for record in records}) == 6
    assert world.arena.jobs.due() == ([], None)


def test_a_version_counts_if_it_came_before_the_start_however_late_it_is_checked(local):
    ann, bob, _ = teams(local, "Ann", "Bob", "Cy")
    create(local, after_ms=HOUR_MS)
    run_all(local)
    assert local.arena.jobs.due().again_at == local.backend.wakes[-1] == local.clock.now() + HOUR_MS
    local.clock.sleep(HOUR_MS - 1)
    hand_in(ann), hand_in(bob, crashes=True)
    local.clock.sleep(2)
    hand_in(ann), teams(local, "Late")
    assert local.arena.jobs.due().jobs == local.arena.jobs.checks()
    run_all(local)
    assert column(local, "Version") == {"Ann": 2, "Bob": 1, "Cy": 1}


def test_a_team_on_the_roster_with_no_good_version_loses_its_games(local):
    teams(local, "Ann", "Bob", "Stranger")
    hand_in(invited(local, "Broken"), crashes=True)
    create(local, teams=["ann", "Bob", "Broken", "Absent"])
    run_all(local)
    assert column(local, "AwardedPoints") == {"ann": 4, "Bob": 4, "Broken": 0, "Absent": 0}
    assert len(game_ids(local)) == 2


def test_open_places_go_to_the_first_who_handed_in_and_never_to_a_suspended_bot(local):
    teams(local, "Zed", "Banned", "Ann", "Bob")
    local.arena.host.set_suspended("banned-bot", True)
    create(local, open_places=2)
    run_all(local)
    assert set(column(local, "Version")) == {"Zed", "Ann"}
    assert local.arena.tournaments.get("Cup").contest.left_out == 1


def test_a_game_that_is_run_twice_at_once_or_again_is_stored_once(world):
    teams(world, "Ann", "Bob")
    run_all(world)
    create(world)
    for _ in range(2):
        [job] = world.arena.jobs.due().jobs  # The other game of its seed waits for it.
        world.store.before_next_commit(partial(run, world, job))
        run(world, job), run(world, job)
    assert len(world.arena.listings.ended(None, 10)[0]) == len(game_ids(world)) == 2
    assert sum(column(world, "Points").values()) == 2


def test_the_arenas_own_fault_leaves_the_game_due(local):
    def play(order):
        raise ArenaFault("No room.")

    teams(local, "Ann", "Bob")
    run_all(local)
    create(local)
    due = local.arena.jobs.due().jobs
    with pytest.raises(ArenaFault):
        local.arena.jobs.run(due[0], play)
    assert local.arena.jobs.due().jobs == due


def test_a_long_games_record_and_frames_are_whole_and_sealed_until_the_end(local):
    local.load_styles('[[style]]\nid = 7\nname = "Long"\ngame = "holdem"\n[style.rules]\ndeals = 30\n')
    teams(local, "Ann", "Bob", game="holdem")
    run_all(local)
    create(local, 7)
    run(local, local.arena.jobs.due().jobs[0])
    [game_id] = game_ids(local)
    public = json.dumps([get(local, "game", game_id), get(local, "frames", game_id), get(local, "tournament")])
    game = local.arena.games.get(game_id).value
    assert game.state.seed not in public
    assert local.arena.contests.master_seed("Cup") not in public
    run_all(local)
    assert game.archived_moves > 128
    assert len(verify_record(local.arena.spectators.record(game_id)).deals) == 30
    steps = list(steps_of(game, local.arena.games.moves(game)))
    assert local.arena.games.history(game).steps(140, 1000) == (steps[140:], len(steps))


def test_a_game_never_takes_the_place_of_another_with_its_id(local, monkeypatch):
    online = local.match(40, ("one", "two"))[0].state["GameId"]
    teams(local, "Ann", "Bob")
    run_all(local)
    create(local)
    before = local.arena.games.get(online)
    with monkeypatch.context() as patched:
        patched.setattr(local.arena.games, "new_id", lambda: online)
        run(local, local.arena.jobs.due().jobs[0])
    assert (local.arena.games.get(online), game_ids(local)) == (before, set())


def test_a_log_is_only_its_own_teams(local):
    ann, bob, cy = invited(local, "Ann"), *teams(local, "Bob", "Cy")
    hand_in(ann, says="🂡" * 200_000, crashes_against="bob-bot")
    run_all(local)
    create(local, teams=["Ann", "Bob"])
    run_all(local)
    for game_id in game_ids(local):
        logs = [bot.call("GetGameLog", GameId=game_id) for bot in (ann, bob, cy)]
        assert [(log["Output"], log["Fault"]) for log in logs] == [
            *(("🂡" * 65_536, "It crashed."), ("bob-bot", None), (None, None))
        ]
    assert column(local, "PlayedPoints") == {"Ann": 0, "Bob": 2}
    assert ann.call("GetGameLog", GameId=2**40)["Result"] == "LOG_NOT_FOUND"


def test_a_voided_game_is_played_again_after_the_end(local):
    teams(local, "Ann", "Bob")
    create(local)
    run_all(local)
    before, wakes = game_ids(local), len(local.backend.wakes)
    local.arena.director.void("Cup", min(before))
    assert (get(local, "tournament")["Final"], len(local.backend.wakes)) == (False, wakes + 1)
    run_all(local)
    [again] = game_ids(local) - before
    assert get(local, "game", again)["Seed"] == get(local, "game", min(before))["Seed"]
    assert get(local, "tournament")["Final"]


def test_a_disqualified_teams_games_are_played_if_it_is_taken_back(local):
    teams(local, "Ann", "Bob", "Cy")
    run_all(local)
    create(local)
    due = local.arena.jobs.due().jobs
    local.arena.director.set_disqualified("Cup", "Cy", True)
    for job in due:
        run(local, job)
    run_all(local)
    assert (len(game_ids(local)), get(local, "tournament")["Final"]) == (2, True)
    local.arena.director.set_disqualified("Cup", "Cy", False)
    run_all(local)
    assert len(game_ids(local)) == 6


def test_a_pause_holds_games_back_and_an_early_close_shares_them(local):
    teams(local, "Ann", "Bob")
    create(local)
    local.arena.capacity.set_paused(True)
    run_all(local)
    assert local.arena.jobs.due().again_at
    local.arena.director.set_close("Cup", 0)
    assert column(local, "AwardedPoints") == {"Ann": 1, "Bob": 1}
    assert get(local, "tournament")["HandIns"]["MasterSeed"]
    assert local.arena.jobs.due() == ([], None)


def test_the_limits_are_fixed_at_the_start(local):
    teams(local, "Ann", "Bob")
    run_all(local)
    create(local)
    local.arena.versions.change_policy(lambda old: replace(old, limits=replace(old.limits, memory_mb=64)))
    orders = []
    local.arena.jobs.run(local.arena.jobs.due().jobs[0], lambda order: orders.append(order) or player_of(local)(order))
    assert [order.limits.memory_mb for order in orders] == [512]


def test_a_ladder_plays_the_latest_versions_each_round_until_it_is_closed(local):
    ann, _ = teams(local, "Ann", "Bob")
    create(local, every_ms=DAY_MS)
    run_all(local)
    hand_in(ann, crashes_against="bob-bot")
    teams(local, "Cy")
    local.clock.sleep(3 * DAY_MS)
    run_all(local)
    rounds = get(local, "ladder", "cup-3")["Rounds"]
    assert [(each["TournamentId"], len(each["Placings"])) for each in rounds] == [("Cup-2", 3), ("Cup", 2)]
    assert rounds[0]["Placings"][-1] == {"Team": "Ann", "Rank": 3, "Points": 1, "Version": 2, "Chips": None}
    assert len({get(local, "tournament", id)["HandIns"]["MasterSeedHash"] for id in ("Cup", "Cup-2", "Cup-3")}) == 3
    assert local.arena.jobs.due().again_at == local.clock.now() - 1 + DAY_MS
    assert local.arena.director.add_team("Cup", "Dee").id == "Cup-3"
    local.arena.director.set_close("Cup", 0)
    assert local.arena.jobs.due() == ([], None)
    assert len(get(local, "ladder")["Rounds"]) == 2


def test_an_online_bot_is_told_to_hand_in(local):
    ann, _ = teams(local, "Ann", "Bob")
    create(local)
    assert "croupier submit" in ann.try_offer(None, TournamentId="Cup")["ErrorMessage"]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"games_per_pairing": 3}, "both seats"),
        ({"every_ms": 1000}, "a minute apart"),
        ({"style": 50}, "Fewer than two teams"),
    ],
)
def test_bad_terms_are_refused(local, terms, cause):
    teams(local, "Ann", "Bob")
    with pytest.raises(BadTournament, match=cause):
        create(local, **terms)
    assert local.arena.contests.unended() == []


def test_what_the_host_enters_for_a_team_does_not_displace_its_own_version(local):
    arena, [ann], bob = local.arena, teams(local, "Ann"), invited(local, "Bob")
    for bot in ann, bob, bob:
        entry = BytesIO(zip_of({"bot.json": '{"says": "an old copy"}'}))
        arena.versions.add(arena.accounts.get(bot.id), "four_in_a_row", entry, style=arena.styles.get(40))
    run_all(local)
    create(local)
    run_all(local)
    assert {team.name: team.version.number for team in arena.tournaments.get("Cup").teams} == {"Ann": 1, "Bob": 2}
    assert [each["InUse"] for each in ann.call("GetSubmissions")["Submissions"]] == [False, True]
