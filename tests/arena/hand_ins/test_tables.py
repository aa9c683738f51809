"""Round robins of hand-ins at tables of three to six."""

from collections import Counter

import pytest

from croupier.records.master_seeds import check_against_tournament
from croupier.records.parsing import parse_record
from croupier.records.replaying import Mismatch
from croupier.records.sources import game_ids_of
from croupier.records.verifying import verify_record
from gamecore.arena.context import DAY_MS
from gamecore.arena.refusals import BadTournament
from gamecore.arena.tournaments.chips import walkover_chips
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE, STAND_IN_BOT
from gamecore.kit.chance import block
from gamecore.protocols.public.tournaments import standings_of
from tests.support.hand_ins import hand_in, invited, player_of, run_all, teams
from tests.support.world import event

DICE, HOLDEM = 54, 60
SHORT = """
[[style]]
id = 54
game = "liars_dice"
seats = 4
rules = { dice_per_player = 1 }

[[style]]
id = 60
game = "holdem"
seats = 3
rules = { deals = 3, reset_stacks = true, betting = "standard" }
"""
FIVE = "Ann", "Bob", "Cy", "Di", "Ed"


@pytest.fixture
def local(sqlite_world):
    sqlite_world.load_styles(SHORT)
    return sqlite_world


def create(world, style=DICE, closes_at=NO_CLOSE, after_ms=0, every_ms=None, **terms):
    terms |= {"starts_at": world.clock.now() + after_ms, "hand_ins": HandIns(every_ms)}
    return world.arena.director.create("Cup", world.arena.styles.get(style), closes_at, **terms)


def entered(world, names, game="liars_dice", **behaviour):
    """Their checks are skipped."""
    for name in names:
        hand_in(invited(world, name), game, **behaviour)
        world.clock.sleep(1)
    for check in world.arena.jobs.checks():
        world.arena.versions.conclude(check, None)


def played(world, style=DICE, **terms):
    create(world, style, **terms)
    return finished(world)


def finished(world):
    run_all(world)
    standings = standings_of(world.arena, "Cup")
    assert standings.final
    return standings


def games_of(standings):
    return [game for table in standings.tables for game in table.games]


def by_team(standings, name):
    return {row.team: getattr(row, name) for row in standings.standings}


def record_of(world, game_id):
    sent = event(method="GET", path_parameters={"id": str(game_id)})
    return parse_record(dict(world.invoke("public.game", sent)), "The record")


def verify_all(world, standings):
    for game_id in (*game_ids_of(standings), *standings.voided):
        check_against_tournament(verify_record(record_of(world, game_id)), standings)


@pytest.mark.slow
def test_every_team_has_every_seat_equally_often_and_a_table_has_one_seed(local):
    entered(local, FIVE)
    standings = played(local)
    bots, master_seed = {row.number: row.bot_id for row in standings.standings}, standings.hand_ins.master_seed
    seats, points = Counter(), Counter()
    for table in standings.tables:
        for game in table.games:
            record = record_of(local, game.game_id)
            assert record.seed == block(master_seed, "tables", table.number).hex()
            assert record.players == [bots[team] for team in game.teams]
            seats.update(enumerate(record.players))
            for name, rank in zip(record.players, record.ranks, strict=True):
                points[name] += (4 - rank) / 3
    assert seats == {(seat, bot): 4 for seat in range(4) for bot in bots.values()}
    assert {row.bot_id: row.points for row in standings.standings} == pytest.approx(points, abs=0.001)
    assert {row.wins + row.draws + row.losses for row in standings.standings} == {16}
    assert sum(row.wins for row in standings.standings) == sum(row.losses for row in standings.standings) == 20
    verify_all(local, standings)


@pytest.mark.slow
def test_level_teams_share_a_rank_though_thirds_do_not_add_up_exactly(local):
    entered(local, FIVE)  # They play alike, so each has every seat's result at each of its tables.
    standings = played(local)
    assert set(by_team(standings, "points").values()) == {8}
    assert set(by_team(standings, "rank").values()) == {1}


def test_no_two_games_of_one_table_are_due_at_once(local):
    entered(local, FIVE)
    create(local)
    assert [job.number for job in local.arena.jobs.due().jobs] == [0, 4, 8, 12, 16]


def test_a_game_that_is_run_twice_counts_once(local):
    entered(local, FIVE)
    create(local)
    job = local.arena.jobs.due().jobs[0]

    def play_twice(order):
        local.arena.jobs.run(job, player_of(local))
        return player_of(local)(order)

    local.arena.jobs.run(job, play_twice)
    assert len(local.arena.listings.ended(None, 10)[0]) == 1


@pytest.mark.slow
def test_a_team_without_a_version_is_at_no_table_and_loses_as_many_games_as_the_others_play(local):
    entered(local, FIVE[:3], "holdem")
    standings = played(local, HOLDEM, teams=["Absent", *FIVE[:3]], rank_by="chips")
    assert {team for game in games_of(standings) for team in game.teams} == {1, 2, 3}
    *others, absent = standings.standings
    assert (absent.team, absent.rank, absent.points, absent.losses) == ("Absent", 4, 0, 9)
    worst = min(chips for game in games_of(standings) for chips in game.chips)
    assert absent.chips == 9 * min(worst, -standings.walkover_chips) < 0 == sum(row.chips for row in others)


