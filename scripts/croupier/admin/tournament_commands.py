"""`croupier admin tournament`."""

from typing import Annotated

import typer

from gamecore.errors import CroupierError

from .options import ColumnOption, CsvOption, RosterOption, arena_of
from .output import say

app = typer.Typer(name="tournament", help="Run round-robin tournaments.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(metavar="ID", help="The tournament's id.", parser=str.strip)]
_WHEN = "A length of time, like 2h, or a date and time, like '2027-03-25 17:00'."
_RESTART = "A bot that was told it had no games left must be started again."


@app.command()
def create(
    context: typer.Context,
    tournament_id: Id,
    close: Annotated[str, typer.Option(metavar="WHEN", help=_WHEN)],
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Play this game's free style.")] = None,
    style: Annotated[int | None, typer.Option(metavar="ID", help="Or play this style, without its stake.")] = None,
    roster: RosterOption = None,
    column: ColumnOption = None,
    open_places: Annotated[
        int, typer.Option(min=0, metavar="N", help="Places for the first users to turn up who are not on the roster.")
    ] = 0,
    games_per_pairing: Annotated[int, typer.Option(metavar="N", help="How often each two teams meet.")] = 2,
    time_bank: Annotated[
        str, typer.Option(metavar="LENGTH", help="Extra time for each seat in each game, like 30s.")
    ] = "0",
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="A title to show. By default, the id.")] = None,
) -> None:
    """Make a tournament. Its bots can play at once."""
    from croupier.match.choosing import choose_style
    from gamecore.catalog import game_named

    from .reports import print_terms
    from .roster import clean_name, teams_in
    from .times import parse_close, parse_duration

    if not (roster or open_places):
        raise CroupierError("Say who plays: add --roster FILE, or --open-places N for the first N users to turn up.")
    bank_ms = parse_duration(time_bank)
    if bank_ms is None:
        raise CroupierError(f"--time-bank takes a length with its unit, like 30s or 2m, not {time_bank!r}.")
    teams = teams_in(roster, column)
    with arena_of(context) as arena:
        if style is not None:
            arena.styles.get(style)  # Refuses an unknown one in the host's words.
        styles = {each.id: each for each in arena.styles.all()}
        tournament = arena.director.create(
            tournament_id,
            choose_style(styles, style, {"--game": game_named(game).name} if game else {}),
            parse_close(close, arena.clock.now()),
            name=clean_name(name) if name else None,
            teams=teams,
            open_places=open_places,
            games_per_pairing=games_per_pairing,
            time_bank_ms=bank_ms,
        )
        print_terms(tournament, arena.clock.now())
        say(f"Bots join with: croupier play FILE --tournament {tournament.id}")
        if missing := sum(arena.invites.first_bot_of(team) is None for team in teams):
            say(f"Teams yet to sign up: {missing}. Each needs its code from `croupier admin invite --roster FILE`.")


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
def standings(context: typer.Context, tournament_id: Id, as_csv: CsvOption = False) -> None:
    """Print the standings."""
    from .reports import print_standings

    with arena_of(context) as arena:
        print_standings(arena, tournament_id, as_csv=as_csv)


@app.command()
def add_team(context: typer.Context, tournament_id: Id, team: Annotated[str, typer.Argument(metavar="TEAM")]) -> None:
    """Add a late team, and print its invite if it has not signed up."""
    from .roster import clean_name

    team = clean_name(team)
    with arena_of(context) as arena:
        if arena.tournaments.get(tournament_id).has_closed(arena.clock.now()):
            raise CroupierError("That tournament has closed. Open it again with `tournament extend` first.")
        tournament = arena.director.add_team(tournament_id, team)
        say(f"Added {team} to {tournament.id}. {_RESTART}")
        bot_id = arena.invites.first_bot_of(team)
        say(f"It has signed up as {bot_id}." if bot_id else f"Its invite code: {arena.invites.make(team=team)}")


@app.command()
def extend(
    context: typer.Context, tournament_id: Id, when: Annotated[str, typer.Argument(metavar="WHEN", help=_WHEN)]
) -> None:
    """Put the close off by a length of time, or until a date and time. A closed tournament opens again."""
    from .reports import close_in_words
    from .times import parse_close

    with arena_of(context) as arena:
        before, now = arena.tournaments.get(tournament_id), arena.clock.now()
        closes_at = parse_close(when, now, counted_from=max(before.closes_at, now))
        if closes_at < before.closes_at:
            raise CroupierError(
                f"That is sooner than its close, for which use `tournament close --at`. {close_in_words(before, now)}."
            )
        say(f"{close_in_words(arena.director.set_close(tournament_id, closes_at), now)}.")
        if before.has_closed(now):
            say(f"It is open again, and the games awarded at the close are to be played. {_RESTART}")


@app.command()
def close(
    context: typer.Context,
    tournament_id: Id,
    at: Annotated[str | None, typer.Option(metavar="WHEN", help=f"Instead of now. {_WHEN}")] = None,
) -> None:
    """Close a tournament: running games finish, and unplayed ones are awarded."""
    from .reports import close_in_words
    from .times import parse_close

    with arena_of(context) as arena:
        tournament, now = arena.tournaments.get(tournament_id), arena.clock.now()
        if not tournament.has_closed(now):
            tournament = arena.director.set_close(tournament_id, now if at is None else parse_close(at, now))
        elif at is not None:
            raise CroupierError("That tournament has closed. `tournament extend` opens it again.")
        say(f"{close_in_words(tournament, arena.clock.now())}.")


@app.command()
def void(
    context: typer.Context,
    tournament_id: Id,
    game_id: Annotated[int, typer.Argument(metavar="GAME", min=0, max=2**31 - 1, help="From `show --games`.")],
) -> None:
    """Strike a game off, so that its two teams play it again."""
    with arena_of(context) as arena:
        arena.director.void(tournament_id, game_id)
        if arena.tournaments.get(tournament_id).has_closed(arena.clock.now()):
            say(f"Voided game {game_id}. The tournament has closed, so it is awarded, unless you extend the close.")
        else:
            say(f"Voided game {game_id}, which is to be played again. {_RESTART}")


@app.command()
def disqualify(
    context: typer.Context,
    tournament_id: Id,
    name: Annotated[str, typer.Argument(metavar="TEAM", help="The team's name, or its bot's.")],
    undo: Annotated[bool, typer.Option("--undo", help="Take the team back, with its results.")] = False,
) -> None:
    """Award all of a team's games to its opponents."""
    from .roster import clean_name

    with arena_of(context) as arena:
        team = arena.director.set_disqualified(tournament_id, clean_name(name), not undo)
    if undo:
        say(f"{team.name} is in the tournament, and its results count. {_RESTART}")
    else:
        say(f"{team.name} is disqualified, and all of its games go to its opponents.")
