"""Any game as a PettingZoo environment."""

from collections.abc import Sequence
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from gamecore.kit.state import AnyState, Move, past_interludes

from ..lab.games import lab_of, seed_from, spec_named
from .observing import Observation, chosen_move, observed

_DEALS_TRIED = 1000


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo has no types.
    """An episode is a game, and the reward is its payoff. Seats that may move at once take turns, lowest first.

    It keeps its game's name, and no module, so that it can be copied and pickled.
    """

    def __init__(self, game: str, rules: Any, seats: int) -> None:
        super().__init__()
        self.metadata = {"name": f"croupier_{game}", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._game, self._rules, self._luck = game, rules, Random()
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.reset()
        self._action_count = len(self._moves)
        size = len(self.observe(self.agent_selection)["observation"])
        self.action_spaces = {agent: spaces.Discrete(self._action_count) for agent in self.agents}
        self.observation_spaces = {agent: _observation_space(size, self._action_count) for agent in self.agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, it deals as `croupier.new_game` does, and the games that follow are repeatable too."""
        if seed is not None:
            self._luck.seed(seed_from(seed))
        self.agents = list(self.possible_agents)
        self.rewards: dict[str, float] = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._enter(self._start(None if seed is None else seed_from(seed)))

    def observe(self, agent: str) -> Observation:
        lab = lab_of(spec_named(self._game))
        if agent == self.agent_selection and self._moves:
            return observed(lab.observation(self._view), self._moves)
        return observed(lab.observation(self._state.view(self._seats[agent])), [None] * self._action_count)

    def step(self, action: SupportsIndex | None) -> None:
        if not self._moves:
            self._was_dead_step(action)
            return
        move = chosen_move(self._moves, action)  # type: ignore[arg-type]  # It refuses None.
        self._enter(past_interludes(self._state.after(self._seats[self.agent_selection], move)))

    def _start(self, seed: str | None) -> AnyState:
        """An episode needs a move, and chance alone can end some games, as with stacks that the blinds take."""
        for _ in range(_DEALS_TRIED):
            whole_seed, seed = seed or self._luck.randbytes(32).hex(), None
            state = past_interludes(spec_named(self._game).state_type.start(self._rules, whole_seed, len(self.agents)))
            if state.movers:
                return state
        raise ValueError(f"Under {self._rules}, a game ends before anyone has a move.")

    def _enter(self, state: AnyState) -> None:
        self._state = state
        self._moves: Sequence[Move | None] = ()
        if movers := state.movers:
            seat = min(movers)
            self.agent_selection: str = self.possible_agents[seat]
            self._view = state.view(seat)
            self._moves = lab_of(spec_named(self._game)).actions(self._view)
        elif outcome := state.outcome:
            self.rewards = dict(zip(self.agents, map(float, outcome.payoffs), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()


def _observation_space(size: int, actions: int) -> spaces.Dict:
    return spaces.Dict(
        {"observation": spaces.Box(0, 1, (size,), np.float32), "action_mask": spaces.Box(0, 1, (actions,), np.int8)}
    )