@pytest.mark.slow
def test_a_crash_scores_nothing_and_costs_the_worst_result_of_any_game(local):
    entered(local, FIVE[:3], "holdem")
    entered(local, ["Crasher"], "holdem", crashes=True)
    standings = played(local, HOLDEM, rank_by="chips")
    crasher = standings.standings[-1]
    assert (crasher.team, crasher.points, crasher.losses) == ("Crasher", 0, 9)
    assert crasher.chips == 9 * min(chips for game in games_of(standings) for chips in game.chips)
    assert crasher.chips <= -9 * standings.walkover_chips < 0
    verify_all(local, standings)


def test_a_walkover_at_six_seats_is_what_it_would_be_between_two(local):
    assert walkover_chips(local.arena.styles.get(24)) == 60 // 2 * (10 + 20)


@pytest.mark.slow
def test_with_too_few_teams_the_house_stands_in_and_is_not_counted(local):
    entered(local, FIVE[:2], "holdem")
    standings = played(local, HOLDEM, rank_by="chips")
    for game in games_of(standings):
        assert record_of(local, game.game_id).players[game.teams.index(None)] == STAND_IN_BOT
        assert sum(filter(None, game.points)) == 1
        assert abs(sum(filter(None, game.chips))) <= 1
    assert (len(games_of(standings)), len(standings.standings)) == (9, 2)
    verify_all(local, standings)


def test_a_lone_team_comes_first_without_playing(local):
    entered(local, ["Ann"])
    create(local, teams=["Bob", "Ann"], after_ms=1000)
    local.clock.sleep(1000)
    assert by_team(finished(local), "rank") == {"Ann": 1, "Bob": 2}


@pytest.mark.slow
def test_a_disqualified_teams_tables_are_played_again_without_it_until_that_is_undone(local):
    entered(local, FIVE)
    before = played(local)
    local.arena.director.set_disqualified("Cup", "Cy", True)
    assert not standings_of(local.arena, "Cup").final
    after = finished(local)
    for old, new in zip(before.tables, after.tables, strict=True):
        if 2 in old.teams:
            assert sorted(new.set_aside) == sorted(game.game_id for game in old.games)
            assert all(2 not in game.teams and game.status == "PLAYED" for game in new.games)
        else:
            assert new == old
    last = after.standings[-1]
    assert (last.team, last.rank, last.points) == ("Cy", 5, 0)
    assert sum(by_team(after, "points").values()) == pytest.approx(4 * 8)  # Nobody has gained by meeting it.
    verify_all(local, after)
    local.arena.director.set_disqualified("Cup", "Cy", False)
    again = standings_of(local.arena, "Cup")
    assert again.final
    assert again.standings == before.standings
    verify_all(local, again)


def test_a_game_in_play_when_one_of_its_teams_is_disqualified_is_not_stored(local):
    entered(local, FIVE)
    create(local)
    job = local.arena.jobs.due().jobs[0]

    def play(order):
        local.arena.director.set_disqualified("Cup", order.sides[-1].name, True)
        return player_of(local)(order)

    local.arena.jobs.run(job, play)
    assert not local.arena.listings.ended(None, 10)[0]


@pytest.mark.slow
def test_a_voided_game_is_played_again_in_the_same_seats(local):
    entered(local, FIVE[:3])
    before = games_of(played(local, baselines=[STAND_IN_BOT]))
    for game in before[1], before[-1]:
        local.arena.director.void("Cup", game.game_id)
    standings = finished(local)
    after = games_of(standings)
    assert [index for index, game in enumerate(before) if game.game_id != after[index].game_id] == [1, len(before) - 1]
    assert [game.teams for game in before] == [game.teams for game in after]
    verify_all(local, standings)


@pytest.mark.slow
def test_each_team_plays_copies_of_a_baseline_for_no_rank(local):
    entered(local, FIVE[:4])
    standings = played(local, baselines=["housebot-practise"])
    *rows, baseline = standings.standings
    assert [(game.opponent, game.status) for row in rows for game in row.games] == [(baseline.number, "PLAYED")] * 16
    assert sum(row.points for row in rows) == 16 * 2
    assert baseline.points == pytest.approx(16 - sum(game.points for row in rows for game in row.games), abs=0.001)
    with pytest.raises(BadTournament, match="has started to play"):
        local.arena.director.remove_team("Cup", "housebot-practise")


@pytest.mark.slow
def test_a_baseline_that_is_removed_before_it_plays_gives_no_points(local):
    entered(local, FIVE[:4])
    create(local, baselines=["housebot-practise"])
    local.arena.director.remove_team("Cup", "housebot-practise")
    assert sum(by_team(finished(local), "points").values()) == 16 * 2


