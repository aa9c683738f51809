"""A tournament as it is stored: one item for its terms and teams, and one for each team's progress."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from gamecore.arena.play.effort import Effort
from gamecore.kit.style import Style
from gamecore.referee.house import HOUSE_BOTS
from gamecore.runner.limits import Limits

TOURNAMENT_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,39}")
NO_CLOSE = 10**15
KNOCKOUT = "knockout"
STAND_IN = -1  # In place of a team's number, for a seat at a larger table that no team fills.
STAND_IN_BOT = HOUSE_BOTS[-1]  # The stronger, as a reckless one would make the game a lottery.

RankBy = Literal["points", "chips"]


class FrozenVersion(NamedTuple):
    number: int
    sha256: str


class Round(NamedTuple):
    """A tournament's place in a ladder."""

    ladder_id: str  # The first round's id.
    every_ms: int
    number: int = 1


@dataclass(frozen=True)
class Contest:
    """What a tournament has besides, if the arena plays its teams' hand-ins."""

    master_seed_hash: str
    round: Round | None = None
    has_started: bool = False  # Its teams, their versions and the limits are then fixed.
    limits: Limits = field(default_factory=Limits)
    left_out: int = 0  # Users with a good version who found every place taken.
    ended_at: int | None = None
    master_seed: str | None = None  # Once it has ended. Until then it is an item apart, which no handler reads.
    tables: tuple[tuple[int, ...], ...] = ()  # With more than two seats, their draw: each table's teams, by seat.
    fits_length: bool = False  # The start sets `games_per_pairing` for those tables, by the number of teams.


@dataclass(frozen=True)
class Team:
    name: str
    bot_id: str | None = None  # Once it has turned up.
    user_id: str | None = field(default=None, repr=False)
    disqualified: bool = False
    version: FrozenVersion | None = None
    removed: bool = False  # It keeps its number, and has no games and no standing.
    baseline: bool = False  # Every team plays it, and those games count for nobody's rank.

    @property
    def is_house(self) -> bool:
        return self.bot_id in HOUSE_BOTS


class FixedClaim(NamedTuple):
    """A team's claim to unplayed games, whatever its time. The greater precedence takes the point."""

    precedence: int = 0
    points_if_level: float = 0.0
    rests_on: tuple[int, ...] = ()  # Games. If the team runs out of time in them all, the claim drops by one.


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    style: Style  # As it was when the tournament was made, without its stake.
    games_per_pairing: int
    time_bank_ms: int
    created_at: int
    closes_at: int
    teams: tuple[Team, ...]  # Only ever added to, so a team's index is its number for good.
    open_places: int = 0  # For the first users to turn up who are not on the roster.
    voided: tuple[int, ...] = ()
    opened_at: int = 0  # The latest time, as the host can open it again.
    fixed_claims: tuple[FixedClaim, ...] = ()  # By team. If there are any, they stand until it is opened again.
    format: str = "round_robin"  # Its name in `formats`.
    third_place: bool = False  # In a knock-out, the losers of the semi-finals play for it.
    starts_at: int = 0
    contest: Contest | None = None
    close_set_at: int = 0  # When the host last changed the close.
    put_off_until: int = 0  # The end of the latest downtime or pause that `closes_at` makes up for.
    paused_at: int | None = None  # The start of a pause that it has yet to make up for. Meanwhile it can't close.
    rank_by: RankBy = "points"
    walkover_chips: int = 0  # What an awarded win counts for, if it ranks by chips.

    @property
    def entered(self) -> list[int]:
        """The numbers of the teams that are in it, with its baselines."""
        return [number for number, team in enumerate(self.teams) if not team.removed]

    @property
    def ranked(self) -> list[int]:
        return [number for number in self.entered if not self.teams[number].baseline]

    @property
    def baselines(self) -> list[int]:
        return [number for number in self.entered if self.teams[number].baseline]

    @property
    def has_tables(self) -> bool:
        """Of more than two, in place of pairings."""
        return self.style.seats > 2

    @property
    def places(self) -> int:
        return len(self.ranked) + self.open_places

    def has_started(self, now: int) -> bool:
        return self.contest.has_started if self.contest else now >= self.starts_at

    def with_team(self, index: int, team: Team) -> Self:
        return replace(self, teams=(*self.teams[:index], team, *self.teams[index + 1 :]))

    @property
    def ends_at(self) -> int:
        """Its close, or when the arena played its last game if that was sooner."""
        return min(self.closes_at, (self.contest and self.contest.ended_at) or NO_CLOSE)

    def has_closed(self, now: int) -> bool:
        if self.paused_at is not None:
            return False
        return now >= self.closes_at or bool(self.contest and self.contest.ended_at is not None)

    def as_of(self, now: int) -> Self:
        """With its close put off by the pause so far, if there is one."""
        if self.paused_at is None or now <= self.paused_at:
            return self
        return replace(self.put_off(self.paused_at, now), paused_at=now)

    def put_off(self, since: int, until: int) -> Self:
        return replace(self, closes_at=self.closes_at + until - since, put_off_until=until)

    def is_out(self, team: int) -> bool:
        """It plays no more, and loses all the games that it has."""
        own = self.teams[team]
        has_nothing_to_play = bool(self.contest and self.contest.has_started) and not (own.version or own.is_house)
        return own.disqualified or own.removed or has_nothing_to_play


class Entry(NamedTuple):
    tournament_id: str
    team: int


class Fixture(NamedTuple):
    """One of a pairing's games that has started, from one team's side."""

    opponent: int  # At a larger table, whoever has the next seat.
    number: int
    game_id: int
    points: float | None = None  # From 0 to 1, once it is settled.
    effort: Effort = "played"  # Likewise once it is settled.
    timed_out: bool = False
    chips: int | None = None  # Only if the tournament ranks by them.
    seating: tuple[int, ...] = ()  # Only at a larger table: its teams, by seat.


@dataclass(frozen=True)
class Progress:
    """A team's games so far, and how long it has been available. Online, a house bot has none."""

    team: int
    fixtures: tuple[Fixture, ...] = ()
    last_seen: int = 0  # When its waiting was last noted, or its last game ended.
    spans: tuple[tuple[int, int], ...] = ()  # From when to when it was available: the latest few, in order and apart.
    earlier_ms: int = 0  # The length of the spans before those.
    slow_ms: int = 0  # How much of all that came from games in which all seats were slow.

    @property
    def available_ms(self) -> int:
        return self.earlier_ms + sum(end - start for start, end in self.spans)
