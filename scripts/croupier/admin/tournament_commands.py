"""`croupier admin tournament`."""

from typing import TYPE_CHECKING, Annotated

import typer

from gamecore.errors import CroupierError

from .options import ColumnOption, CsvOption, RankByOption, Ranking, RosterOption, arena_of
from .output import say

if TYPE_CHECKING:
    from gamecore.arena.arena import Arena
    from gamecore.arena.tournaments.model import Team, Tournament

app = typer.Typer(name="tournament", help="Run round robins and knock-outs.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(metavar="ID", help="The tournament's id.", parser=str.strip)]
TeamName = Annotated[str, typer.Argument(metavar="TEAM", help="The team's name, or its bot's.")]
_WHEN = "A length of time, like 2h, or a date and time, like '2027-03-25 17:00'."


def _restart(tournament: "Tournament") -> str:
    return "" if tournament.contest else " A bot that was told it had no games left must be started again."


@app.command()
def create(
    context: typer.Context,
    tournament_id: Id,
    close: Annotated[str | None, typer.Option(metavar="WHEN", help=f"{_WHEN} Hand-ins need none.")] = None,
    hand_ins: Annotated[
        bool | None,
        typer.Option(
            "--hand-ins/--online",
            help="The arena plays each team's last good version, so nobody need be online. "
            "By default online, or as the tournament of --seeds-from.",
        ),
    ] = None,
    format_name: Annotated[
        str, typer.Option("--format", metavar="NAME", help="round-robin or knockout.")
    ] = "round-robin",
    seeds_from: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Seed a knock-out from this tournament's standings, and play its style."),
    ] = None,
    top: Annotated[int | None, typer.Option(metavar="N", help="With --seeds-from: only its best N teams.")] = None,
    third_place: Annotated[bool, typer.Option("--third-place", help="A knock-out has a match for it.")] = False,
    start: Annotated[
        str | None, typer.Option(metavar="WHEN", help="When games begin, and hand-ins are frozen. By default, now.")
    ] = None,
    every: Annotated[
        str | None, typer.Option(metavar="LENGTH", help="With --hand-ins: repeat it as a ladder, like 1d.")
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Play this game's free style.")] = None,
    style: Annotated[int | None, typer.Option(metavar="ID", help="Or play this style, without its stake.")] = None,
    roster: RosterOption = None,
    column: ColumnOption = None,
    open_places: Annotated[
        int, typer.Option(min=0, metavar="N", help="Places for the first users to turn up who are not on the roster.")
    ] = 0,
    games_per_pairing: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How often each two teams meet, or the games of a tie. By default 2, and more at larger tables.",
        ),
    ] = None,
    baseline: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT", help="A house bot or one of your own, which every team plays, unranked. Repeatable."
        ),
    ] = None,
    rank_by: RankByOption = Ranking.points,
    time_bank: Annotated[
        str, typer.Option(metavar="LENGTH", help="Extra time for each seat in each game, like 30s.")
    ] = "0",
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="A title to show. By default, the id.")] = None,
) -> None:
    """Make a tournament, of bots that play online or of hand-ins."""
    from croupier.match.choosing import choose_style
    from gamecore.arena.tournaments.director import HandIns, SeedsFrom
    from gamecore.arena.tournaments.model import KNOCKOUT, NO_CLOSE
    from gamecore.catalog import game_named

    from .reports import print_terms
    from .roster import clean_name, teams_in
    from .team_matching import named
    from .times import parse_close, parse_duration, parse_start

    format_name, source = _format_called(format_name), None
    if format_name != KNOCKOUT and (seeds_from is not None or third_place):
        raise CroupierError("--seeds-from and --third-place are for a knock-out. Add --format knockout.")
    if top is not None and seeds_from is None:
        raise CroupierError("--top takes the best teams of another tournament. Add --seeds-from ID.")
    if format_name == KNOCKOUT and (seeds_from is None) == (roster is None):
        raise CroupierError("A knock-out needs one list of seeds: --seeds-from ID, or --roster FILE, best first.")
    if seeds_from is not None:
        with arena_of(context) as arena:
            source = arena.tournaments.get(seeds_from.strip())
        hand_ins = bool(source.contest) if hand_ins is None else hand_ins
    if every and not hand_ins:
        raise CroupierError("--every is for a tournament that the arena plays. Add --hand-ins.")
    if not (close or hand_ins):
        raise CroupierError("Say when it closes with --close WHEN, or add --hand-ins for the arena to play it.")
    every_ms = None if every is None else parse_duration(every)
    if every is not None and every_ms is None:
        raise CroupierError(f"--every takes a length with its unit, like 1d or 12h, not {every!r}.")
    if not (roster or open_places or hand_ins or source):
        raise CroupierError("Say who plays: add --roster FILE, or --open-places N for the first N users to turn up.")
    bank_ms = parse_duration(time_bank)
    if bank_ms is None:
        raise CroupierError(f"--time-bank takes a length with its unit, like 30s or 2m, not {time_bank!r}.")
    teams = teams_in(roster, column)
    with arena_of(context) as arena:
        if style is not None:
            arena.styles.get(style)  # Refuses an unknown one in the host's words.
        styles = {each.id: each for each in arena.styles.all()}
        if source and style is None and (not game or game_named(game).name == source.style.game):
            style, styles = source.style.id, {source.style.id: source.style}
        if hand_ins and not game and style is None:
            game = _only_game_handed_in(arena)
        now = arena.clock.now()
        starts_at = parse_start(start or "now", now)
        missing = [team for team in teams if arena.invites.first_bot_of(team) is None]
        if missing and format_name == KNOCKOUT and hand_ins and starts_at <= now:
            raise CroupierError(
                f"No team has signed up as {named(missing)}, and such a seed would lose by walkover at once. "
                "Correct the roster, or give it time with --start."
            )
        tournament = arena.director.create(
            tournament_id,
            choose_style(styles, style, {"--game": game_named(game).name} if game else {}),
            parse_close(close, now) if close else NO_CLOSE,
            starts_at=starts_at,
            name=clean_name(name) if name else None,
            teams=teams,
            open_places=open_places,
            games_per_pairing=games_per_pairing,
            time_bank_ms=bank_ms,
            format_name=format_name,
            seeds_from=SeedsFrom(source.id, top) if source else None,
            third_place=third_place,
            hand_ins=HandIns(every_ms) if hand_ins else None,
            baselines=baseline or (),
            rank_by=rank_by.value,
        )
        print_terms(tournament, arena.clock.now())
        if not hand_ins:
            say(f"Bots join with: croupier play FILE --tournament {tournament.id}")
            for team in tournament.teams:
                _say_how_it_joins(team, tournament)
        elif every or tournament.starts_at > arena.clock.now():
            say("Teams hand in with: croupier submit PATH")
        if hand_ins and context.obj.is_folder:
            say("Its games are played while `croupier serve` runs.")
        if missing:
            say(f"Yet to sign up: {named(missing)}. Each needs its code from `croupier admin invite --roster FILE`.")


