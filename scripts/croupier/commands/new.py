"""`croupier new`: write a starter bot."""

from pathlib import Path
from typing import Annotated

import typer

from croupier.invocation import own_command
from gamecore.catalog import GAMES, game_named
from gamecore.errors import CroupierError
from gamecore.kit.spec import GameSpec

app = typer.Typer()

_PYTHON, _JAVASCRIPT = ("python", "py"), ("js", "javascript", "node")
# A game's starter.js defines `move`, and this goes after it.
_JAVASCRIPT_LOOP = """
// Each line of input is a view, and each line of output a move. Print anything else with console.error.
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const view = JSON.parse(line);
    if (view.IsMover) console.log(JSON.stringify(move(view)));
  });
"""


@app.command()
def new(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(GAMES)}.")],
    language: Annotated[str, typer.Option(metavar="NAME", help="python, or js for JavaScript.")] = "python",
) -> None:
    """Write a short, working bot here: the file GAME_bot.py, or for JavaScript the folder GAME_bot."""
    spec, wanted = game_named(game), language.strip().lower()
    if wanted not in _PYTHON + _JAVASCRIPT:
        raise CroupierError(f"There is no starter in {language!r}. Choose python or js.")
    path = Path(f"{spec.name}_bot{'.py' if wanted in _PYTHON else ''}")
    try:
        (_write_python if wanted in _PYTHON else _write_javascript)(spec, path)
    except FileExistsError:
        raise CroupierError(f"{path} is already here. Rename it, or run this in another folder.") from None
    except OSError as error:
        raise CroupierError(f"Can't write {path}: {error.strerror}. Run this in another folder.") from None
    written = path if wanted in _PYTHON else path / "bot.js"
    typer.echo(f"Wrote {written}. Try it: {own_command()} match {path} housebot-practise")


def _write_python(spec: GameSpec, path: Path) -> None:
    starter = spec.file("starter.py").read_bytes()
    with path.open("xb") as file:
        file.write(starter)


def _write_javascript(spec: GameSpec, folder: Path) -> None:
    if not spec.file("starter.js").exists():
        raise CroupierError(f"{spec.title} has no JavaScript starter. Leave out --language for its Python one.")
    folder.mkdir()
    for name, text in javascript_starter(spec).items():
        (folder / name).write_text(text, encoding="utf-8")


def javascript_starter(spec: GameSpec) -> dict[str, str]:
    """Its files, by name."""
    return {
        "bot.js": spec.file("starter.js").read_text(encoding="utf-8") + _JAVASCRIPT_LOOP,
        "croupier.toml": f'game = "{spec.name}"\ncommand = "node bot.js"\n',
        "package.json": '{ "type": "commonjs" }\n',  # Or Node would go by that of a project around it.
    }
