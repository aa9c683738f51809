"""Baselines: house bots and the host's own, which every team plays and which have no rank."""

from collections.abc import Sequence

from gamecore.arena.accounts.bots import Accounts
from gamecore.arena.accounts.invites import Invites
from gamecore.arena.accounts.names import same_team_form
from gamecore.arena.refusals import BadTournament
from gamecore.referee.house import HOUSE_BOTS

from .model import KNOCKOUT, Team, Tournament

MAX_BASELINES = 10


class Baselines:
    def __init__(self, accounts: Accounts, invites: Invites) -> None:
        self._accounts = accounts
        self._invites = invites

    def named(self, bot_ids: Sequence[str]) -> tuple[Team, ...]:
        """Each once, however often it is named."""
        return tuple(dict.fromkeys(self._named(bot_id.strip()) for bot_id in bot_ids))

    def _named(self, bot_id: str) -> Team:
        if house := house_baseline(bot_id):
            return house
        bot = self._accounts.find(bot_id)
        if bot is None:
            raise BadTournament(
                f"There is no bot called {bot_id[:60]!r}. "
                f"A baseline is {', '.join(HOUSE_BOTS)} or a bot that you have registered."
            )
        if bot.suspended or not bot.active:
            raise BadTournament(f"{bot.id} is {'suspended' if bot.suspended else 'retired'}, so it is no baseline.")
        return Team(bot.id, bot.id, bot.user_id, baseline=True)

    def check(self, tournament: Tournament) -> None:
        baselines = [tournament.teams[number] for number in tournament.baselines]
        if not baselines:
            return
        if tournament.format == KNOCKOUT:
            raise BadTournament("A knock-out has no baselines. Enter them in the round robin that seeds it.")
        if len(baselines) > MAX_BASELINES:
            raise BadTournament(f"A tournament has at most {MAX_BASELINES} baselines, not {len(baselines)}.")
        for team in (tournament.teams[number] for number in tournament.ranked):
            first_bot = None if team.user_id else self._invites.first_bot_of(team.name)
            user_id = self._accounts.get(first_bot).user_id if first_bot else team.user_id
            for baseline in baselines:
                if same_team_form(baseline.name) == same_team_form(team.name):
                    raise BadTournament(f"A team and a baseline can't both be called {team.name!r}.")
                if user_id and baseline.user_id == user_id:
                    raise BadTournament(f"{baseline.name} is a bot of the team {team.name!r}, so it is no baseline.")


def house_baseline(name: str) -> Team | None:
    name = name.strip().lower()
    return Team(name, name, baseline=True) if name in HOUSE_BOTS else None
