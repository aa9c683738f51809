"""`croupier contest`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from croupier.admin.options import ColumnOption, RankByOption, Ranking, RosterOption
from gamecore.errors import CroupierError

from .serve import DEFAULT_DATA

app = typer.Typer()


@app.command()
def contest(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Each file, zip or subfolder in it is a team. It may be a zip.")
    ],
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Play this game's free style.")] = None,
    style: Annotated[int | None, typer.Option(metavar="ID", help="Or play this style, without its stake.")] = None,
    styles: Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of styles to add.")] = None,
    games_per_pairing: Annotated[
        int | None,
        typer.Option(
            min=2,
            max=200,
            metavar="N",
            help="How often each two teams meet: an even number. By default 2, and more at larger tables.",
        ),
    ] = None,
    baseline: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT", help="A house bot or your own bot's path, which every team plays, unranked. Repeatable."
        ),
    ] = None,
    rank_by: RankByOption = Ranking.points,
    roster: RosterOption = None,
    column: ColumnOption = None,
    data: Annotated[Path, typer.Option(metavar="DIR", help="The arena to keep it in.")] = DEFAULT_DATA,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the standings as CSV.")] = False,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run the bots with your own rights. Only for code that you trust.")
    ] = False,
) -> None:
    """Check a folder of bots, play their round robin, and print the standings. Run it again to go on after a stop."""
    if sys.platform == "win32":
        raise CroupierError("A contest needs Linux or macOS. On Windows, run Croupier in WSL 2.")
    if games_per_pairing and games_per_pairing % 2:
        raise CroupierError("Each seed is played from every seat, so --games-per-pairing must be even.")
    from croupier.admin.output import note
    from croupier.admin.reports import print_standings
    from croupier.admin.roster import read_roster
    from croupier.admin.target import Target
    from croupier.admin.team_matching import match_teams
    from croupier.contest.baselines import find_baselines, require_apart
    from croupier.contest.entries import as_name, find_entries
    from croupier.contest.run import Plan, run_contest
    from croupier.disk import temporary_folder
    from croupier.match.choosing import choose_style
    from croupier.server.hand_ins.backend import why_no_sandbox_here
    from croupier.styles_file import read_styles
    from gamecore.catalog import game_named

    folder, target = folder.expanduser(), Target(data.expanduser())
    named_games = {"--game": game_named(game).name} if game else {}
    own_styles = read_styles(styles.expanduser()) if styles else []
    baselines, students = find_baselines(baseline or (), target), read_roster(roster, column)
    with temporary_folder() as scratch:
        found = find_entries(folder, target.data, scratch, baselines.paths.values())
        require_apart(baselines, found.paths)
        if students:
            match_teams(students, list(found.paths), lambda team: False)  # Now, and not after hours of play.
        if not no_sandbox and (reason := why_no_sandbox_here(target.data)):
            raise CroupierError(f"{reason} If you trust every entry with your files, add --no-sandbox.")
        target.make_data()
        with target.open() as arena:
            if own_styles:
                arena.host.load_styles(own_styles)
            chosen = choose_style({each.id: each for each in arena.styles.all()}, style, named_games)
            title = as_name(folder.stem if folder.is_file() else folder.resolve().name)
            note(f"{len(found.paths)} teams: {', '.join(found.paths)}")
            if found.left_out:
                note(f"Not entries: {', '.join(found.left_out)}")
            plan = Plan(title, chosen, games_per_pairing, not no_sandbox, baselines, rank_by.value)
            try:
                tournament_id = run_contest(arena, target.data, plan, found, scratch)
            except KeyboardInterrupt:
                note("Stopped. The same command goes on from here.")
                raise typer.Exit(130) from None
            print_standings(arena, tournament_id, as_csv=as_csv, roster=students)
    flags = "" if data == DEFAULT_DATA else f" --data {shlex.quote(str(target.data))}"
    note(f"`croupier serve{flags}` shows every game, in the tournament {tournament_id}.")
