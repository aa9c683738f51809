"""Which of a tournament's teams each of a roster's is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

from croupier.text import printable
from gamecore.arena.accounts.names import same_team_form
from gamecore.errors import CroupierError

from .roster import Roster

_MOST_NAMED = 5


def match_teams(roster: Roster, entered: Sequence[str], is_known: Callable[[str], bool]) -> dict[str, str]:
    """The name in `entered` of each of the roster's teams that is there. Raises CroupierError.

    A team that is not there must be known, or a slip in one student's row would leave that student with no grade.
    """
    if twice := [name for name, times in Counter(entered).items() if times > 1]:
        raise CroupierError(printable(f"Two teams of the tournament are called {twice[0]!r}, so no roster fits it."))
    matched = _one_to_one(roster.teams, entered, same_team_form)
    others = [team for team in roster.teams if team not in matched]
    matched |= _one_to_one(others, [name for name in entered if name not in matched.values()], _as_file_name)
    unlisted = [name for name in entered if name not in matched.values()]
    if unknown := [team for team in others if team not in matched and not is_known(team)]:
        line = next(member.line for member in roster.members if member.team == unknown[0])
        more = f", the first of {len(unknown)} teams" if len(unknown) > 1 else ""
        lacking = f" The roster lacks {named(unlisted)}." if unlisted else ""
        raise CroupierError(
            f"Line {line} of the roster has {printable(repr(unknown[0]))}{more}, which did not enter.{lacking} "
            "Correct the name, or empty the cell for a student who has no team."
        )
    if unlisted:
        raise CroupierError(f"The roster lacks {named(unlisted)}. Give every team that entered a row.")
    return matched


def _one_to_one(listed: Sequence[str], entered: Sequence[str], form: Callable[[str], str]) -> dict[str, str]:
    listed_forms, entered_forms = Counter(map(form, listed)), Counter(map(form, entered))
    sole = {form(name): name for name in entered if listed_forms[form(name)] == entered_forms[form(name)] == 1}
    return {team: sole[form(team)] for team in listed if form(team) in sole}


def _as_file_name(name: str) -> str:
    """King's Gambit may have handed in kings_gambit.py, and Éclairs, eclairs.zip."""
    return re.sub("[\\s_.'\u0300-\u036f-]", "", unicodedata.normalize("NFD", same_team_form(name))) or name


def named(teams: Sequence[str]) -> str:
    names = ", ".join(map(repr, teams[:_MOST_NAMED])) + (
        f" and {len(teams) - _MOST_NAMED} more" if len(teams) > _MOST_NAMED else ""
    )
    return printable(names)
