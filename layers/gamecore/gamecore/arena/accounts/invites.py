"""Codes that let a new user sign up."""

from dataclasses import dataclass, replace

from gamecore.arena.context import Context
from gamecore.arena.refusals import BadInvite
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import Stored, create
from gamecore.store.base import Put

from .names import name_digest, same_team_form
from .secrets import digest, new_secret


@dataclass(frozen=True)
class Invite:
    uses_left: int
    team: str | None = None


@dataclass(frozen=True)
class TeamClaim:
    """A team's name belongs to one user in the whole arena, however many invites were made for it."""

    first_bot_id: str


class Invites:
    def __init__(self, context: Context) -> None:
        self._context = context

    def make(self, uses: int = 1, team: str | None = None) -> str:
        code = new_secret(self._context.entropy)
        self._context.db.commit([create(keys.invite(digest(code)), Invite(uses, team))])
        return code

    def first_bot_of(self, team: str) -> str | None:
        """None until the team has signed up."""
        plain = same_team_form(team)
        # Format 1 keyed a claim by the host's own spelling, and a key can't be migrated, being only a digest.
        for spelling in dict.fromkeys(map(name_digest, (team, plain, plain.replace("'", "\u2019")))):
            if claim := self._context.db.get(TeamClaim, keys.team(spelling)):
                return claim.value.first_bot_id
        return None

    def get(self, code: str) -> Stored[Invite]:
        invite = self._context.db.get(Invite, keys.invite(digest(code.strip().lower())))
        if invite is None:
            raise BadInvite("That invite code is not known here. Ask the host for one.")
        return invite

    def use(self, code: str, bot_id: str) -> tuple[Invite, list[Put]]:
        """The invite, and the writes that take one use of it."""
        invite = self.get(code)
        if invite.value.uses_left < 1:
            raise BadInvite("That invite code is used up. To add a bot to its user, send the UserKey instead.")
        writes = [invite.put(replace(invite.value, uses_left=invite.value.uses_left - 1))]
        if team := invite.value.team:
            if self.first_bot_of(team):
                raise BadInvite("That invite's team has signed up with another. Ask your teammates for the UserKey.")
            writes.append(create(keys.team(name_digest(same_team_form(team))), TeamClaim(bot_id)))
        return invite.value, writes
