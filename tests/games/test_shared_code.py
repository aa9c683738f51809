"""No shared code names a game. Comments and docstrings may, and import-linter holds the imports."""

import ast
import re

import pytest

from gamecore.catalog import GAMES
from tests.support.outside import CHECKOUT

SHIPPED = [
    file
    for folder in ("layers/gamecore/gamecore", "functions", "scripts/croupier")
    for file in sorted((CHECKOUT / folder).rglob("*"))
    if file.suffix in (".py", ".js", ".css", ".html")
]
# They describe the guests' protocols, or hold a setting of one.
ABOUT_GUESTS = {
    "layers/gamecore/gamecore/protocols/openapi/routes.py": {"four_in_a_row", "liars_dice"},
    "layers/gamecore/gamecore/protocols/openapi/schemas.py": {"four_in_a_row", "liars_dice"},
    "scripts/croupier/commands/serve.py": {"liars_dice"},
}
LIBRARIES = {"scripts/croupier/poker.py": {"holdem"}}  # The public name of a module in the game's package.


def code_of(file):
    text = file.read_text(encoding="utf-8")
    if file.suffix != ".py":
        return text
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
    return ast.unparse(tree)


def games_in(code):
    letters = re.sub(r"[\W_]", "", code.lower())
    return {name for name in GAMES if name.replace("_", "") in letters}


@pytest.mark.parametrize("code", ["if game == 'holdem'", "HoldemView", "Texas Hold'em", ".hold-em {}"])
def test_any_spelling_is_seen(code):
    assert games_in(code) == {"holdem"}


def test_only_a_games_package_and_its_guest_protocol_name_it():
    named = {file.relative_to(CHECKOUT): games_in(code_of(file)) for file in SHIPPED}
    outside = {str(path): others for path, games in named.items() if (others := games - set(path.parts))}
    assert outside == ABOUT_GUESTS | LIBRARIES
