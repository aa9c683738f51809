"""The bounds that docs/hosting.md gives for the draw."""

from collections import Counter
from itertools import combinations, pairwise

import pytest

from gamecore.arena.tournaments.director import MAX_GAMES, MAX_TEAMS
from gamecore.arena.tournaments.draw import draw_tables, table_count
from gamecore.arena.tournaments.formats.tables import default_games_per_pairing, games_among

SEATS = 3, 4, 5, 6


def spread(teams, seats, cycles):
    """Between the two teams that share most tables and the two that share fewest. It checks all else too."""
    tables = draw_tables(teams, seats, cycles)
    assert len(tables) == table_count(teams, seats, cycles)
    assert {len(set(table)) for table in tables} == {seats}
    assert Counter(team for table in tables for team in table) == dict.fromkeys(
        range(teams), len(tables) * seats // teams
    )
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    meetings = [met[pair] for pair in combinations(range(teams), 2)]
    assert min(meetings) >= cycles
    return max(meetings) - min(meetings)


@pytest.mark.parametrize("seats", SEATS)
def test_a_class_meets_as_evenly_as_whole_numbers_allow(seats):
    assert max(spread(teams, seats, 1) for teams in (seats, 7, 12, 29, 30, 31)) <= 1


@pytest.mark.slow
def test_in_the_shortest_draw_only_two_fields_are_less_even_than_that():
    spreads = {(teams, seats): spread(teams, seats, 1) for seats in SEATS for teams in range(seats, MAX_TEAMS + 1)}
    assert {field: each for field, each in spreads.items() if each > 1} == {(16, 6): 2, (17, 6): 2}


@pytest.mark.slow
@pytest.mark.parametrize("seats", SEATS)
def test_a_default_draw_meets_evenly_to_within_two_tables(seats):
    fields = {teams: default_games_per_pairing(teams, seats) // 2 for teams in range(seats, MAX_TEAMS + 1)}
    assert max(spread(teams, seats, cycles) for teams, cycles in fields.items() if cycles > 1) <= 2


@pytest.mark.slow
@pytest.mark.parametrize("seats", SEATS)
def test_longer_tournaments_meet_evenly_to_within_two_tables(seats):
    fields = [(teams, cycles) for teams in (*range(seats, 13), 20, 30, 45) for cycles in (2, 3, 10)]
    allowed = [(teams, cycles) for teams, cycles in fields if seats * table_count(teams, seats, cycles) <= MAX_GAMES]
    assert max(spread(teams, seats, cycles) for teams, cycles in allowed) <= 2


def test_the_same_field_has_the_same_draw():
    assert draw_tables(11, 4, 2) == draw_tables(11, 4, 2)


@pytest.mark.parametrize(("teams", "games"), [(8, [192, 192, 192]), (16, [384, 384, 384]), (30, [1260, 960, 720])])
def test_there_are_as_many_games_as_the_docs_say(teams, games):
    assert [games_among(teams, 0, None, seats) for seats in (3, 4, 6)] == games


def test_teams_that_share_every_table_have_every_neighbour():
    followed = {pair for table in draw_tables(6, 6, 1) for pair in pairwise((*table, table[0]))}
    assert len(followed) == 6 * 5
