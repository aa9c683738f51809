"""Putting a bot back at one decision of a recorded game."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic_core import to_json

from croupier.text import counted, printable
from gamecore.catalog import GAMES
from gamecore.clock import SystemClock
from gamecore.errors import CroupierError
from gamecore.kit.replay import Step
from gamecore.kit.state import AnyState, IllegalMove, Move
from gamecore.referee.record import Record
from gamecore.referee.updates import SeatUpdate
from gamecore.referee.wire import game_state_json
from gamecore.runner.faults import Fault
from gamecore.runner.players import with_luck
from gamecore.runner.programs import Program

from .debugged_bot import DebuggedBot
from .replaying import replay_record


class Decision(NamedTuple):
    number: int  # Among the moves of all seats.
    seat: int
    steps: int  # How many of the replay's steps came before it.
    move: Move | None  # None if the seat forfeited instead.


class Turn(NamedTuple):
    decision: Decision
    state: AnyState
    shown: list[SeatUpdate]  # Since the seat's last move. The last is the one to answer.


def ask_again(record: Record, program: Program, number: int, seat: str | None) -> Iterator[str]:
    """The lines to show. With a seat, `number` counts only that seat's moves. Raises CroupierError."""
    steps = list(replay_record(record))
    decisions = _decisions(steps)
    decision = _chosen(record, decisions, number, seat)
    *earlier, last = turns = _turns(record, steps, [each for each in decisions if each.seat == decision.seat], decision)
    with DebuggedBot(program, record, last.state, decision.seat, len(turns)) as bot:
        unshown, remark = _lead_up(bot, earlier, last)
        name = printable(record.players[decision.seat])
        yield f"Move {decision.number} of game {record.game_id}: move {len(turns)} of {name} (seat {decision.seat})."
        yield f"View: {printable(to_json(_state(last.shown[-1])).decode())}"
        if remark:
            yield remark
        try:
            move = bot.move(_line(unshown, last))
        except Fault as fault:
            raise CroupierError(f"{printable(fault.naming(program.shown))}\n{fault.traceback}".rstrip()) from None
    yield f"In the game: {'a forfeit' if decision.move is None else _spelled(record, decision.move)}"
    yield f"{program.shown}: {_spelled(record, move)}{_verdict(record, last, move)}"


def _lead_up(bot: DebuggedBot, earlier: list[Turn], last: Turn) -> tuple[list[SeatUpdate], str | None]:
    """Asks the bot for each earlier move. Returns what it has yet to be shown, and any remark for the user."""
    differing = []
    for turn in earlier:
        try:
            move = bot.move(_line(turn.shown, turn))
        except Fault as fault:
            bot.restart()
            passed = [update._replace(is_mover=False) for each in earlier for update in each.shown]
            remark = f"It failed at move {turn.decision.number}, so it was started again and asked for no earlier move."
            return passed + last.shown, f"{remark} {printable(str(fault))}"
        try:
            is_the_same = turn.state.check(turn.decision.seat, move) == turn.decision.move
        except IllegalMove:
            is_the_same = False
        if not is_the_same:
            differing.append(turn.decision.number)
    if not differing:
        return last.shown, None
    return (
        last.shown,
        f"It differs from the game in {counted(len(differing), 'earlier move')}, from move {differing[0]}.",
    )


def _decisions(steps: list[Step]) -> list[Decision]:
    return [
        Decision(before.move_number + 1, mover, index, step.move)
        for index, (before, step) in enumerate(pairwise(steps), 1)
        for mover in step.seats
        if mover in before.state.movers
    ]


def _chosen(record: Record, decisions: list[Decision], number: int, seat: str | None) -> Decision:
    if seat is not None:
        index = _seat_named(record, seat)
        decisions = [decision for decision in decisions if decision.seat == index]
    else:  # A forfeit that others played on from has no number in the transcript.
        played = [decision for decision in decisions if decision.move is not None]
        decisions = played + [decision for decision in decisions if decision.number > len(played)]
    whose = "this game" if seat is None else "that seat"
    if not decisions:
        raise CroupierError(f"No move was asked of {whose}.")
    if not 1 <= number <= len(decisions):
        raise CroupierError(f"--move must be from 1 to {len(decisions)} for {whose}.")
    return decisions[number - 1]


def _seat_named(record: Record, typed: str) -> int:
    wanted = typed.strip().casefold()
    if wanted in map(str, range(len(record.players))):
        return int(wanted)
    seats = [seat for seat, name in enumerate(record.players) if name.casefold() == wanted]
    if len(seats) != 1:
        *others, last = (f"{seat} for {printable(name)}" for seat, name in enumerate(record.players))
        raise CroupierError(f"--seat {typed!r} does not name one seat. Give {', '.join(others)}, or {last}.")
    return seats[0]


def _turns(record: Record, steps: list[Step], own: list[Decision], last: Decision) -> list[Turn]:
    """A seat's, up to that one, with the states that a match would have sent."""
    asked_at, seat = {decision.steps - 1: decision for decision in own}, last.seat
    turns: list[Turn] = []
    shown: list[SeatUpdate] = []
    clock_ms = record.move_time
    for index, step in enumerate(steps[: last.steps]):
        view, is_mover = step.state.view(seat), seat in step.state.movers
        clock_ms += record.move_time * (steps[index + 1].cause == "interlude")
        if index in asked_at or not (is_mover or (shown and shown[-1].view == view)):
            update = SeatUpdate(
                game_id=record.game_id,
                game=record.game,
                names=tuple(record.players),
                seat=seat,
                view=view,
                is_mover=is_mover,
                move_number=len(turns) + 1,
                deadline=0,
                time_left_ms=clock_ms,
                seed_hash=record.seed_hash,
                ending=None,
                had_seen_end=False,
            )
            shown.append(update)
        if index in asked_at:
            turns.append(Turn(asked_at[index], step.state, shown))
            shown, clock_ms = [], record.move_time
    return turns


def _state(update: SeatUpdate) -> dict[str, Any]:
    # The clock starts now, so that a bot that watches it does not give up at once.
    state: dict[str, Any] = json.loads(
        game_state_json(update._replace(deadline=SystemClock().now() + update.time_left_ms))
    )
    return state


def _line(shown: list[SeatUpdate], turn: Turn) -> bytes:
    *earlier, state = map(_state, shown)
    return with_luck(to_json(state | {"Earlier": earlier}), turn.state, turn.decision.seat)


def _verdict(record: Record, turn: Turn, move: Move) -> str:
    try:
        played = turn.state.check(turn.decision.seat, move)
    except IllegalMove as error:
        return f", which is illegal. {error}"
    changed = "" if played == move else f", played as {_spelled(record, played)}"
    return f"{changed} ({'the same' if played == turn.decision.move else 'different'})"


def _spelled(record: Record, move: Move) -> str:
    return printable(GAMES[record.game].wire.move.from_move(move).model_dump_json(exclude_none=True))
