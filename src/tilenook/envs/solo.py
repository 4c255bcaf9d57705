"""Gymnasium environments that play through the rules."""

from typing import Any, SupportsIndex, TypeAlias

import gymnasium

from tilenook import catalog
from tilenook.api import as_settings, draw_match
from tilenook.core.game import AnyGame
from tilenook.envs.episode import (
    METADATA,
    Episode,
    Mask,
    check_render_mode,
    encoding_of,
    game_seed,
    rendered,
    space_of,
)

Info: TypeAlias = dict[str, Any]


class SoloEnv(gymnasium.Env[Any, Any]):
    """The reward is the points that a step makes. An illegal action changes nothing."""

    metadata = METADATA.copy()
    _episode: Episode

    def __init__(self, game: AnyGame, render_mode: str | None = None) -> None:
        self._game = game
        self._encoding = encoding_of(game)
        self.render_mode = check_render_mode(render_mode)
        self.observation_space = space_of(self._encoding.bounds)
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        self._episode = Episode(self._game, self._encoding, game_seed(seed, self.np_random))
        return self._episode.observe(0), self._info()

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, Info]:
        match = self._episode.match
        before = match.outcome.scores[0]
        self._episode.act(action)
        info = self._info()
        reward = self._reward(info["score"] - before)
        return self._episode.observe(0), reward, match.finished, False, info

    def action_masks(self) -> Mask:
        return self._episode.mask(0)

    def render(self) -> Any:
        return rendered(draw_match(self._episode.match), self.render_mode)

    def _reward(self, points: int) -> float:
        return float(points)

    def _info(self) -> Info:
        if self.render_mode == "human":
            self.render()
        return {"action_mask": self.action_masks(), "score": self._episode.match.outcome.scores[0]}


class BattleshipEnv(SoloEnv):
    """Sink a random fleet. Each step costs 1, so the return is minus the shots."""

    def __init__(self, render_mode: str | None = None, **options: object) -> None:
        settings = as_settings(options | {"solo": True})
        super().__init__(catalog.make_game("battleship", settings), render_mode)

    def _reward(self, points: int) -> float:
        return -1.0
