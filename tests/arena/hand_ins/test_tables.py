"""Round robins of hand-ins at tables of three to six."""

import pytest

from gamecore.arena.refusals import BadTournament
from gamecore.arena.tournaments.director import HandIns
from gamecore.arena.tournaments.model import NO_CLOSE

HOLDEM, DICE = 24, 54


@pytest.fixture
def local(sqlite_world):
    return sqlite_world


@pytest.mark.parametrize(
    ("terms", "kind"),
    [
        ({}, "An online tournament"),
        ({"format_name": "knockout"}, "A knock-out"),
        ({"format_name": "knockout", "hand_ins": HandIns()}, "A knock-out"),
    ],
)
def test_a_format_that_takes_two_seats_refuses_more(local, terms, kind):
    with pytest.raises(BadTournament, match=f"{kind} takes 2 seats, and style 54 has 4"):
        local.arena.director.create("Cup", local.arena.styles.get(DICE), NO_CLOSE, teams=list("ABCD"), **terms)