@pytest.mark.slow
def test_a_stand_in_is_not_disqualified_with_the_baseline_of_its_name(local):
    entered(local, FIVE[:3])
    standings = played(local, baselines=[STAND_IN_BOT])
    local.arena.director.set_disqualified("Cup", STAND_IN_BOT, True)
    marked = {
        (table.baseline is not None, len(record_of(local, game.game_id).disqualified))
        for table in standings.tables
        for game in table.games
    }
    assert marked == {(False, 0), (True, 3)}


@pytest.mark.slow
def test_a_stand_in_takes_the_seats_of_a_team_that_is_removed_after_the_draw(local):
    entered(local, FIVE)
    create(local)
    local.arena.director.remove_team("Cup", "Cy")
    standings = finished(local)
    assert sum(None in game.teams for game in games_of(standings)) == 16
    assert by_team(standings, "played_points").keys() == {"Ann", "Bob", "Di", "Ed"}
    assert sum(by_team(standings, "played_points").values()) == pytest.approx(4 * 8)
    verify_all(local, standings)


@pytest.mark.slow
def test_each_team_reads_only_its_own_seats_log(local):
    bots = teams(local, *FIVE, game="liars_dice")
    run_all(local)
    game = games_of(played(local))[1]
    for number, bot in enumerate(bots):
        log = bot.call("GetGameLog", GameId=game.game_id)
        if number in game.teams:
            assert (log["Seat"], log["Output"]) == (game.teams.index(number), bot.id)
        else:
            assert (log["Result"], log["Output"]) == ("LOG_NOT_FOUND", None)


def test_games_that_are_unplayed_at_the_close_are_shared(local):
    entered(local, FIVE)
    create(local)
    local.arena.jobs.run(local.arena.jobs.due().jobs[0], player_of(local))
    local.arena.director.set_close("Cup", local.clock.now())
    standings = finished(local)
    assert Counter(game.status for game in games_of(standings)) == {"PLAYED": 1, "AWARDED": 19}
    assert sorted(by_team(standings, "awarded_points").values()) == [7.5, 7.5, 7.5, 7.5, 8]


@pytest.mark.slow
def test_each_round_of_a_ladder_is_drawn_among_those_who_have_handed_in(local):
    entered(local, FIVE[:2])
    played(local, every_ms=DAY_MS)
    entered(local, FIVE[2:])
    local.clock.sleep(DAY_MS)
    run_all(local)
    _, rounds, _ = local.arena.tournaments.ladder("Cup", 10, None)
    assert [sum(placing.points for placing in each.placings) for each in rounds] == [40, 16]


def test_the_default_length_is_fitted_to_the_field_of_each_round(local):
    def start(round_id):
        tournament, _ = local.arena.contests.advance(round_id)
        return tournament.games_per_pairing, len(tournament.contest.tables)

    entered(local, FIVE)
    create(local, every_ms=DAY_MS, games_per_pairing=None)
    assert start("Cup") == (12, 30)
    entered(local, [f"Late{number}" for number in range(6)])
    local.clock.sleep(DAY_MS)
    assert start("Cup-2") == (6, 66)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "complaint"),
    [("tables", "Its Seed is not"), ("seats", "not in the seats"), ("points", "the wrong points")],
)
def test_verifying_notices_standings_that_are_not_what_was_played(local, change, complaint):
    entered(local, FIVE[:4])
    standings = played(local)
    table, other, *_ = standings.tables
    record = record_of(local, table.games[0].game_id)
    if change == "tables":
        table.games[0], other.games[0] = other.games[0], table.games[0]
    elif change == "seats":
        table.teams.reverse()
    else:
        table.games[0].points.reverse()
    with pytest.raises(Mismatch, match=complaint):
        check_against_tournament(record, standings)


@pytest.mark.parametrize(("styles", "seats"), [((), 2), ((DICE,), 4), ((DICE, 50), 2)])
def test_a_hand_in_is_checked_at_the_smallest_table_that_it_may_meet(local, styles, seats):
    for style in styles:
        starts = {"starts_at": local.clock.now() + DAY_MS, "hand_ins": HandIns()}
        local.arena.director.create(f"cup-{style}", local.arena.styles.get(style), NO_CLOSE, **starts)
    teams(local, "Ann", game="liars_dice")
    orders = []
    local.arena.jobs.run(local.arena.jobs.checks()[0], lambda order: orders.append(order) or player_of(local)(order))
    assert [[side.name for side in order.sides].index("ann-bot") for order in orders] == [0, seats - 1]
    assert {len(order.sides) for order in orders} == {seats}


@pytest.mark.parametrize(
    ("terms", "kind"),
    [
        ({}, "An online tournament"),
        ({"format_name": "knockout"}, "A knock-out"),
        ({"format_name": "knockout", "hand_ins": HandIns()}, "A knock-out"),
    ],
)
def test_a_format_that_takes_two_seats_refuses_more(local, terms, kind):
    with pytest.raises(BadTournament, match=f"{kind} takes 2 seats, and style 54 has 4"):
        local.arena.director.create("Cup", local.arena.styles.get(DICE), NO_CLOSE, teams=list("ABCD"), **terms)
