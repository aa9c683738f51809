"""A contest from its folder to its standings. All that it has done is in the arena, so it can go on from anywhere."""

import hashlib
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from croupier.admin.identical import identical_teams
from croupier.admin.output import note
from croupier.admin.reports import draw_in_words
from croupier.hand_ins.wording import output_lines
from croupier.progress import Progress
from croupier.text import counted, printable
from gamecore.arena.accounts.bots import Bot
from gamecore.arena.arena import Arena
from gamecore.arena.hand_ins.jobs import ContestGame
from gamecore.arena.hand_ins.versions import Check, Version, size_if_acceptable
from gamecore.arena.refusals import BadHandIn, UnknownTournament
from gamecore.arena.tournaments.chips import walkover_chips
from gamecore.arena.tournaments.director import GAMES_PER_PAIRING, MAX_GAMES, HandIns
from gamecore.arena.tournaments.formats import format_of, round_robin, tables
from gamecore.arena.tournaments.model import NO_CLOSE, FrozenVersion, RankBy, Team, Tournament
from gamecore.arena.tournaments.model import Progress as TeamProgress
from gamecore.errors import CroupierError
from gamecore.kit.style import Style

from .baselines import Baselines
from .enrolling import as_id, bot_of, version_of
from .entries import Entry, Found, as_name, pack_entry
from .shift import Shift

_HASH_LENGTH = 8
_OUTPUT_LINES = 6
_COUNT_EVERY_S = 1


class Plan(NamedTuple):
    title: str
    style: Style
    games_per_pairing: int | None  # None for the default.
    is_sandboxed: bool
    baselines: Baselines
    rank_by: RankBy


def run_contest(arena: Arena, data: Path, plan: Plan, found: Found, scratch: Path) -> str:
    """Returns the id of its tournament, which has ended."""
    field = len(found.paths), len(plan.baselines.names)
    if plan.style.seats > 2:
        games = tables.games_among(*field, plan.games_per_pairing, plan.style.seats)
    else:
        plan = plan._replace(games_per_pairing=(each := plan.games_per_pairing or GAMES_PER_PAIRING))
        games = round_robin.games_among(*field, each)
    if games > MAX_GAMES:
        raise CroupierError(f"That makes {games:,} games, and a contest has at most {MAX_GAMES:,}.")
    if plan.rank_by == "chips":
        walkover_chips(plan.style)  # Refuses a game that has none, before any entry is kept.
    own_bots = [_frozen(arena, plan, bot) for bot in plan.baselines.bots]
    with closing(Shift(data, is_sandboxed=plan.is_sandboxed)) as shift:
        entries = [
            _packed(arena, team, path, plan.style.game, scratch / f"{number}.zip")
            for number, (team, path) in enumerate(found.paths.items())
        ]
        own_entries = [
            _packed(arena, name, path, plan.style.game, scratch / f"baseline-{number}.zip")
            for number, (name, path) in enumerate(plan.baselines.paths.items())
        ]
        tournament_id = _id_of(arena, plan, entries, [*own_bots, *((each.team, each.sha256) for each in own_entries)])
        tournament = _find(arena, tournament_id)
        baselines = [] if tournament else own_bots + _checked_baselines(arena, shift, plan.style, own_entries)
        bots = [bot_of(arena, entry.team) for entry in entries]
        if tournament:
            line_up = [team for team in tournament.teams if not team.baseline]
        else:
            _check(arena, shift, plan.style, entries, bots)
            line_up = [_entered(arena, plan.style.game, *each) for each in zip(entries, bots, strict=True)]
        for team, entry, bot in zip(line_up, entries, bots, strict=True):
            if not team.version:
                _report_broken(arena, plan.style.game, entry, bot)
        if not tournament:
            if sum(team.version is not None for team in line_up) < 2:
                raise CroupierError(f"Fewer than two entries can play {plan.style.game}. Check them, and --game.")
            tournament = _create(arena, tournament_id, plan, line_up + baselines)
        elif tournament.closes_at != NO_CLOSE:  # The entries are back as they were before a change.
            arena.director.set_close(tournament_id, NO_CLOSE)
        for group in identical_teams(arena, tournament):
            note(f"These entries are identical: {', '.join(team.name for team in group)}.")
        _close_earlier(arena, tournament)
        _play(arena, shift, tournament)
    return tournament_id


def _packed(arena: Arena, team: str, path: Path, game: str, into: Path) -> Entry:
    entry = pack_entry(team, path, game, policy := arena.versions.policy, into)
    if entry.archive:
        try:
            with entry.archive.open("rb") as archive:
                size_if_acceptable(archive, policy)
        except BadHandIn as error:
            return Entry(team, trouble=f"{error} `croupier admin hand-ins` changes the limits.")
    return entry


def _frozen(arena: Arena, plan: Plan, baseline: Team) -> Team:
    """With its bot's last good version."""
    if not baseline.user_id:
        return baseline
    for version in arena.versions.latest_first(baseline.user_id):
        if (version.bot_id, version.game, version.status) == (baseline.bot_id, plan.style.game, "good"):
            return replace(baseline, version=FrozenVersion(version.number, version.sha256))
    raise CroupierError(f"{baseline.name} has no good version for {plan.style.game}. Give the baseline's path.")


