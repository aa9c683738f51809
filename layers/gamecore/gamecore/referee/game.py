"""A game as the arena keeps it: the rules' state, the seats' clocks, and what each seat has seen. No storage here."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from operator import attrgetter
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import PlainSerializer

from gamecore.clock import Clock
from gamecore.kit.chance import seed_hash
from gamecore.kit.copying import changed
from gamecore.kit.state import AnyState, Move, ranks_if_all_left

from .house import HouseMove, house_move
from .stored_state import StoredState, UninstalledState
from .updates import Ending, Reason, SeatUpdate

# A move that arrives this long after its published deadline still counts.
GRACE_MS = 250
# In one write. At a larger table the house can have the rest of a game to itself.
MOST_HOUSE_MOVES = 32

Kind = Literal["bot", "guest", "house"]


class Played(NamedTuple):
    seat: int
    move: Move
    ms: int


def _as_plain_tuples(moves: Sequence[Played]) -> Any:
    """Pydantic writes these ten times as fast as named ones."""
    return [(seat, move[:], ms) for seat, move, ms in moves]


class Forfeit(NamedTuple):
    after_moves: int
    seats: tuple[int, ...]
    reason: Reason


@dataclass(frozen=True)
class Seat:
    name: str
    kind: Kind = "bot"
    # When the seat's view last changed, which is when a mover's clock started. It never shows another seat's timing.
    since: int = 0
    extra_ms: int = 0  # On top of the move time, for the next move only.
    bank_ms: int = 0  # On top of the move time, until it is used up.
    moves: int = 0
    last_move: int = 0  # The fingerprint of the move as it was sent.
    changes: int = 0  # How often the view has changed...
    seen: int = -1  # ...and that count when the seat last got it.
    interludes_due: int = 0  # The seat has yet to see this many of the game's latest interludes.
    saw_end: bool = False
    gone: bool = False
    acknowledged: int = 0
    has_secret: bool = False  # Of a guest who was named in advance.
    version: str | None = None  # Of a hand-in: its zip's SHA-256.
    interrupted: bool = False  # Another's leaving ended the turn that it was thinking about, and it has yet to hear.
    skipped: int = 0  # The move numbers of such turns.

    @property
    def move_number(self) -> int:
        """Of its next move."""
        return self.moves + self.skipped + 1


Arranged = Literal["named_opponent", "one_user"]


@dataclass(frozen=True, slots=True)
class Terms:
    """Fixed when the game starts, whatever becomes of its style."""

    move_time_ms: int
    style_id: int | None = None
    stake: int = 0
    prize: int = 0
    rated: bool = False
    tournament_id: str | None = None
    unrated_because: Arranged | None = None


@dataclass(frozen=True)
class Game:
    id: int
    terms: Terms
    started_at: int
    seats: tuple[Seat, ...]
    state: StoredState
    interludes: tuple[StoredState, ...] = ()
    archived_moves: int = 0
    recent_moves: Annotated[tuple[Played, ...], PlainSerializer(_as_plain_tuples)] = ()
    forfeits: tuple[Forfeit, ...] = ()
    ending: Ending | None = None
    settled: bool = False
    interludes_passed: int = 0  # Since the start.
    stranded: bool = False  # Its package was found missing while it ran, so its movers are owed whole clocks.

    @classmethod
    def start(cls, game_id: int, terms: Terms, seats: Sequence[Seat], state: AnyState, now: int) -> Self:
        game = cls(game_id, terms, now, tuple(changed(seat, since=now) for seat in seats), state)
        return game._advanced(state, now, ())

    @property
    def has_guests(self) -> bool:
        return any(seat.kind == "guest" for seat in self.seats)

    @property
    def is_installed(self) -> bool:
        return not any(isinstance(state, UninstalledState) for state in (self.state, *self.interludes))

    @property
    def move_count(self) -> int:
        return self.archived_moves + len(self.recent_moves)

    @property
    def awaits_house(self) -> bool:
        return any(self.seats[index].kind == "house" for index in self.state.movers)

    def forfeit_of(self, index: int) -> Forfeit | None:
        return next((forfeit for forfeit in self.forfeits if index in forfeit.seats), None)

    def is_out(self, index: int) -> bool:
        return self.state.is_out(index) or self.forfeit_of(index) is not None

    def ending_for(self, index: int) -> Ending | None:
        """At a larger table, a bot that leaves is done at once, and a timeout is no other loser's reason."""
        ending, seat = self.ending, self.seats[index]
        if len(self.seats) == 2 or seat.kind != "bot":
            return ending
        if forfeit := self.forfeit_of(index):
            ranks = ending.ranks if ending else ranks_if_all_left(self.state, len(self.seats))
            return Ending(ranks, forfeit.reason, ending.at if ending else seat.since)
        if ending and ending.ranks[index] > 1 and ending.reason in ("timeout", "resigned"):
            return ending._replace(reason="finished")
        return ending

    def deadline(self, index: int) -> int:
        seat = self.seats[index]
        return seat.since + self.terms.move_time_ms + seat.extra_ms + seat.bank_ms

    @property
    def overdue_at(self) -> int:
        """The first instant at which a mover of this running game has run out of time."""
        return min(map(self.deadline, self.state.movers)) + GRACE_MS + 1

    @property
    def clocks_started_at(self) -> int:
        """The earliest that a mover of this running game began to think."""
        return min(self.seats[index].since for index in self.state.movers)

    def after_move(self, index: int, move: Move, arrived: int, now: int) -> Self:
        """Raises IllegalMove."""
        played = self.state.check(index, move)
        seat = self.seats[index]
        ms = max(0, arrived - seat.since)
        overrun = ms - self.terms.move_time_ms - seat.extra_ms
        own = {
            "moves": seat.moves + 1,
            "last_move": fingerprint(move),
            "extra_ms": 0,
            "bank_ms": max(0, seat.bank_ms - overrun) if overrun > 0 else seat.bank_ms,
        }
        moves = self.recent_moves + (Played(index, played, ms),)  # noqa: RUF005 (unpacking would copy them twice)
        return self._advanced(self.state.after(index, played), now, moves, actor=index, actor_changes=own)

    def after_house_moves(self, clock: Clock, decide: HouseMove = house_move) -> Self:
        """It may still be the house's turn afterwards."""
        game = self
        while game.awaits_house and game.move_count < self.move_count + self._most_house_moves:
            index = min(index for index in game.state.movers if game.seats[index].kind == "house")
            seat, before = game.seats[index], game
            move = decide(seat.name, game.state, index, seat.moves + 1)
            now = clock.now()
            game = game.after_move(index, move, now, now)
            if game._knocked_out_since(before):  # So that the bot is shown how.
                break
        # The house never thinks on its opponent's clock.
        return self if game is self else game.with_clocks_restarted(clock.now())

    @property
    def _most_house_moves(self) -> float:
        return MOST_HOUSE_MOVES if len(self.seats) > 2 else inf

    def _knocked_out_since(self, before: Self) -> bool:
        bots = (index for index, seat in enumerate(self.seats) if seat.kind == "bot")
        return any(self.state.is_out(index) and not before.state.is_out(index) for index in bots)

    def after_timeout(self, now: int) -> Self:
        deadline = min(map(self.deadline, self.state.movers))
        late = frozenset(index for index in self.state.movers if self.deadline(index) == deadline)
        game = self.after_forfeit(late, "timeout", now)
        return changed(game, ending=game.ending._replace(at=deadline)) if game.ending else game

    def after_forfeit(self, seats: frozenset[int], reason: Reason, now: int) -> Self:
        forfeit = Forfeit(self.move_count, tuple(sorted(seats)), reason)
        before, after = self.state, self.state.without(seats)
        game = changed(self, forfeits=(*self.forfeits, forfeit))._advanced(after, now, self.recent_moves, reason=reason)
        if game.ending:
            return game
        for index in seats:
            game = game.with_seat(index, since=now, interludes_due=0)
        for index in before.movers - seats:
            if _is_another_turn(before, game.state, index):
                game = game.with_seat(index, since=now, interrupted=self.seats[index].kind == "bot")
        return game._without_seen_interludes()

    def with_clocks_restarted(self, now: int) -> Self:
        return changed(self, seats=tuple(changed(seat, since=now) for seat in self.seats))

    def with_seat(self, index: int, **changes: object) -> Self:
        seats = list(self.seats)
        seats[index] = changed(seats[index], **changes)
        return changed(self, seats=tuple(seats))

    def _advanced(
        self,
        state: AnyState,
        now: int,
        moves: tuple[Played, ...],
        actor: int | None = None,
        actor_changes: Mapping[str, int] = MappingProxyType({}),
        reason: Reason = "finished",
    ) -> Self:
        """Copies the game and each seat only once, as that is much of what a move costs."""
        passed: list[AnyState] = []
        while (following := state.resume()) is not None:
            passed.append(state)
            state = following
        outcome, movers_before, movers = state.outcome, self.state.movers, state.movers
        seats = list(self.seats)
        for index, seat in enumerate(seats):
            new_turn = index == actor or (index in movers_before) != (index in movers)
            has_left = bool(self.forfeits) and self.forfeit_of(index) is not None
            if has_left and not (new_turn or outcome):
                continue
            polls = seat.kind != "house"  # Comparing views is most of a move's work at a large table.
            if not (new_turn or passed or outcome or (polls and self.state.view(index) != state.view(index))):
                continue
            changes = {**actor_changes} if index == actor else {}
            changes["changes"] = seat.changes + 1
            if new_turn or index not in movers:
                changes["since"] = now
            if passed:
                changes["extra_ms"] = changes.get("extra_ms", seat.extra_ms) + len(passed) * self.terms.move_time_ms
                # A seat that is out need never poll again, so nothing is kept for it.
                is_shown = seat.kind == "bot" and not (has_left or self.state.is_out(index))
                changes["interludes_due"] = seat.interludes_due + len(passed) if is_shown else 0
            seats[index] = changed(seat, **changes)
        ending = Ending(outcome.ranks, reason, now) if outcome else None
        game = changed(self, state=state, seats=tuple(seats), recent_moves=moves, ending=ending)
        if passed:
            count = self.interludes_passed + len(passed)
            game = changed(game, interludes=(*self.interludes, *passed), interludes_passed=count)
        return game._without_seen_interludes() if game.interludes else game

    def _without_seen_interludes(self) -> Self:
        surplus = self.interludes and len(self.interludes) - max([seat.interludes_due for seat in self.seats])
        return changed(self, interludes=self.interludes[surplus:]) if surplus else self

    def update_for(self, index: int, now: int) -> SeatUpdate:
        """The game as it stands, passing over any interludes that the seat has yet to see."""
        return self._update_of(index, self.state, self.ending_for(index), now)

    def shown_to(self, index: int, now: int) -> tuple[Self, SeatUpdate]:
        """The next thing that the seat should see, and the game once it has. Where that needs no note, this game."""
        seat = self.seats[index]
        if seat.interludes_due:
            update = self._update_of(index, self.interludes[-seat.interludes_due], None, now)
            return self.with_seat(index, interludes_due=seat.interludes_due - 1)._without_seen_interludes(), update
        if self.ending_for(index):
            return (self if seat.saw_end else self.with_seat(index, saw_end=True)), self.update_for(index, now)
        game = self.with_view_seen_by(index)
        return game, game.update_for(index, now)

    def with_view_seen_by(self, index: int) -> Self:
        """Note that the seat has the current view. A mover's polls return at once anyway, and a guest's never wait."""
        seat = self.seats[index]
        if seat.interrupted:  # The number goes with its turn, as a copy of the move for it may yet arrive.
            heard = self.with_seat(index, interrupted=False, skipped=seat.skipped + 1, last_move=0)
            return heard.with_view_seen_by(index)
        if self.last_seen_by(index) == seat.changes or seat.kind != "bot" or index in self.state.movers:
            return self
        return self.with_seat(index, seen=seat.changes)

    def last_seen_by(self, index: int) -> int:
        """A larger table notes only a seat's first sight: each move would otherwise cost a write for every seat."""
        seat = self.seats[index]
        return seat.changes if len(self.seats) > 2 and seat.seen >= 0 else seat.seen

    def has_news_for(self, index: int, seen: int) -> bool:
        seat = self.seats[index]
        is_done = self.ending or (self.forfeits and self.ending_for(index))
        return bool(seat.changes > seen or seat.interludes_due or is_done or index in self.state.movers)

    def has_forgotten(self, index: int) -> bool:
        """A guest's ticket lapses when it leaves, or when every guest has left or read the result."""
        seat = self.seats[index]
        return seat.kind == "guest" and (
            seat.gone or all(other.saw_end or other.gone for other in self.seats if other.kind == "guest")
        )

    def _update_of(self, index: int, state: AnyState, ending: Ending | None, now: int) -> SeatUpdate:
        seat = self.seats[index]
        deadline = ending.at if ending else self.deadline(index)
        time_left_ms = 0 if ending or deadline < now else deadline - now
        return SeatUpdate(  # By position, which takes a third of the time.
            self.id,
            state.game,
            tuple(map(_name_of, self.seats)),
            index,
            state.view(index),
            index in state.movers,
            seat.move_number,
            deadline,
            time_left_ms,
            seed_hash(state.seed),
            ending,
            ending is not None and seat.saw_end,
        )


_name_of = attrgetter("name")


def _is_another_turn(before: AnyState, after: AnyState, index: int) -> bool:
    """Whether a move that was chosen in the one state could be illegal, or mean something else, in the other."""
    one, other = (state.spectator_view(revealed=False).previous for state in (before, after))
    return one != other or before.legal_moves(index) != after.legal_moves(index)


def fingerprint(move: Move) -> int:
    """Tells a resent move from a different one, in a few bytes however large the move was."""
    return zlib.crc32(ascii(tuple(move)).encode())
