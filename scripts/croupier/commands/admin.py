"""`croupier admin`: the host's tools."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from croupier.admin import hand_in_commands, tournament_commands
from croupier.admin.options import ColumnOption, CsvOption, OptionsAnywhere, RosterOption, arena_of
from croupier.admin.output import note, print_rows, say
from gamecore.errors import CroupierError

from .serve import DEFAULT_DATA

app = typer.Typer(name="admin", cls=OptionsAnywhere, no_args_is_help=True)
app.add_typer(tournament_commands.app)
app.add_typer(hand_in_commands.app)

BotId = Annotated[str, typer.Argument(metavar="BOT", help="The bot's id.", parser=str.strip)]


@app.callback()
def admin(
    context: typer.Context,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help=f"A local server's folder. By default, ./{DEFAULT_DATA}.")
    ] = None,
    stack: Annotated[
        str | None, typer.Option(metavar="NAME", help="A deployed stack, reached with your AWS credentials.")
    ] = None,
    region: Annotated[str | None, typer.Option(metavar="NAME", help="The stack's AWS region.")] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Your AWS profile for the stack.")] = None,
    dynamodb_endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="A stand-in for DynamoDB, as given to `croupier serve`.")
    ] = None,
) -> None:
    """Look after an arena: invites, styles, bots, tournaments, hand-ins and backups.

    The options say which arena, and may come before or after the command.
    """
    from croupier.admin.target import Target

    if sum(choice is not None for choice in (data, stack, dynamodb_endpoint)) > 1:
        raise CroupierError("Give only one of --data, --stack and --dynamodb-endpoint.")
    if stack is None and (region or profile):
        raise CroupierError("--region and --profile are for a stack. Add --stack NAME.")
    context.obj = Target(
        (data or DEFAULT_DATA).expanduser(), stack and stack.strip(), region, profile, dynamodb_endpoint
    )


@app.command()
def init(context: typer.Context) -> None:
    """Make a new data folder, to set up an arena before its first `croupier serve`."""
    target = context.obj
    if not target.is_folder:
        raise CroupierError("Only a data folder needs `init`.")
    made = target.make_data()
    say(f"{'Made' if made else 'There is already'} an arena in {target.data.absolute()}.")


@app.command()
def status(context: typer.Context) -> None:
    """Show which arena this is, and what is going on in it."""
    from croupier.admin.reports import print_status

    with arena_of(context) as arena:
        print_status(arena, context.obj.description)


@app.command()
def invite(
    context: typer.Context,
    count: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="How many codes to make.")] = 1,
    uses: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="How many users each code lets in.")] = 1,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="Make this team's single-use code.")] = None,
    roster: RosterOption = None,
    column: ColumnOption = None,
) -> None:
    """Print new invite codes. With --roster, print CSV with one for each team that has not signed up."""
    from croupier.admin.roster import clean_name, teams_in

    if sum((count > 1 or uses > 1, team is not None, roster is not None)) > 1:
        raise CroupierError("A team gets one single-use code, so give --roster, or --team, or --count and --uses.")
    teams = teams_in(roster, column)
    team = None if team is None else clean_name(team)
    with arena_of(context) as arena:
        if teams:
            rows = [
                (name, None, f"signed up as {bot_id}")
                if (bot_id := arena.invites.first_bot_of(name))
                else (name, arena.invites.make(team=name), "invited")
                for name in teams
            ]
            print_rows(("Team", "Invite code", "Status"), rows, as_csv=True)
        elif team and (bot_id := arena.invites.first_bot_of(team)):
            raise CroupierError(f"{team!r} has signed up as {bot_id}. If its key is lost, use `new-user-key`.")
        else:
            for _ in range(count):
                say(arena.invites.make(uses, team))


@app.command()
def styles(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A TOML file of styles.")] = None,
) -> None:
    """Add a file's styles, or replace them by id. With no file, list the styles."""
    from croupier.admin.reports import print_styles
    from croupier.styles_file import read_styles
    from croupier.text import counted

    with arena_of(context) as arena:
        if file is None:
            print_styles(arena.styles.all())
            return
        loaded = read_styles(file.expanduser())
        arena.host.load_styles(loaded)
    say(f"Loaded {counted(len(loaded), 'style')}.")
    print_styles(loaded)


