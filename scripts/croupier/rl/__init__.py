"""Training by reinforcement. `env` needs the extra `rl`; `bot` needs only NumPy, so it works in a hand-in."""

from collections.abc import Callable
from importlib.util import find_spec
from random import Random
from typing import TYPE_CHECKING, Any, SupportsIndex

from gamecore.kit.game_wire import GameState

from ..lab.games import imagined_from, lab_of, rules_from, spec_named, spec_of_view
from ..lab.position import bots_move

if TYPE_CHECKING:
    from .environment import Environment
    from .observing import Observation

__all__ = ["bot", "env"]


def env(game: str, /, *, seats: int = 2, **rules: Any) -> "Environment":
    """A PettingZoo AEC environment, under the rules of the game's free style for so many seats but for those given."""
    spec = spec_named(game)
    if not find_spec("pettingzoo"):
        raise ImportError('croupier.rl.env needs PettingZoo. In Croupier\'s folder, run: pip install ".[rl]"')
    from .environment import Environment

    return Environment(spec.name, rules_from(spec, rules, seats), seats)


def bot(game: str, policy: "Callable[[Observation], SupportsIndex]") -> Callable[[GameState], Any]:
    """A bot's `move`, from a policy that takes one of the environment's observations and returns an action."""
    from .observing import chosen_move, observed

    spec, luck = spec_named(game), Random(0)  # What it draws is hidden, so no observation depends on it.
    lab = lab_of(spec)

    def move(view: GameState) -> Any:
        if (given := spec_of_view(type(view))) is not spec:
            raise TypeError(f"This bot plays {spec.name}, and was given a {given.class_prefix}View.")
        if not view.is_mover:
            raise ValueError("It is not this view's move.")
        state, seat, _ = imagined_from(view, {}, luck)
        seen = state.view(seat)
        moves = lab.actions(seen)
        return bots_move(spec, chosen_move(moves, policy(observed(lab.observation(seen), moves))))

    return move
