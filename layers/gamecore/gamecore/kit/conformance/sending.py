"""Promises about what goes over the wire."""

import json
from dataclasses import asdict, is_dataclass
from typing import Any

from gamecore.kit.seat_view import seat_view
from gamecore.kit.spec import GameSpec
from gamecore.kit.state import Move
from gamecore.kit.wire import read

from .trial import Trial, answer, legal, require


def wire_state(spec: GameSpec, state: Any, seat: int) -> Any:
    """As the bot API would send it, with the clock stopped."""
    view = state.view(seat)
    require(is_dataclass(view), f"view({seat}) is a {type(view).__name__}, not a dataclass.")
    return seat_view(spec, state, seat)


def spectator_json(spec: GameSpec, state: Any, *, revealed: bool) -> str:
    return spec.wire.spectator_view.model_validate(state.spectator_view(revealed=revealed)).model_dump_json()


def over_the_wire(spec: GameSpec, move: Any) -> Move:
    sent = spec.wire.move.from_move(move).model_dump_json(exclude_none=True)
    return read(spec.wire.move, json.loads(sent)).to_move()


def wire_round_trips(trial: Trial) -> None:
    spec, wire = trial.spec, trial.spec.wire
    for game in trial.each_game():
        json.dumps(asdict(game.last.rules))
        parameters = wire.parameters(game.last.rules, game.seats)
        require([type(number) for number in parameters] == [int, int], "parameters gives two ints.")
        for before, action, _ in trial.each_transition(game):
            if action.move is not None:
                arrived = answer(before.check, action.seat, over_the_wire(spec, action.move))
                require(arrived == action.move, f"Through from_move and to_move, {action.move!r} became {arrived!r}.")
    for game in trial.moments():
        for revealed in False, True:
            sent = spectator_json(spec, game.last, revealed=revealed)
            again = wire.spectator_view.model_validate_json(sent).model_dump_json()
            require(again == sent, f"The spectator's view {sent} is read back as {again}.")
            if (previous := game.last.spectator_view(revealed=revealed).previous) is not None:
                require(wire.deal, "The spectator's view has a `previous`, so WIRE needs a model for it, as `deal`.")
                assert wire.deal
                wire.deal.model_validate_json(wire.deal.model_validate(previous).model_dump_json())
        for seat in range(game.seats):
            _seat_round_trips(spec, game.last, seat)


def _seat_round_trips(spec: GameSpec, state: Any, seat: int) -> None:
    model = wire_state(spec, state, seat)
    sent = model.model_dump_json()
    again = spec.wire.state.model_validate_json(sent)
    require(again.model_dump_json() == sent, f"Seat {seat}'s state {sent} is read back as {again.model_dump_json()}.")
    dict(spec.wire.ended_deals(again))
    if state.outcome:
        spec.wire.score_in_words(again)
    answer(state.check, seat, read(spec.wire.move, {}).to_move())
    if (listed := json.loads(sent).get("LegalMoves")) is not None:
        require(bool(listed) == (seat in state.movers), "LegalMoves must have moves if and only if the seat may move.")
        for entry in listed:
            require(isinstance(entry, dict), f"LegalMoves has {entry!r}, not a move that can be sent as it is.")
            legal(state, seat, read(spec.wire.move, entry).to_move(), "LegalMoves")
