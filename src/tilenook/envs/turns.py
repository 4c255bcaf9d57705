"""The PettingZoo environment, for any game with several seats."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from tilenook.api import as_settings
from tilenook.core.errors import BadInput, MissingExtra
from tilenook.envs.episode import METADATA, Dealer, Episode, check_render_mode, space_of

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError:
    raise MissingExtra("A learning environment", "rl") from None


class TurnsEnv(AECEnv):  # type: ignore[misc]
    """An agent acts until its move is whole. An illegal action loses the game."""

    _episode: Episode

    def __init__(self, name: str, render_mode: str | None, options: dict[str, object]) -> None:
        super().__init__()
        self._dealer = Dealer(name.rpartition("_")[0], as_settings(options))
        if self._dealer.rules.seats == 1:
            raise BadInput("A solo game is a Gymnasium environment.")
        self._generator = np.random.default_rng()
        self.metadata = METADATA | {"name": name, "is_parallelizable": False}
        self.render_mode = check_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self._dealer.rules.seats)]
        actions = self._dealer.encoding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=space_of(self._dealer.encoding.bounds),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def wrapped(self) -> Any:
        """This environment, with PettingZoo's own check that `reset` comes first."""
        return OrderEnforcingWrapper(self)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self._episode = self._dealer.deal(self._dealer.rules_for(options), seed, self._generator)
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._catch_up()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        return {"observation": self._episode.observe(seat), "action_mask": self._episode.mask(seat)}

    def step(self, action: SupportsIndex) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if not self._episode.act(action):
            self._episode.resign(self.possible_agents.index(self.agent_selection))
        self._catch_up()

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _catch_up(self) -> None:
        match, agents = self._episode.match, self.possible_agents
        outcome = match.outcome
        self.agent_selection: str = agents[match.turn or 0]
        self.terminations = dict.fromkeys(agents, outcome.finished)
        self.infos = {agent: {"score": outcome.scores[seat]} for seat, agent in enumerate(agents)}
        self.rewards = dict.fromkeys(agents, 0.0)
        if outcome.finished:
            # Each puts in 1 and the winners share it all, so the rewards add up to 0.
            prize = len(agents) / len(outcome.winners)
            self.rewards = {a: prize * (s in outcome.winners) - 1 for s, a in enumerate(agents)}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
