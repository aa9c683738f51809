"""What `--baseline` names in a contest: a house bot, a path, or a bot of the arena's that has handed in."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from croupier.admin.target import Target
from croupier.text import printable
from gamecore.arena.accounts.names import same_team_form
from gamecore.arena.tournaments.baselines import MAX_BASELINES, house_baseline
from gamecore.arena.tournaments.model import Team
from gamecore.errors import CroupierError
from gamecore.referee.house import HOUSE_BOTS

from .entries import as_name


class Baselines(NamedTuple):
    bots: list[Team]
    paths: dict[str, Path]  # By name.

    @property
    def names(self) -> list[str]:
        return [*(bot.name for bot in self.bots), *self.paths]


def find_baselines(typed: Sequence[str], target: Target) -> Baselines:
    """It changes nothing, and makes no arena. Raises CroupierError."""
    bots: dict[Team, None] = {}
    paths: dict[Path, Path] = {}
    for each in typed:
        if house := house_baseline(each):
            bots[house] = None
        elif each.strip() and os.path.exists(path := Path(os.path.expanduser(each))):  # noqa: PTH110, PTH111 (Path's raise)
            paths[path.resolve()] = path
        else:
            bots[_registered(each, target)] = None
    named = [(as_name(path.stem if path.is_file() else whole.name), path) for whole, path in paths.items()]
    _require_own_names([*(bot.name for bot in bots), *(name for name, _ in named)])
    if len(bots) + len(named) > MAX_BASELINES:
        raise CroupierError(f"A contest has at most {MAX_BASELINES} baselines, not {len(bots) + len(named)}.")
    return Baselines(list(bots), dict(named))


def require_apart(baselines: Baselines, teams: Collection[str]) -> None:
    _require_own_names([*baselines.names, *teams])


def _registered(bot_id: str, target: Target) -> Team:
    if target.has_data():
        with target.open() as arena:
            if arena.accounts.find(bot_id.strip()):
                return arena.baselines.named([bot_id])[0]
    raise CroupierError(
        printable(f"There is no file, folder or bot called {bot_id[:200]!r}. ")
        + f"A baseline is {', '.join(HOUSE_BOTS)}, or a bot of your own."
    )


def _require_own_names(names: Sequence[str]) -> None:
    forms = list(map(same_team_form, names))
    for name, form in zip(names, forms, strict=True):
        if forms.count(form) > 1:
            raise CroupierError(printable(f"The baseline {name!r} shares its name with another entry. Rename one."))
