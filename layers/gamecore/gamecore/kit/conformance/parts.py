"""Promises about the house bots, the starter bot, the drawing and the odds."""

from itertools import islice
from random import Random
from typing import Any

from gamecore.kit.drawing import step_lines
from gamecore.kit.odds import Odds
from gamecore.kit.replay import replay

from .playout import Action, Playout
from .secrecy import NAMES
from .sending import over_the_wire, wire_state
from .trial import Trial, is_running, legal, require


def house_bots_move_legally(trial: Trial) -> None:
    for game in islice(trial.moments(), 0, None, 3):  # A good bot takes its time.
        for seat in game.last.movers:
            for bot in "practise", "competition":
                first, second = (trial.house_move(bot, game.last, seat, Random(1)) for _ in range(2))
                require(first == second, f"house.{bot} made two moves of one view. Take all chance from `luck`.")


def the_starter_plays(trial: Trial) -> None:
    spec = trial.spec
    starter = spec.part("starter")
    require(getattr(starter, "GAME", None) == spec.name, f'starter.py needs the line GAME = "{spec.name}".')
    usual = [(spec.rules_of(rules), 2) for rules in (spec.demo_rules, spec.styles[spec.free_style].rules)]
    larger = {seats: rules for rules, seats in reversed(trial.tables) if seats > 2}
    tables = [*(table for table in usual for _ in range(2)), *((rules, seats) for seats, rules in larger.items())]
    for number, (rules, seats) in enumerate(tables):
        luck, bot = Random(number), starter.Bot() if hasattr(starter, "Bot") else starter
        game = trial.start(rules, seats, luck)
        while is_running(game):
            state, seat = game.last, min(game.last.movers, default=None)
            if seat is None:
                game.add(Action())
            elif seat == number % seats:
                move = bot.move(wire_state(spec, state, seat))
                require(isinstance(move, spec.wire.move), f"The starter gave {move!r}, not a {spec.class_prefix}Move.")
                game.add(Action(seat, legal(state, seat, over_the_wire(spec, move.to_move()), "The starter")))
            else:
                game.add(Action(seat, trial.house_move("practise", state, seat, luck)))


def games_can_be_drawn(trial: Trial) -> None:
    spec = trial.spec
    for game in trial.each_game():
        names, before = NAMES[: game.seats], None
        for state, step in zip(trial.each_state(game), replay(game.states[0], *_as_recorded(game)), strict=False):
            require(all(isinstance(line, str) for line in step_lines(spec, before, step, names)), "A line is not text.")
            before = step.state
            for revealed in (False, True) if spec.draw_view else ():
                text = spec.draw_view and spec.draw_view(state.spectator_view(revealed=revealed), names)
                require(isinstance(text, str) and text.strip(), f"draw_view gave {text!r}, not a picture in text.")


def odds_are_chances(trial: Trial) -> None:
    spec = trial.spec
    for game in islice(trial.moments(), 0, None, 7):  # Odds may be slow to work out.
        for revealed in False, True:
            view = game.last.spectator_view(revealed=revealed)
            for shown in *spec.run_out(view), view:
                if (odds := spec.odds(shown, game.last.rules)) is not None:
                    require(
                        isinstance(odds, Odds) and isinstance(odds.of, str), f"odds gave {odds!r}, not Odds or None."
                    )
                    in_range = [chance is None or 0 <= chance <= 1 for chance in odds.by_seat]
                    require(in_range == [True] * game.seats, f"odds gave {odds.by_seat!r} for {game.seats} seats.")


def _as_recorded(game: Playout) -> tuple[list[tuple[int, Any]], list[tuple[int, tuple[int, ...]]]]:
    moves: list[tuple[int, Any]] = []
    forfeits = []
    for before, action, _ in game.transitions():
        if action.leaving and not before.movers:
            break  # The arena puts no seat out during an interlude.
        if action.leaving:
            forfeits.append((len(moves), tuple(sorted(action.leaving))))
        elif action.move is not None:
            moves.append((action.seat, action.move))
    return moves, forfeits