@app.command()
def bots(context: typer.Context, as_csv: CsvOption = False) -> None:
    """List the bots, with their teams and balances."""
    from croupier.admin.reports import print_bots

    with arena_of(context) as arena:
        print_bots(arena, as_csv=as_csv)


@app.command()
def suspend(context: typer.Context, bot_id: BotId) -> None:
    """Refuse all of a bot's calls."""
    with arena_of(context) as arena:
        bot = arena.host.set_suspended(bot_id, True)
    say(f"{bot.id} is suspended. Its waiting offers are refunded, and it will lose its running games on time.")


@app.command()
def unsuspend(context: typer.Context, bot_id: BotId) -> None:
    """Let a suspended bot play again."""
    with arena_of(context) as arena:
        say(f"{arena.host.set_suspended(bot_id, False).id} is not suspended.")


# A negative amount looks like an option.
@app.command(context_settings={"ignore_unknown_options": True})
def grant(
    context: typer.Context,
    bot_id: BotId,
    amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="Like 5000, or -5000 to take it away.")],
) -> None:
    """Add to a bot's balance, or take from it."""
    if not re.fullmatch(r"[+-]?(\d{1,15}|\d{1,3}(,\d{3}){1,4})", amount.strip()):
        raise CroupierError(f"An amount is a whole number, like 5000 or -5000, not {amount!r}.")
    with arena_of(context) as arena:
        say(f"{bot_id} now has {arena.host.grant(bot_id, int(amount.replace(',', ''))):,}.")


@app.command()
def new_password(context: typer.Context, bot_id: BotId) -> None:
    """Replace a bot's lost or leaked password, and print its credentials file."""
    with arena_of(context) as arena:
        bot, password = arena.accounts.replace_password(bot_id)
    _print_credentials(bot.id, BotPassword=password)


@app.command()
def new_user_key(context: typer.Context, bot_id: BotId) -> None:
    """Replace the lost or leaked UserKey of a bot's owner, and the bot's password. Print its credentials file."""
    with arena_of(context) as arena:
        bot, password, key = arena.accounts.replace_user_key(bot_id)
    _print_credentials(bot.id, BotPassword=password, UserKey=key)


def _print_credentials(bot_id: str, **secrets: str) -> None:
    say(json.dumps({"BotId": bot_id, **secrets}))
    note(f"Its owner saves that line as bots/SERVER/{bot_id.lower()}.json in Croupier's config folder.")


@app.command()
def pause(context: typer.Context) -> None:
    """Start no new games. Running ones finish, and a tournament under way has its close put off."""
    with arena_of(context) as arena:
        arena.host.pause()
        say(f"New games are paused until `croupier admin resume`. Still running: {len(arena.listings.live()):,}.")


@app.command()
def resume(context: typer.Context) -> None:
    """Start new games again after a pause."""
    with arena_of(context) as arena:
        arena.host.resume()
    say("New games can start.")


@app.command()
def backup(
    context: typer.Context, file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that is not there yet.")]
) -> None:
    """Save the whole arena to one file. Play goes on meanwhile."""
    from croupier.backup.saving import back_up
    from croupier.text import counted

    count, hand_ins = back_up(context.obj, file.expanduser())
    also = f" and {counted(hand_ins, 'hand-in')}" if hand_ins else ""
    say(f"Saved {counted(count, 'item')}{also} from {context.obj.description} to {file}.")
    note("It holds the seeds of running games, so keep it from the players.")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, of a data folder or of a stack.")],
    replace: Annotated[bool, typer.Option("--replace", help="Erase the arena that is there.")] = False,
) -> None:
    """Make the arena what it was when a backup was made. Running games play on."""
    from croupier.admin.reports import print_status
    from croupier.backup.source import open_backup

    target = context.obj
    with open_backup(file.expanduser()) as saved:
        if target.is_folder:
            from croupier.backup.into_folder import restore_folder

            restore_folder(target, saved, replace=replace)
        else:
            from croupier.backup.into_table import restore_table

            restore_table(target, saved, replace=replace)
    say(f"Restored {file}.")
    with arena_of(context) as arena:
        print_status(arena, target.description)
