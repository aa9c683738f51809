"""`croupier submit`, `submissions` and `logs`: hand in a bot, and read what became of it."""

from typing import TYPE_CHECKING, Annotated

import typer

from croupier.admin.output import note, print_rows, say
from croupier.server_url import DEFAULT_SERVER, ServerOption

if TYPE_CHECKING:
    from croupier.client.api import Api
    from gamecore.runner.programs import Program

app = typer.Typer()

AsOption = Annotated[str | None, typer.Option("--as", metavar="NAME", help="Which of your registered bots.")]


@app.command()
def submit(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A Python file, a folder or a zip.")],
    server: ServerOption = DEFAULT_SERVER,
    name: AsOption = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="Without it, a Python bot is loaded here to learn its game.")
    ] = None,
    invite: Annotated[str | None, typer.Option(metavar="CODE", help="If you signed up without one.")] = None,
) -> None:
    """Hand in a bot for the arena to run, and wait for its check. Exits with 1 if that fails."""
    from tempfile import TemporaryFile

    from croupier.hand_ins.packing import pack
    from croupier.hand_ins.sending import every_submission, hand_in, wait_for_check
    from croupier.hand_ins.wording import HASH_SHOWN, output_lines, packing_lines

    api = _api(server, name)
    with TemporaryFile() as archive:
        packed = pack(path, archive)
        for line in packing_lines(packed, archive.tell()):
            say(line)
        game = _game_of(packed.program, game)
        sent = hand_in(api, game, archive, invite and invite.strip())
    version = sent["Version"]
    say(f"Handed in version {version} of {api.bot_id}, for {game} (SHA-256 {sent['Sha256'][:HASH_SHOWN]}).")
    note("Checking it in two games against housebot-practise...")
    try:
        checked, output = wait_for_check(api, version)
    except KeyboardInterrupt:
        note("The check goes on. `croupier submissions` shows how it ends.")
        raise typer.Exit(130) from None
    if checked["Status"] == "GOOD":
        say(f"Version {version} passed its check, and {'is now' if checked['InUse'] else 'a later one is'} in use.")
        return
    for line in *output_lines(f"Version {version} failed its check. {checked['Reason']}"), *output_lines(output):
        typer.echo(line, err=True)
    in_use = [each["Version"] for each in every_submission(api) if each["InUse"] and each["Game"] == game]
    note(f"Version {in_use[0]} stays in use." if in_use else f"You have no good version for {game} yet.")
    raise typer.Exit(1)


@app.command()
def submissions(server: ServerOption = DEFAULT_SERVER, name: AsOption = None) -> None:
    """List your team's versions, latest first."""
    from croupier.hand_ins.sending import every_submission
    from croupier.hand_ins.wording import HASH_SHOWN, size_in_words

    rows = [
        (
            *(each["Version"], each["BotId"], each["Game"], each["SubmittedAt"][:16].replace("T", " ")),
            *(each["Sha256"][:HASH_SHOWN], size_in_words(each["Size"])),
            "in use" if each["InUse"] else each["Status"].lower(),
            each["Reason"] and each["Reason"].splitlines()[0],
        )
        for each in every_submission(_api(server, name))
    ]
    if rows:
        print_rows(("Version", "Bot", "Game", "Handed in (UTC)", "SHA-256", "Size", "Status", "Reason"), rows)
    else:
        say("You have handed in nothing yet. `croupier submit PATH` does that.")


@app.command()
def logs(
    game: Annotated[str, typer.Argument(metavar="GAME", help="Its id, or its address on the web page.")],
    server: ServerOption = DEFAULT_SERVER,
    name: AsOption = None,
) -> None:
    """Print what your hand-in printed in a game, and any fault that cost it the game."""
    from croupier.hand_ins.wording import HASH_SHOWN, output_lines
    from croupier.records.sources import game_on_server
    from gamecore.errors import CroupierError

    if not (found := game_on_server(game, server)):
        raise CroupierError(f"{game!r} is not a game's id or address. The tournament's page lists its games.")
    log = _api(found.server, name).succeed("GetGameLog", {"GameId": found.game_id})
    silence = "" if log["Output"] else " It printed nothing."
    note(f"Your bot had seat {log['Seat']}, and SHA-256 {log['Sha256'][:HASH_SHOWN]}.{silence}")
    for line in output_lines(log["Output"]):
        typer.echo(line)
    for line in output_lines(log["Fault"] or ""):
        typer.echo(line, err=True)


def _api(server: str, name: str | None) -> "Api":
    from croupier.client.api import Api
    from croupier.client.credentials import Keyring
    from croupier.client.transport import HttpTransport
    from gamecore.clock import SystemClock

    api = Api(server, Keyring(server).choose(name), HttpTransport(server), SystemClock())
    api.caller.notify = note
    return api


def _game_of(program: "Program", typed: str | None) -> str:
    from contextlib import closing

    from croupier.client.bots import Bots
    from gamecore.catalog import game_named
    from gamecore.errors import CroupierError
    from gamecore.runner.programs import CommandProgram

    wanted = game_named(typed).name if typed else None
    if isinstance(program, CommandProgram) and program.game:
        if wanted not in (None, program.game):
            raise CroupierError(f"--game is for {wanted}, but {program.shown} is for {program.game}. Change one.")
        return program.game
    if wanted:
        return wanted
    with closing(Bots.of(program)) as bots:
        return bots.game
