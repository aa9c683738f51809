"""A tournament's standings as rows: one for each team, or one for each student of a roster, which is never stored."""

from collections.abc import Callable, Mapping

from gamecore.arena.tournaments.standings import DECIMALS
from gamecore.protocols.public.tournaments import PairingGame, TeamStanding, TournamentStandings

from .output import Cell, Rows
from .rank_ranges import rank_ranges
from .roster import Roster

Columns = dict[str, Callable[[TeamStanding], Cell]]


def team_rows(standings: TournamentStandings, *, with_baselines: bool) -> tuple[list[str], Rows]:
    columns: Columns = {
        "Rank": lambda row: row.rank,
        "Team": lambda row: row.team,
        "Bot": lambda row: row.bot_id,
        **_totals(standings),
        **_tie_breaks(standings),
        "Note": lambda row: _note(row, standings),
        "Played points": lambda row: row.played_points,
        "Awarded points": lambda row: row.awarded_points,
        **_range(standings),
        **_against_baselines(standings),
    }
    rows = (row for row in standings.standings if with_baselines or not row.baseline)
    return list(columns), [[cell(row) for cell in columns.values()] for row in rows]


def student_rows(
    standings: TournamentStandings, roster: Roster, entered_as: Mapping[str, str]
) -> tuple[list[str], Rows]:
    """In the roster's order. `entered_as` has the tournament's name for each of the roster's teams that is in it."""
    columns: Columns = {
        "Rank": lambda row: row.rank,
        **_range(standings),
        **_totals(standings),
        "Awarded points": lambda row: row.awarded_points,
        **_against_baselines(standings),
        "Note": lambda row: _note(row, standings),
    }
    by_name = {row.team: [cell(row) for cell in columns.values()] for row in standings.standings if not row.baseline}

    def results(team: str | None) -> list[Cell]:
        if team and team in entered_as:
            return by_name[entered_as[team]]
        return [*[None] * (len(columns) - 1), "not in this tournament" if team else "has no team"]

    # The roster may have such headings already, from another tournament's grades.
    taken = {heading.casefold() for heading in roster.headings}
    headings = [f"{each} ({standings.tournament_id})" if each.casefold() in taken else each for each in columns]
    return [*roster.headings, *headings], [[*member.cells, *results(member.team)] for member in roster.members]


def _totals(standings: TournamentStandings) -> Columns:
    chips: Columns = {"Chips": lambda row: row.chips} if standings.rank_by == "CHIPS" else {}
    first, between, last = ("Wins", "Draws", "Losses") if standings.tables is None else ("First", "Between", "Last")
    return {
        **chips,
        "Points": lambda row: row.points,
        first: lambda row: row.wins,
        between: lambda row: row.draws,
        last: lambda row: row.losses,
    }


def _tie_breaks(standings: TournamentStandings) -> Columns:
    if standings.bracket:
        return {}
    return {
        "Head to head": lambda row: None if row.baseline else row.head_to_head,
        "Sonneborn-Berger": lambda row: None if row.baseline else row.sonneborn_berger,
    }


def _range(standings: TournamentStandings) -> Columns:
    """In two columns, as a spreadsheet takes 2-5 for a date."""
    if standings.bracket:
        return {}
    ranges = rank_ranges(standings)
    return {
        "Best rank": lambda row: ranges[row.number].best if row.number in ranges else None,
        "Worst rank": lambda row: ranges[row.number].worst if row.number in ranges else None,
    }


def _against_baselines(standings: TournamentStandings) -> Columns:
    columns: Columns = {}
    for baseline in (row for row in standings.standings if row.baseline):
        columns |= _against(baseline, with_chips=standings.rank_by == "CHIPS")
    return columns


def _against(baseline: TeamStanding, *, with_chips: bool) -> Columns:
    """Empty if nobody has played it, so that a baseline's failure gives no student a 0."""
    has_played = any(game.status == "PLAYED" for game in baseline.games)

    def total(value: Callable[[PairingGame], float | None]) -> Callable[[TeamStanding], Cell]:
        def cell(row: TeamStanding) -> Cell:
            games = [game for game in row.games if game.opponent == baseline.number]
            return round(sum(value(game) or 0 for game in games), DECIMALS) if games and has_played else None

        return cell

    chips = {f"Chips against {baseline.team}": total(lambda game: game.chips)} if with_chips else {}
    return {
        **chips,
        f"Points against {baseline.team}": total(lambda game: game.points),
        f"Games against {baseline.team}": total(lambda game: game.status == "PLAYED"),
    }


def _note(row: TeamStanding, standings: TournamentStandings) -> str | None:
    if row.baseline or row.disqualified:
        return "baseline" if row.baseline else "disqualified"
    if row.bot_id:
        return None
    return "has no good version" if standings.hand_ins and standings.hand_ins.has_started else "has not turned up"
