"""What the host is shown of an arena and its tournaments."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from croupier.text import counted
from gamecore.arena.accounts.names import same_team_form
from gamecore.arena.arena import Arena
from gamecore.arena.tournaments.formats import format_of, tables
from gamecore.arena.tournaments.formats.bracket import has_third_place
from gamecore.arena.tournaments.model import KNOCKOUT, NO_CLOSE, STAND_IN, STAND_IN_BOT, Contest, Team, Tournament
from gamecore.errors import CroupierError
from gamecore.kit.style import Style
from gamecore.protocols.public.brackets import Bracket, Tie, TieSide
from gamecore.protocols.public.tables import Table
from gamecore.protocols.public.tournaments import TeamStanding, TournamentStandings, standings_of

from .grades import student_rows, team_rows
from .output import note, print_rows, say
from .roster import Roster
from .team_matching import match_teams
from .times import duration_in_words, moment_in_words

_PAGE = 100
_READS_AT_ONCE = 8  # From a laptop, each read of a stack's table is a trip across the internet.


def print_status(arena: Arena, description: str) -> None:
    bots, now = arena.accounts.all(), arena.clock.now()
    tournaments = _all_tournaments(arena)
    waiting = [offer for offer in arena.queues.stored() if not offer.value.has_expired(now)]
    say(f"Arena: {description}")
    say(f"New games: {'paused' if arena.capacity.paused else 'allowed'}")
    say(f"Running games: {len(arena.listings.live()):,}")
    say(f"Waiting offers: {len(waiting):,}")
    say(f"Bots: {len(bots):,}, of which {sum(bot.suspended for bot in bots):,} suspended")
    say(f"Tournaments: {len(tournaments):,}, of which {sum(not each.has_closed(now) for each in tournaments):,} open")


def print_bots(arena: Arena, *, as_csv: bool) -> None:
    bots = arena.accounts.all()
    with ThreadPoolExecutor(_READS_AT_ONCE) as pool:
        balances = list(pool.map(arena.lobby.balance, [bot.id for bot in bots]))
    rows = [
        (bot.id, bot.team, balance, "suspended" if bot.suspended else "active" if bot.active else "retired")
        for bot, balance in zip(bots, balances, strict=True)
    ]
    print_rows(("Bot", "Team", "Balance", "Status"), rows, as_csv=as_csv)


def print_styles(styles: Sequence[Style]) -> None:
    rows = [(str(s.id), s.game, s.name, s.seats, s.stake, s.prize, duration_in_words(s.move_time_ms)) for s in styles]
    print_rows(("Id", "Game", "Name", "Seats", "Stake", "Prize", "Move time"), rows)


def print_tournaments(arena: Arena) -> None:
    now = arena.clock.now()
    rows = [
        (each.id, each.name, each.style.game, len(each.ranked), close_in_words(each, now))
        for each in _all_tournaments(arena)
    ]
    print_rows(("Id", "Name", "Game", "Teams", "Close"), rows)


def close_in_words(tournament: Tournament, now: int) -> str:
    if tournament.ends_at == NO_CLOSE:
        return "Ends with its last game"
    verb = (
        "Ended" if tournament.ends_at < tournament.closes_at else "Closed" if tournament.has_closed(now) else "Closes"
    )
    return f"{verb} {moment_in_words(tournament.ends_at, now)}"


def print_terms(tournament: Tournament, now: int) -> None:
    style = tournament.style
    bank = f"a time bank of {duration_in_words(tournament.time_bank_ms)}" if tournament.time_bank_ms else "no time bank"
    say(f"{tournament.name}: {style.game} in style {style.id} ({style.name}).")
    say(f"{duration_in_words(style.move_time_ms)} a move, and {bank}.")
    games = format_of(tournament).game_count(tournament)
    teams, each = counted(len(tournament.ranked), "team"), counted(tournament.games_per_pairing, "game")
    if tournament.format == KNOCKOUT:
        third = ", with a match for third place" if has_third_place(tournament) else ""
        say(f"A knock-out of {teams}{third}; {each} a tie, and deciders if it is level.")
    elif tournament.has_tables:
        _print_tables(tournament)
    elif tournament.contest and tournament.open_places:
        roster = f"The roster's {teams}, and up" if tournament.ranked else "Up"
        say(f"{roster} to {counted(tournament.open_places, 'team')} that hand in; {each} a pairing.")
    else:
        say(f"{teams} and {counted(tournament.open_places, 'open place')}; {each} a pairing, {games:,} in all.")
    if tournament.rank_by == "chips":
        say("It ranks by chips.")
    if baselines := [tournament.teams[number].name for number in tournament.baselines]:
        say(f"Every team also plays these baselines, which have no rank: {', '.join(baselines)}.")
    if tournament.contest:
        _print_contest(tournament, tournament.contest, now)
    elif not (tournament.has_started(now) or tournament.has_closed(now)):
        say(f"Starts {moment_in_words(tournament.starts_at, now)}. Bots may come early, and wait.")
    say(f"{close_in_words(tournament, now)}.")


def _print_tables(tournament: Tournament) -> None:
    assert tournament.contest
    if tournament.contest.has_started:
        say(draw_in_words(tournament))
        return
    teams, seats, most = counted(len(tournament.ranked), "team"), tournament.style.seats, tables.game_count(tournament)
    if tournament.open_places:
        roster = f"The roster's {teams}, and up" if tournament.ranked else "Up"
        teams = f"{roster} to {counted(tournament.open_places, 'team')} that hand in"
    say(f"{teams}, at tables of {seats} that are drawn at the start; at most {most:,} games.")


def draw_in_words(tournament: Tournament) -> str:
    """Of a tournament at larger tables that has started."""
    assert tournament.contest
    seats, drawn = tournament.style.seats, tournament.contest.tables
    shared = [table for table in drawn if table[-1] == STAND_IN or not tournament.teams[table[-1]].baseline]
    places = Counter(team for table in shared for team in table)
    if not places:
        return "Fewer than two teams had a good version, so none meet."
    stand_ins = f" {STAND_IN_BOT} fills the other seats, and is not counted." if places.pop(STAND_IN, 0) else ""
    against_baselines = (len(drawn) - len(shared)) * seats
    return (
        f"{counted(len(places), 'team')} at {len(shared):,} tables of {seats}, each played in every rotation: "
        f"{max(places.values()) * seats:,} games a team, {len(shared) * seats:,} in all"
        f"{f', and {against_baselines:,} against baselines' if against_baselines else ''}.{stand_ins}"
    )


def _print_contest(tournament: Tournament, contest: Contest, now: int) -> None:
    start = moment_in_words(tournament.starts_at, now)
    if contest.has_started:
        say(f"It plays the versions that were in use at its start, {start}.")
    elif not tournament.has_closed(now):
        wait = " It waits for the checks of those that came in time." if tournament.starts_at <= now else ""
        say(f"Each team's last good version is frozen at its start, {start}.{wait}")
    if contest.left_out:
        say(f"It had no place for {counted(contest.left_out, 'team')} that handed in later than the others.")
    if contest.round:
        say(
            f"It is a round of the ladder {contest.round.ladder_id}, every {duration_in_words(contest.round.every_ms)}."
        )
    say(f"SHA-256 of its master seed: {contest.master_seed_hash}")


def _print_line_up(arena: Arena, tournament: Tournament) -> None:
    def status(team: Team) -> str:
        if team.disqualified:
            return "disqualified"
        return "ready" if team.version else "has no good version" if team.user_id else "has not signed up"

    teams = arena.contests.line_up(tournament)
    rows = [
        (
            team.name,
            team.bot_id,
            team.version and team.version.number,
            status(team) if index < tournament.places else "has no place",
        )
        for index, team in enumerate(teams)
    ]
    for each in arena.contests.baselines(tournament):
        readiness = "ready" if each.is_house and not each.disqualified else status(each)
        rows.append((each.name, each.bot_id, each.version and each.version.number, f"baseline, {readiness}"))
    print_terms(tournament, arena.clock.now())
    say("")
    print_rows(("Team", "Bot", "Version", "Status"), rows)


def print_teams(arena: Arena, tournament_id: str) -> None:
    tournament, standings = _standings(arena, tournament_id)
    if tournament.contest and not tournament.contest.has_started:
        _print_line_up(arena, tournament)
        _print_bracket(tournament, standings.bracket)
        return
    waiting = arena.director.waiting_teams(tournament)
    times = arena.tournaments.available_times(tournament_id)
    available = {team: duration_in_words(ms // 1000 * 1000) for team, ms in times.items()}
    now = arena.clock.now()

    def status(row: TeamStanding) -> str:
        if row.disqualified:
            return "disqualified"
        if tournament.teams[row.number].is_house:
            return "house bot"
        if standings.hand_ins:
            return f"version {row.version}" if row.version else "had no good version"
        if row.bot_id is None:
            return "signed up, has not played" if arena.invites.first_bot_of(row.team) else "has not signed up"
        if _count(row, "RUNNING"):
            return "playing"
        if not _has_more_to_play(row, standings):
            return "finished"
        if row.team in (standings.ready or ()):
            return "ready"
        return "waiting" if row.number in waiting else "away"

    print_terms(tournament, now)
    say(_progress(standings))
    if standings.ready is not None:
        say(f"Ready: {len(standings.ready)} of {counted(standings.team_count, 'team')}.")
    if standings.voided:
        say(f"Voided: {', '.join(map(str, standings.voided))}.")
    say("")
    at_tables: Counter[tuple[int | None, str]] = Counter(
        (team, game.status) for table in standings.tables or () for game in table.games for team in set(game.teams)
    )

    def count(row: TeamStanding, status: str) -> int:
        return at_tables[row.number, status] if tournament.has_tables else _count(row, status)

    rows = [
        (row.team, row.bot_id, count(row, "PLAYED"), count(row, "UNPLAYED"), available.get(row.number), status(row))
        for row in sorted(standings.standings, key=lambda row: row.number)
    ]
    print_rows(("Team", "Bot", "Played", "To play", "Available", "Status"), rows)
    _print_bracket(tournament, standings.bracket)


def _has_more_to_play(row: TeamStanding, standings: TournamentStandings) -> bool:
    if bracket := standings.bracket:
        return any(side.team == row.number for tie in bracket.ties if not tie.decided_by for side in tie.sides)
    return bool(_count(row, "UNPLAYED") or (standings.open_places and not standings.final))


def _print_bracket(tournament: Tournament, bracket: Bracket | None) -> None:
    if bracket is None:
        return

    def name(side: TieSide) -> str:
        if side.team is not None:
            return f"{tournament.teams[side.team].name} ({side.seed})"
        return "bye" if side.from_tie is None or bracket.ties[side.from_tie].decided_by else "to be decided"

    def outcome(tie: Tie) -> tuple[str | None, ...]:
        score = "-".join(f"{side.points:g}" for side in tie.sides) if tie.games else None
        winner = None if tie.winner is None else tournament.teams[tie.winner].name
        return score, winner, tie.decided_by and tie.decided_by.lower()

    rows = [(tie.name, *map(name, tie.sides), *outcome(tie)) for tie in bracket.ties]
    say("")
    print_rows(("Tie", "Team (seed)", "Opponent", "Score", "Winner", "By"), rows)
    if bracket.set_aside:
        say(f"Set aside, as they are in no tie now: {', '.join(str(game.game_id) for game in bracket.set_aside)}.")


def print_games(arena: Arena, tournament_id: str) -> None:
    tournament, standings = _standings(arena, tournament_id)
    if standings.tables is not None:
        _print_games_at_tables(tournament, standings.tables)
        return
    rows = [
        (str(game.game_id), row.team, game.points, tournament.teams[game.opponent].name, game.status.lower())
        for row in sorted(standings.standings, key=lambda row: row.number)
        for game in row.games
        if game.game_id is not None and row.number < game.opponent
    ]
    print_rows(("Game", "Team", "Points", "Opponent", "Status"), rows)


def _print_games_at_tables(tournament: Tournament, drawn: Sequence[Table]) -> None:
    def seat(team: int | None, points: float | None) -> str:
        name = STAND_IN_BOT if team is None else tournament.teams[team].name
        return name if points is None else f"{name} ({points:.3g})"

    rows = [
        (str(game.game_id), table.number, ", ".join(map(seat, game.teams, game.points)))
        for table in drawn
        for game in table.games
        if game.game_id is not None
    ]
    print_rows(("Game", "Table", "Teams by seat (points)"), rows)
    if set_aside := [str(game_id) for table in drawn for game_id in table.set_aside]:
        say(f"Set aside, as their tables have other players now: {', '.join(set_aside)}.")


def print_standings(arena: Arena, tournament_id: str, *, as_csv: bool, roster: Roster | None = None) -> None:
    standings = standings_of(arena, tournament_id)
    if roster:
        ever_entered = {same_team_form(team.name) for each in _all_tournaments(arena) for team in each.teams}

        def is_known(team: str) -> bool:
            return same_team_form(team) in ever_entered or arena.invites.first_bot_of(team) is not None

        if standings.hand_ins and not standings.hand_ins.has_started:
            raise CroupierError("That tournament has not started, so it has no results for the roster.")
        entered = [row.team for row in standings.standings if not row.baseline]
        table = student_rows(standings, roster, match_teams(roster, entered, is_known))
    else:
        table = team_rows(standings, with_baselines=not as_csv)  # The CSV can be given back as a roster.
    print_rows(*table, as_csv=as_csv)
    (note if as_csv else say)(f"{'Final' if standings.final else 'Not final'}. {_progress(standings)}")


def _all_tournaments(arena: Arena) -> list[Tournament]:
    tournaments, after = arena.tournaments.page(_PAGE)
    while after:
        more, after = arena.tournaments.page(_PAGE, after)
        tournaments += more
    return tournaments


def _standings(arena: Arena, tournament_id: str) -> tuple[Tournament, TournamentStandings]:
    standings = standings_of(arena, tournament_id)  # First, so that the tournament has every team that they name.
    return arena.tournaments.get(tournament_id), standings


def _count(row: TeamStanding, status: str) -> int:
    return sum(game.status == status for game in row.games)


def _progress(standings: TournamentStandings) -> str:
    statuses = ("PLAYED", "AWARDED", "RUNNING", "UNPLAYED")
    if standings.tables is None:
        counts = {each: sum(_count(row, each) for row in standings.standings) // 2 for each in statuses}
    else:
        counts = Counter(game.status for table in standings.tables for game in table.games)
    return f"Games: {', '.join(f'{counts[each]:,} {each.lower()}' for each in statuses)}."
