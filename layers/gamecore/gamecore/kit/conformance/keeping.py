"""Promises that let a game be stored, and played again from its record."""

import hashlib
import json
import os
import pickle
import subprocess
import sys
import zlib
from dataclasses import replace
from typing import Any

from gamecore.kit.spec import GameSpec
from gamecore.kit.validation import adapter

from .playout import Action, Playout
from .sending import spectator_json
from .trial import Trial, require

MOST_STORED_BYTES = 4096  # Every move writes the state, and DynamoDB charges by the kilobyte.
_GAMES_ELSEWHERE = 5


def stored(state: Any) -> bytes:
    return adapter(type(state)).dump_json(state, exclude_defaults=True)


def states_survive_storage(trial: Trial) -> None:
    def reloaded(state: Any) -> Any:
        return adapter(type(state)).validate_json(stored(state))

    for game in trial.each_game():
        state = reloaded(game.states[0])
        for _, action, after in trial.each_transition(game):
            state = reloaded(action.applied_to(state))
            require(state == after, f"Stored as JSON after each move, the state has become {state!r}.")
        require(state.view(0) == game.last.view(0), "A stored state gives another view.")


def states_are_small(trial: Trial) -> None:
    for game in trial.each_game():
        for state in trial.each_state(game):
            if len(text := stored(state)) > MOST_STORED_BYTES:
                size = len(zlib.compress(text))
                require(size <= MOST_STORED_BYTES, f"It takes {size:,} bytes. Keep nothing that follows from the seed.")


def games_replay(trial: Trial) -> None:
    advice = "Take all chance from Stream, and depend on no clock, global or order of a set."
    for game in trial.each_game():
        again = game.again(game.last.seed)
        for before, action, _ in trial.each_transition(game):
            require(again.last == before, f"The same seed and moves gave another state. {advice}")
            recorded = None if action.move is None else before.move_type(*json.loads(json.dumps(action.move)))
            again.add(action._replace(move=recorded))
        require(again.last == game.last, f"The same seed and moves gave another state. {advice}")
        require(_digest(trial.spec, again) == _digest(trial.spec, game), f"The same state gave another view. {advice}")

    games, trial.place = trial.games[:_GAMES_ELSEWHERE], None
    sent = replace(trial.spec), [(game.seats, game.last.rules, game.last.seed, game.actions) for game in games]
    # Python orders a set of strings differently in each process.
    other = subprocess.run(
        [sys.executable, "-B", "-P", "-c", f"from {__name__} import print_digests; print_digests()"],
        input=pickle.dumps(sent),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "random"},
    )
    cause = other.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    require(other.returncode == 0, f"Another process could not replay a game ({cause}). {advice}")
    for game, digest in zip(trial.each_game(), other.stdout.decode().split()[-len(games) :], strict=False):
        require(digest == _digest(trial.spec, game), f"Another process replayed this game differently. {advice}")


def print_digests() -> None:
    games: list[tuple[int, Any, str, list[Action]]]
    spec, games = pickle.load(sys.stdin.buffer)
    starts = [
        (Playout(seats, [], [spec.state_type.start(rules, seed, seats)]), rest) for seats, rules, seed, rest in games
    ]
    print(*[_digest(spec, start.again(start.last.seed, actions)) for start, actions in starts])


def _digest(spec: GameSpec, game: Playout) -> str:
    shown = [spectator_json(spec, state, revealed=True) for state in (game.states[0], *game.states[-20:])]
    return hashlib.sha256(repr((shown, game.last.outcome)).encode()).hexdigest()
