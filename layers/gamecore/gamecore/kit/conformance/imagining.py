"""Promises about lab.py, for a game that has one."""

from collections.abc import Iterator
from random import Random
from typing import Any

from gamecore.kit.lab import Imagined, Lab
from gamecore.kit.moves import MovesWithAmounts
from gamecore.kit.seat_view import seat_view

from .playout import Action, Playout
from .trial import Trial, is_running, legal, require

_MOVES_PLAYED_ON = 6


def imagined_states_agree(trial: Trial) -> None:
    if not (lab := trial.spec.lab):
        return
    luck = Random(1)
    for state, seat in _sights(trial):
        imagined = _imagined(trial, lab, state, seat)
        require(imagined == _imagined(trial, lab, state, seat), "lab.imagine must take all its chance from `luck`.")
        real, given = (dict(seat_view(trial.spec, *each)) for each in ((state, seat), imagined[:2]))
        for name, value in real.items():
            require(given[name] == value, f"Seat {seat} sees {name}={value!r}, but imagines {given[name]!r}.")
        game = Playout(imagined.seats, [], [imagined.state])
        while is_running(game) and len(game.actions) < _MOVES_PLAYED_ON:
            mover = min(game.last.movers, default=None)
            game.add(Action() if mover is None else Action(mover, trial.house_move("practise", game.last, mover, luck)))


def actions_and_observations_fit(trial: Trial) -> None:
    if not (lab := trial.spec.lab):
        return
    lengths: dict[tuple[str, int], int] = {}
    for state, seat in _sights(trial):
        imagined = _imagined(trial, lab, state, seat)
        view, imagined_view = state.view(seat), imagined.state.view(imagined.seat)
        for name in ("observation", "actions") if seat in state.movers else ("observation",):
            values, from_imagined = (list(getattr(lab, name)(each)) for each in (view, imagined_view))
            length = lengths.setdefault((name, imagined.seats), len(values))
            require(len(values) == length, f"lab.{name} gave {length} values before, and {len(values)} here.")
            require(values == from_imagined, f"lab.{name} uses something that seat {seat}'s bot is not sent.")
        outside = [number for number in lab.observation(view) if not 0 <= number <= 1]
        require(not outside, f"lab.observation gave {outside[:1]}, which is not from 0 to 1.")
        if seat in state.movers:
            _require_legal_actions(state, seat, [move for move in lab.actions(view) if move is not None])


def _require_legal_actions(state: Any, seat: int, moves: list[Any]) -> None:
    played = {state.check(seat, legal(state, seat, move, "lab.actions")) for move in moves}
    require(moves, f"Seat {seat} is a mover, and lab.actions gives it no move.")
    require(len(played) == len(moves), f"lab.actions gave seat {seat} one move twice.")
    if not isinstance(every := state.legal_moves(seat), MovesWithAmounts):
        lacking = [move for move in every if move not in played]
        require(not lacking, f"lab.actions lacks {lacking[:1]}, which is legal for seat {seat}.")


def _sights(trial: Trial) -> Iterator[tuple[Any, int]]:
    """States whose views a bot may imagine from, each with a seat."""
    for game in trial.moments():
        if game.last.outcome is None or not any(action.leaving for action in game.actions):
            yield from ((game.last, seat) for seat in range(game.seats))


def _imagined(trial: Trial, lab: Lab, state: Any, seat: int) -> Imagined:
    """Under the free style's rules, as a bot is not told the game's."""
    spec = trial.spec
    imagined = lab.imagine(seat_view(spec, state, seat), spec.rules_of(spec.styles[spec.free_style].rules), Random(1))
    require(isinstance(imagined, Imagined), f"lab.imagine gave a {type(imagined).__name__}, not an Imagined.")
    return imagined
