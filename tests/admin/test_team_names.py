import pytest

from gamecore.arena.accounts.invites import TeamClaim
from gamecore.arena.accounts.names import name_digest
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import create
from gamecore.errors import CroupierError
from tests.support.admin import typed

STRAIGHT, CURLY = "King's Gambit", "King\u2019s Gambit"


@pytest.mark.parametrize(
    ("invited", "entered"), [(STRAIGHT, CURLY), (CURLY, STRAIGHT), ("A-Z...", "\uff21\u2013Z\u2026")]
)
def test_a_team_is_the_same_however_a_keyboard_spelled_it(hosted, invited, entered):
    arena = hosted.arena
    bot = hosted.register("kings", InviteCode=arena.invites.make(team=invited))
    typed("tournament create cup --game four_in_a_row --open-places 2 --close 1h")
    assert "It has signed up as kings" in typed(f'tournament add-team cup "{entered}"')
    with pytest.raises(CroupierError, match="twice"):
        typed(f'tournament add-team cup "{invited}"')
    bot.offer(None, TournamentId="cup")
    assert [(team.name, team.bot_id) for team in arena.tournaments.get("cup").teams] == [(entered, "kings")]
    assert f"{entered} is disqualified" in typed(f'tournament disqualify cup "{invited}"')


def test_a_name_that_format_1_claimed_stays_its_owners(hosted):
    hosted.arena.invites._context.db.commit([create(keys.team(name_digest(CURLY)), TeamClaim("kings"))])
    assert [hosted.arena.invites.first_bot_of(name) for name in (CURLY, STRAIGHT)] == ["kings", "kings"]
