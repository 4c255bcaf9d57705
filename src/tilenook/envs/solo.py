"""Gymnasium environments that play through the rules."""

from typing import Any, SupportsIndex, TypeAlias

import gymnasium

from tilenook.api import as_settings
from tilenook.core.settings import Settings
from tilenook.envs.episode import METADATA, Dealer, Episode, Mask, check_render_mode, space_of

Info: TypeAlias = dict[str, Any]


class SoloEnv(gymnasium.Env[Any, Any]):
    """The reward is the points that a step makes. An illegal action changes nothing."""

    metadata = METADATA.copy()
    _episode: Episode

    def __init__(self, name: str, settings: Settings, render_mode: str | None = None) -> None:
        self._dealer = Dealer(name, settings)
        self.render_mode = check_render_mode(render_mode)
        self.observation_space = space_of(self._dealer.encoding.bounds)
        self.action_space = gymnasium.spaces.Discrete(self._dealer.encoding.actions)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        self._episode = self._dealer.deal(self._dealer.rules_for(options), seed, self.np_random)
        return self._episode.observe(0), self._info(0)

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, Info]:
        match = self._episode.match
        before = match.outcome.scores[0]
        self._episode.act(action)
        info = self._info(match.outcome.scores[0])
        reward = self._reward(info["score"] - before)
        return self._episode.observe(0), reward, match.finished, False, info

    def action_masks(self) -> Mask:
        return self._episode.mask(0)

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def _reward(self, points: int) -> float:
        return float(points)

    def _info(self, score: int) -> Info:
        if self.render_mode == "human":
            self.render()
        return {"action_mask": self.action_masks(), "score": score}


class BattleshipEnv(SoloEnv):
    """Sink a random fleet. Each step costs 1, so the return is minus the shots."""

    def __init__(self, render_mode: str | None = None, **options: object) -> None:
        settings = as_settings(options | {"solo": True})
        super().__init__("battleship", settings, render_mode)

    def _reward(self, points: int) -> float:
        return -1.0
