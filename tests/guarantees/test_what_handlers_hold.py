"""The arena decides what a reader may see. A handler can't leak what it never holds."""

import gc
import sys
from contextlib import contextmanager
from types import FunctionType, ModuleType

import pytest

from gamecore.arena.arena import Arena
from gamecore.arena.lobby.offers import Offer
from gamecore.catalog import GAMES
from gamecore.referee.game import Game
from gamecore.referee.listing import Listing
from tests.guarantees.scene import ROUTES, is_refusal

# An offer has another's key, and a listing has the names of guests who have no secret.
HIDDEN = (Game, Offer, Listing, *(GAMES[name].state_type for name in GAMES))


def is_protocol(frame):
    return frame is not None and frame.f_globals.get("__name__", "").startswith(("functions.", "gamecore.protocols."))


@contextmanager
def values_held():
    """All that protocols' code has in a variable, or is given by a call."""
    held = []

    def note(frame, event, result):
        if event == "return":
            if is_protocol(frame):
                held.extend(frame.f_locals.values())
            if is_protocol(frame.f_back):
                held.append(result)

    sys.setprofile(note)
    try:
        yield held
    finally:
        sys.setprofile(None)


def hidden_in(values, seeds):
    """At any depth, short of going back into the arena."""
    seen, found = {}, set()
    while values:
        value = values.pop()
        if id(value) in seen or isinstance(value, (Arena, type, ModuleType, FunctionType)):
            continue
        seen[id(value)] = value
        if isinstance(value, HIDDEN):
            found.add(type(value).__name__)
        elif isinstance(value, str):
            found.update("seed" for seed in seeds if seed in value)
        elif isinstance(value, BaseException):  # Its traceback leads to the arena's own variables.
            values += [*value.args, vars(value), value.__cause__]
        elif isinstance(value, (dict, list, tuple, set)) or type(value).__module__ != "builtins":
            values += gc.get_referents(value)
    return found


def running_seeds(arena):
    return [arena.games.get(listing.game_id).value.state.seed for listing in arena.listings.live()]


@pytest.mark.parametrize("function", ROUTES)
def test_no_handler_holds_a_running_game_or_its_seed(fresh_scene, function):
    scene = fresh_scene()
    scene.world.invoke(function, scene.request(function))  # Its imports are no part of a call.
    scene = fresh_scene()
    seeds, request = running_seeds(scene.world.arena), scene.request(function)
    with values_held() as held:
        for _ in range(2):  # A repeated move is refused, and a refusal carries the game as the seat sees it.
            scene.world.invoke(function, request)
    assert held
    assert hidden_in(held, seeds) == set()


@pytest.mark.parametrize(
    ("take", "found"), [(lambda stored: stored, "Game"), (lambda stored: {"of": [stored.value.state.seed]}, "seed")]
)
def test_a_handler_that_is_given_one_is_found_out(fresh_scene, monkeypatch, take, found):
    scene = fresh_scene()
    arena = scene.world.arena
    monkeypatch.setattr(arena.queues, "waiting_bots", lambda _: {0: take(arena.games.get(scene.running_id))})
    with values_held() as held:
        assert not is_refusal(scene.world.invoke("public.styles", scene.request("public.styles")))
    assert hidden_in(held, running_seeds(arena)) == {found}