def _format_called(typed: str) -> str:
    from gamecore.arena.tournaments.formats import FORMATS

    names = {name.replace("_", ""): name for name in FORMATS}
    if name := names.get("".join(filter(str.isalnum, typed.lower()))):
        return name
    choices = " or ".join(name.replace("_", "-") for name in FORMATS)
    raise CroupierError(f"--format takes {choices}, not {typed[:60]!r}.")


def _say_how_it_joins(team: "Team", tournament: "Tournament") -> None:
    if team.baseline and not (team.is_house or tournament.contest):
        say(f"Run your baseline too: croupier play FILE --as {team.bot_id} --tournament {tournament.id}")


def _say_what_follows(tournament: "Tournament") -> None:
    from gamecore.arena.tournaments.model import KNOCKOUT

    if tournament.format == KNOCKOUT:
        say("Later ties are played afresh if this changes who is in them. `tournament show` has the bracket.")


def _only_game_handed_in(arena: "Arena") -> str | None:
    from gamecore.catalog import GAMES

    games = [game for game in GAMES if arena.versions.entrants(game)]
    return games[0] if len(games) == 1 else None


@app.command("list")
def list_tournaments(context: typer.Context) -> None:
    """List the tournaments."""
    from .reports import print_tournaments

    with arena_of(context) as arena:
        print_tournaments(arena)


