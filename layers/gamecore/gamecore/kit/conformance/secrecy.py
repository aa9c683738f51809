"""Promises that nobody learns what they may not know."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from random import Random
from typing import Any

from gamecore.kit.chance import block

from .checks import SPECTATOR, Viewer
from .playout import Playout
from .sending import spectator_json, wire_state
from .trial import Broken, Trial, answer, require

NAMES = tuple(f"player{seat}" for seat in range(100))
_ATTEMPTS = 20
_LISTED_MOVES = 200


def the_seed_is_never_printed(trial: Trial) -> None:
    for game in trial.moments():
        state = game.last
        require(state.seed not in repr(state), "repr(state) has the seed. Declare it with field(repr=False).")
        views = state.view(0), state.spectator_view(revealed=True), spectator_json(trial.spec, state, revealed=True)
        require(state.seed not in repr(views), "A view has the seed.")


def twin_seed(game: Playout, viewer: Viewer, attempt: int = 0) -> str:
    return block(game.last.seed, f"twin/{len(game.actions)}/{viewer}", attempt).hex()


def secrets_stay_secret(trial: Trial) -> None:
    luck, tried, compared = Random(1), 0, 0
    for game in trial.moments():
        for viewer in (*sorted(luck.sample(range(game.seats), 2)), SPECTATOR):
            tried += 1
            compared += any(_compare(trial, game, viewer, attempt, luck) for attempt in range(_ATTEMPTS))
    trial.place = None
    few = f"Only {compared} of {tried} positions have a twin game that checks.py allows, which proves too little."
    require(compared >= tried / 4, f"{few} Let may_know allow what the moves have shown.")


def _compare(trial: Trial, game: Playout, viewer: Viewer, attempt: int, luck: Random) -> bool:
    """False if this attempt made no twin."""
    with trial.checks.twin(game, viewer, twin_seed(game, viewer, attempt), luck) as twin:
        if twin is None:
            return False
        for (what, here), (_, there) in zip(_seen(trial, game, viewer), _seen(trial, twin, viewer), strict=True):
            if here != there:
                who = "a spectator" if viewer is SPECTATOR else f"seat {viewer}"
                raise Broken(
                    f"A secret leaks to {who}: {_difference(what, here, there)} in a game that differs only in what "
                    f"{who} may not know. Hide it or, if the rules do show it, say so in checks.py."
                )
    return True


def _seen(trial: Trial, game: Playout, viewer: Viewer) -> Iterator[tuple[str, object]]:
    spec, state = trial.spec, game.last
    table = state.spectator_view(revealed=False)
    yield "state.outcome", state.outcome
    if viewer is not SPECTATOR:
        yield f"state.view({viewer})", state.view(viewer)
        yield f"`{viewer} in state.movers`", viewer in state.movers
        moves = state.legal_moves(viewer)
        yield f"state.legal_moves({viewer})", (*moves[:_LISTED_MOVES], *moves[max(_LISTED_MOVES, len(moves) - 1) :])
        yield f"len(state.legal_moves({viewer}))", len(moves)
        for move in trial.moves_to_try:
            yield f"the answer of state.check({viewer}, {move!r})", answer(state.check, viewer, move)
        yield "the wire's state", wire_state(spec, state, viewer).model_dump(mode="json")
    yield "state.spectator_view(revealed=False)", table
    yield "the wire's spectator view", spec.wire.spectator_view.model_validate(table).model_dump(mode="json")
    if spec.draw_view:
        yield "the text of draw_view", spec.draw_view(table, NAMES[: game.seats])


def _difference(what: str, here: Any, there: Any) -> str:
    """Narrowed down to the first field that differs."""
    parts: list[tuple[str, Any, Any]] = []
    if is_dataclass(here) and type(here) is type(there):
        parts = [(f".{each.name}", getattr(here, each.name), getattr(there, each.name)) for each in fields(here)]
    elif isinstance(here, dict) and isinstance(there, dict):
        parts = [(f"[{key!r}]", value, there.get(key)) for key, value in here.items()]
    for name, one, other in parts:
        if one != other:
            return _difference(what + name, one, other)
    return f"{what} is {repr(here)[:200]} here, and {repr(there)[:200]}"
