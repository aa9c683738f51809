"""Putting a bot back at one decision of a recorded game."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from croupier.bots import BotError, BotFile, Driver
from croupier.text import printable
from gamecore.catalog import GAMES
from gamecore.clock import SystemClock
from gamecore.errors import CroupierError
from gamecore.kit.game_wire import GameState, WireMove
from gamecore.kit.replay import Step
from gamecore.kit.state import AnyState, IllegalMove, Move
from gamecore.referee.record import Record
from gamecore.referee.updates import SeatUpdate
from gamecore.referee.wire import game_state

from .replaying import replay_record


class Decision(NamedTuple):
    number: int  # Among the moves of all seats.
    seat: int
    steps: int  # How many of the replay's steps came before it.
    move: Move | None  # None if the seat forfeited instead.


def ask_again(record: Record, bot: BotFile, number: int, seat: str | None) -> Iterator[str]:
    """The lines to show. With a seat, `number` counts only that seat's moves. What the bot raises comes through."""
    if bot.game != record.game:
        raise CroupierError(f"{bot.path} plays {bot.game}, and this is a game of {record.game}. Choose another bot.")
    if len(record.players) != 2:
        raise CroupierError(f"Bots play games of two seats, and this one has {len(record.players)}.")
    steps = list(replay_record(record))
    decision = _decision(record, steps, number, seat)
    *earlier, view = _views(record, steps[: decision.steps], decision.seat)
    name = printable(record.players[decision.seat])
    yield f"Move {decision.number} of game {record.game_id}: move {view.move_number} of {name} (seat {decision.seat})."
    yield f"View: {printable(view.model_dump_json())}"
    move = _ask(bot, earlier, view)
    wire = GAMES[record.game].wire.move
    yield f"In the game: {'a forfeit' if decision.move is None else _spelled(wire.from_move(decision.move))}"
    yield f"{bot.path}: {_spelled(move)}{_verdict(steps[decision.steps - 1].state, decision, move)}"


def _decision(record: Record, steps: list[Step], number: int, seat: str | None) -> Decision:
    decisions = [
        Decision(before.move_number + 1, mover, index, step.move)
        for index, (before, step) in enumerate(pairwise(steps), 1)
        for mover in step.seats
        if mover in before.state.movers
    ]
    if seat is not None:
        index = _seat_named(record, seat)
        decisions = [decision for decision in decisions if decision.seat == index]
    whose = "this game" if seat is None else "that seat"
    if not decisions:
        raise CroupierError(f"No move was asked of {whose}.")
    if not 1 <= number <= len(decisions):
        raise CroupierError(f"--move must be from 1 to {len(decisions)} for {whose}.")
    return decisions[number - 1]


def _seat_named(record: Record, typed: str) -> int:
    wanted = typed.strip().casefold()
    if wanted in ("0", "1"):
        return int(wanted)
    seats = [seat for seat, name in enumerate(record.players) if name.casefold() == wanted]
    if len(seats) != 1:
        first, second = map(printable, record.players)
        raise CroupierError(f"--seat {typed!r} does not name one seat. Give 0 for {first}, or 1 for {second}.")
    return seats[0]


def _views(record: Record, steps: list[Step], seat: int) -> Iterator[GameState]:
    # The clock is a whole one that starts now, so that a bot that watches it does not give up at once.
    deadline, move_number = SystemClock().now() + record.move_time, 1
    for step in steps:
        move_number += step.cause == "move" and step.seats == (seat,)
        yield game_state(
            SeatUpdate(
                game_id=record.game_id,
                game=record.game,
                names=tuple(record.players),
                seat=seat,
                view=step.state.view(seat),
                is_mover=seat in step.state.movers,
                move_number=move_number,
                deadline=deadline,
                time_left_ms=record.move_time,
                seed_hash=record.seed_hash,
                ending=None,
                had_seen_end=False,
            )
        )


def _ask(bot: BotFile, earlier: list[GameState], view: GameState) -> WireMove:
    try:
        driver = Driver(bot)
        # It hears how earlier deals ended, but makes no earlier move: a breakpoint in `move` is hit once.
        for seen in (*earlier, view):
            driver.see(seen)
        return driver.move(view)
    except BotError as error:
        raised = error.__cause__ or CroupierError(error.reason)
    raise raised


def _verdict(state: AnyState, decision: Decision, move: WireMove) -> str:
    try:
        played = state.check(decision.seat, move.to_move())
    except IllegalMove as error:
        return f", which is illegal. {error}"
    changed = "" if played == move.to_move() else f", played as {_spelled(move.from_move(played))}"
    return f"{changed} ({'the same' if played == decision.move else 'different'})"


def _spelled(move: WireMove) -> str:
    return printable(move.model_dump_json(exclude_none=True))