@app.command()
def show(
    context: typer.Context,
    tournament_id: Id,
    games: Annotated[bool, typer.Option("--games", help="List the games that have started, with their ids.")] = False,
) -> None:
    """Show a tournament's terms, and which teams are there."""
    from .reports import print_games, print_teams

    with arena_of(context) as arena:
        (print_games if games else print_teams)(arena, tournament_id)


@app.command()
def standings(
    context: typer.Context,
    tournament_id: Id,
    as_csv: CsvOption = False,
    roster: RosterOption = None,
    column: ColumnOption = None,
) -> None:
    """Print the standings. With a roster, print each of its rows with that team's results."""
    from .reports import print_standings
    from .roster import read_roster

    with arena_of(context) as arena:
        arena.tournaments.get(tournament_id)  # Refuses an unknown one before the roster is described.
        print_standings(arena, tournament_id, as_csv=as_csv, roster=read_roster(roster, column))


@app.command()
def identical(context: typer.Context, tournament_id: Id, as_csv: CsvOption = False) -> None:
    """List the teams whose hand-ins are the same, but for their files' names and spacing."""
    from .identical import identical_teams
    from .output import note, print_rows

    with arena_of(context) as arena:
        groups = identical_teams(arena, arena.tournaments.get(tournament_id))
    rows = [
        (number, team.name, team.bot_id, team.version and team.version.number)
        for number, group in enumerate(groups, 1)
        for team in group
    ]
    if rows or as_csv:
        print_rows(("Group", "Team", "Bot", "Version"), rows, as_csv=as_csv)
    if not rows:
        (note if as_csv else say)("No two teams' hand-ins are identical.")


@app.command()
def add_team(
    context: typer.Context,
    tournament_id: Id,
    team: Annotated[str, typer.Argument(metavar="TEAM")],
    baseline: Annotated[bool, typer.Option("--baseline", help="TEAM is a bot of your own, to play unranked.")] = False,
) -> None:
    """Add a late team, and print its invite if it has not signed up. A house bot is added as a baseline."""
    from gamecore.referee.house import PREFIX

    from .roster import clean_name

    team = clean_name(team)
    baseline = baseline or team.lower().startswith(PREFIX)
    with arena_of(context) as arena:
        before = arena.tournaments.get(tournament_id)
        if before.has_closed(arena.clock.now()) and not before.contest:
            raise CroupierError("That tournament has closed. Open it again with `tournament extend` first.")
        tournament = arena.director.add_team(tournament_id, team, is_baseline=baseline)
        if baseline:
            [added] = arena.baselines.named([team])
            say(f"Added {added.name} to {tournament.id} as a baseline.{_restart(tournament)}")
            _say_how_it_joins(added, tournament)
            return
        say(f"Added {team} to {tournament.id}.{_restart(tournament)}")
        bot_id = arena.invites.first_bot_of(team)
        say(f"It has signed up as {bot_id}." if bot_id else f"Its invite code: {arena.invites.make(team=team)}")


@app.command()
def remove_team(context: typer.Context, tournament_id: Id, name: TeamName) -> None:
    """Take out a team that has not played. Nobody gets points for its games."""
    from .roster import clean_name

    with arena_of(context) as arena:
        tournament, team = arena.director.remove_team(tournament_id, clean_name(name))
    say(f"Removed {team.name} from {tournament.id}.")