def _checked_baselines(arena: Arena, shift: Shift, style: Style, entries: Sequence[Entry]) -> list[Team]:
    """A broken one stops the contest, as grades would rest on it."""
    if broken := next((entry for entry in entries if entry.trouble), None):
        raise CroupierError(f"The baseline {broken.team} is broken. {_reason(broken, None)}")
    if not entries:
        return []
    # Under a name of its own, so that it never becomes a version of some team's.
    bots = [bot_of(arena, as_name(entry.team, " (baseline)")) for entry in entries]
    _check(arena, shift, style, entries, bots)
    baselines = []
    for entry, bot in zip(entries, bots, strict=True):
        if not (team := _entered(arena, style.game, entry, bot)).version:
            reason = _reason(entry, version_of(arena, bot, style.game, entry.sha256))
            raise CroupierError(f"The baseline {entry.team} is broken. {reason}")
        baselines.append(replace(team, baseline=True))
    return baselines


def _id_of(arena: Arena, plan: Plan, entries: Sequence[Entry], baselines: Sequence[object]) -> str:
    """The same contest has the same id, and any change that could change a result makes another."""
    terms = plan.style, plan.games_per_pairing, plan.is_sandboxed, arena.versions.policy.limits, plan.rank_by
    facts = repr((terms, [(entry.team, entry.sha256) for entry in entries], sorted(map(repr, baselines))))
    return f"{as_id(plan.title, 'contest')}-{hashlib.sha256(facts.encode()).hexdigest()[:_HASH_LENGTH]}"


def _find(arena: Arena, tournament_id: str) -> Tournament | None:
    try:
        return arena.tournaments.get(tournament_id)
    except UnknownTournament:
        return None


def _check(arena: Arena, shift: Shift, style: Style, entries: Sequence[Entry], bots: Sequence[Bot]) -> None:
    checks = set()
    for entry, bot in zip(entries, bots, strict=True):
        if entry.archive:
            version = version_of(arena, bot, style.game, entry.sha256)
            if version is None or version.status == "failed":  # The limits or the machine may have been mended.
                with entry.archive.open("rb") as archive:
                    version = arena.versions.add(bot, style.game, archive, style=style)
            if version.status == "checking":
                checks.add(Check(bot.user_id, version.number))
    with Progress(len(checks), "entries checked") as progress:

        def is_done() -> bool:
            left = checks.intersection(arena.jobs.checks())
            progress.show(len(checks) - len(left))
            return not left

        shift.work_until(is_done, checks.__contains__)


def _entered(arena: Arena, game: str, entry: Entry, bot: Bot) -> Team:
    """No earlier version stands in for a broken entry."""
    version = version_of(arena, bot, game, entry.sha256)
    if version and version.status == "good":
        return Team(entry.team, bot.id, bot.user_id, version=FrozenVersion(version.number, version.sha256))
    return Team(entry.team, user_id=bot.user_id)


def _reason(entry: Entry, version: Version | None) -> str:
    return printable(" ".join((entry.trouble or (version and version.reason) or "").split()))


def _report_broken(arena: Arena, game: str, entry: Entry, bot: Bot) -> None:
    version = version_of(arena, bot, game, entry.sha256)
    note(f"{entry.team} is broken, and loses its games. {_reason(entry, version)}")
    if version:
        for line in list(output_lines(arena.versions.output_of_check(bot.user_id, version.number)))[-_OUTPUT_LINES:]:
            note(f"    {line[:200].expandtabs()}")


def _create(arena: Arena, tournament_id: str, plan: Plan, line_up: Sequence[Team]) -> Tournament:
    return arena.director.create(
        tournament_id,
        plan.style,
        NO_CLOSE,
        name=plan.title,
        teams=[team.name for team in line_up if not team.baseline],
        games_per_pairing=plan.games_per_pairing,
        hand_ins=HandIns(line_up=line_up),
        rank_by=plan.rank_by,
    )


def _close_earlier(arena: Arena, tournament: Tournament) -> None:
    """Or a server would go on to play it."""

    def origin(each: Tournament) -> object:
        return each.id[:-_HASH_LENGTH], each.name, each.style.id

    for earlier in map(arena.tournaments.get, arena.contests.unended()):
        shares_teams = {team.name for team in earlier.teams if not team.baseline} & {
            team.name for team in tournament.teams
        }
        if earlier.id != tournament.id and origin(earlier) == origin(tournament) and shares_teams:
            arena.director.set_close(earlier.id, arena.clock.now())
            before, now = ({(team.name, team.version) for team in each.teams} for each in (earlier, tournament))
            changed = ", ".join(sorted({name for name, _ in before ^ now})) or "its terms"
            note(f"The unfinished contest {earlier.id} is closed, and this one starts afresh. What changed: {changed}.")


def _play(arena: Arena, shift: Shift, tournament: Tournament) -> None:
    def games_left(teams: Sequence[TeamProgress]) -> int:
        return len(format_of(tournament).games_due(tournament, teams))

    games, count_at = games_left([TeamProgress(team) for team in range(len(tournament.teams))]), 0.0

    def played() -> int:
        return games - games_left(arena.tournaments.every_progress(tournament))

    def has_ended() -> bool:
        return arena.tournaments.get(tournament.id).has_closed(arena.clock.now())

    def is_done() -> bool:
        nonlocal count_at
        is_over = has_ended()
        if is_over or time.monotonic() >= count_at:
            count_at = time.monotonic() + _COUNT_EVERY_S
            progress.show(played())
        if is_over:
            return True
        if arena.capacity.paused:
            raise CroupierError("The arena is paused. After `croupier admin resume`, the same command goes on.")
        return False

    if has_ended():
        note("Nothing has changed since this contest was played.")
        return
    if tournament.has_tables:
        note(draw_in_words(tournament))
    done = played()
    note(f"Playing {counted(games, 'game')} of {tournament.style.game}{f', from game {done + 1:,}' if done else ''}.")
    with Progress(games, "games", done) as progress:
        shift.work_until(is_done, lambda job: isinstance(job, ContestGame) and job.tournament_id == tournament.id)
