"""How sure a round robin's ranks are. docs/hosts/grades.md has the method."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from gamecore.protocols.public.tables import GameAtTable, Table
from gamecore.protocols.public.tournaments import TeamStanding, TournamentStandings

_RISK = 0.025  # Half of what is promised, as sums of a few games are not quite normal.

Leads = Mapping[int, Sequence[float]]  # By opponent or table: how far a team came out ahead on each seed there.
Gaps = Callable[[int, int], list[float]]  # Between two teams' leads, taken two by two.


class RankRange(NamedTuple):
    best: int
    worst: int


def rank_ranges(standings: TournamentStandings) -> dict[int, RankRange]:
    """By team. There are none for a knock-out, or until the standings are final."""
    if standings.bracket or not standings.final:
        return {}
    rows = [row for row in standings.standings if row.rank]
    opponents = {row.number for row in rows if not _is_out(row)}
    if standings.tables:
        tables = [table for table in standings.tables if table.baseline is None]
        leads = _leads_at_tables(tables, opponents)
        gaps = partial(_gaps_at_tables, leads)
        # One game's, or a bot that crashes in all of a table's would make the others look alike.
        results = [lead for table in tables for game in table.games for _, lead in _leads_in(game)]
    else:
        leads = {row.number: _leads(row, opponents) for row in rows if row.number in opponents}
        gaps = partial(_gaps_in_pairings, leads)
        results = list(map(_largest, leads.values()))
    ranges = _ranges(leads, gaps, max([standings.seats * (standings.walkover_chips or 0), *map(abs, results)]))
    for row in rows:
        assert row.rank
        # Awards alone can put a team outside the range that the comparisons give.
        best, worst = ranges.get(row.number, (row.rank, row.rank))
        ranges[row.number] = RankRange(min(best, row.rank), max(worst, row.rank))
    return ranges


def _ranges(leads: Mapping[int, Leads], gaps_between: Gaps, large_loss: float) -> dict[int, RankRange]:
    """Each holds the rank that its team would have after endless games, at least 95% of the time.

    If two teams are equally good, each gap between them is as likely to have either sign, so the sum of the gaps is
    seldom large beside the root of their squares.
    """
    if len(leads) < 2:
        return {}
    # The risk is shared among a team's comparisons, any of which could spoil its range.
    clear = NormalDist().inv_cdf(1 - _RISK / 2 / (len(leads) - 1))
    largest = {team: _largest(own) for team, own in leads.items()}
    best, worst = dict.fromkeys(leads, 1), dict.fromkeys(leads, len(leads))
    for one, other in combinations(leads, 2):
        gaps = gaps_between(one, other)
        unseen = max(large_loss, largest[one], largest[other])  # A rare large loss may not have come to these two yet.
        if abs(total := sum(gaps)) > clear * sqrt(sum(gap * gap for gap in gaps) + 2 * unseen**2):
            better, worse = (one, other) if total > 0 else (other, one)
            worst[better] -= 1
            best[worse] += 1
    return {team: RankRange(best[team], worst[team]) for team in leads}


def _largest(leads: Leads) -> float:
    return max((abs(lead) for seeds in leads.values() for lead in seeds), default=0)


def _gaps_in_pairings(leads: Mapping[int, Leads], one: int, other: int) -> list[float]:
    """On each opponent in turn, so that the opponents' strengths cancel."""
    return [
        mine - theirs
        for opponent, pairs in leads[one].items()
        for mine, theirs in zip(pairs, leads[other][one if opponent == other else opponent], strict=True)
    ]


def _gaps_at_tables(leads: Mapping[int, Leads], one: int, other: int) -> list[float]:
    """At each table that they shared, and then at their other tables, in order."""

    def in_order(own: Leads, others: Leads) -> list[float]:
        return [lead for table in sorted(own, key=lambda table: table not in others) for lead in own[table]]

    both = in_order(leads[one], leads[other]), in_order(leads[other], leads[one])
    return [mine - theirs for mine, theirs in zip(*both, strict=True)]


def _leads_at_tables(tables: Sequence[Table], teams: Collection[int]) -> dict[int, Leads]:
    """A table's games share their cards, so they are one piece of evidence."""
    leads: dict[int, dict[int, list[float]]] = {team: {} for team in teams}
    for table in tables:
        for game in table.games:
            for team, lead in _leads_in(game):
                leads[team].setdefault(table.number, [0])[0] += lead
    return dict(leads)


def _leads_in(game: GameAtTable) -> Iterator[tuple[int, float]]:
    for seat, team in enumerate(game.teams):
        if team is not None:
            yield team, (game.chips[seat] or 0) if game.chips else (game.points[seat] or 0) - 0.5


def _is_out(row: TeamStanding) -> bool:
    """No luck placed it: it was disqualified, or never had a bot."""
    return row.disqualified or row.bot_id is None


def _leads(row: TeamStanding, opponents: set[int]) -> Leads:
    """A seed's two games share their cards, so they are one piece of evidence."""
    games = defaultdict(list)
    for game in row.games:
        if game.opponent in opponents:
            games[game.opponent].append((game.points or 0) - 0.5 if game.chips is None else game.chips)
    return {other: [sum(own[first : first + 2]) for first in range(0, len(own), 2)] for other, own in games.items()}