@app.command()
def extend(
    context: typer.Context, tournament_id: Id, when: Annotated[str, typer.Argument(metavar="WHEN", help=_WHEN)]
) -> None:
    """Put the close off by a length of time, or until a date and time. A closed tournament opens again."""
    from gamecore.arena.tournaments.model import NO_CLOSE

    from .reports import close_in_words
    from .times import parse_close

    with arena_of(context) as arena:
        before, now = arena.tournaments.get(tournament_id), arena.clock.now()
        if before.closes_at == NO_CLOSE:
            raise CroupierError("That tournament has no close to put off: it ends with its last game.")
        closes_at = parse_close(when, now, counted_from=max(before.closes_at, now))
        if closes_at < before.closes_at:
            raise CroupierError(
                f"That is sooner than its close, for which use `tournament close --at`. {close_in_words(before, now)}."
            )
        after = arena.director.set_close(tournament_id, closes_at)
        say(f"{close_in_words(after, now)}.")
        if before.has_closed(now) and not after.has_closed(now):
            say(f"It is open again, and the games awarded at the close are to be played.{_restart(after)}")


@app.command()
def close(
    context: typer.Context,
    tournament_id: Id,
    at: Annotated[str | None, typer.Option(metavar="WHEN", help=f"Instead of now. {_WHEN}")] = None,
) -> None:
    """Close a tournament: running games finish, and unplayed ones are awarded. A ladder has no more rounds."""
    from .reports import close_in_words
    from .times import parse_close

    with arena_of(context) as arena:
        tournament, now = arena.tournaments.get(tournament_id), arena.clock.now()
        is_ladder = bool(tournament.contest and tournament.contest.round)
        if at is not None and tournament.has_closed(now) and not is_ladder:
            raise CroupierError("That tournament has closed. `tournament extend` opens it again.")
        tournament = arena.director.set_close(tournament_id, now if at is None else parse_close(at, now))
        say(f"{close_in_words(tournament, arena.clock.now())}.")
        if is_ladder:
            say(f"No round of its ladder starts after {'that close' if at else 'now'}.")


@app.command()
def void(
    context: typer.Context,
    tournament_id: Id,
    game_id: Annotated[int, typer.Argument(metavar="GAME", min=0, max=2**31 - 1, help="From `show --games`.")],
) -> None:
    """Strike a game off, so that its teams play it again."""
    with arena_of(context) as arena:
        arena.director.void(tournament_id, game_id)
        tournament = arena.tournaments.get(tournament_id)
        if tournament.has_closed(arena.clock.now()):
            say(f"Voided game {game_id}. The tournament has closed, so it is awarded, unless you extend the close.")
        else:
            say(f"Voided game {game_id}, which is to be played again.{_restart(tournament)}")
    _say_what_follows(tournament)


@app.command()
def disqualify(
    context: typer.Context,
    tournament_id: Id,
    name: TeamName,
    undo: Annotated[bool, typer.Option("--undo", help="Take the team back, with its results.")] = False,
) -> None:
    """Award all of a team's games to its opponents. Larger tables are played again without it."""
    from gamecore.arena.tournaments.model import STAND_IN_BOT

    from .roster import clean_name

    with arena_of(context) as arena:
        team = arena.director.set_disqualified(tournament_id, clean_name(name), not undo)
        tournament = arena.tournaments.get(tournament_id)
    if undo:
        say(f"{team.name} is in the tournament, and its results count.{_restart(tournament)}")
    elif team.baseline:
        say(f"The baseline {team.name} is out, and its games count for nothing.")
    elif tournament.has_tables:
        is_closed = tournament.closes_at <= arena.clock.now()
        fate = "shared, unless you extend the close" if is_closed else f"played with {STAND_IN_BOT} in its seat"
        say(f"{team.name} is disqualified. Its games are set aside, and its tables are {fate}.")
    else:
        say(f"{team.name} is disqualified, and all of its games go to its opponents.")
    _say_what_follows(tournament)
