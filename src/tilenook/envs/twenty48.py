"""2048 for Gymnasium on the kernels: one game, or many at once."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tilenook import catalog
from tilenook.api import as_settings, whole
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.settings import Settings
from tilenook.envs.episode import (
    METADATA,
    Dealer,
    Mask,
    check_action,
    check_render_mode,
    game_seed,
    render,
    space_of,
)
from tilenook.envs.solo import Info, SoloEnv
from tilenook.games.twenty48.board import largest
from tilenook.games.twenty48.encoding import Encoding
from tilenook.games.twenty48.engine import stepping
from tilenook.games.twenty48.engine.bitboard import make_slides
from tilenook.games.twenty48.engine.rater import pack_board
from tilenook.games.twenty48.rules import GOAL, Twenty48, View

MAX_GAMES = 1 << 24
_TOP_TILE = 16384


def make(render_mode: str | None = None, **options: object) -> gymnasium.Env[Any, Any]:
    settings = as_settings(options)
    return (Twenty48Env if _fits_kernels(_rules(settings)) else SoloEnv)(
        "2048", settings, render_mode
    )


make.metadata = METADATA  # type: ignore[attr-defined]  # Gymnasium reads the render modes here.


class _Boards:
    """The arrays that the kernel works in."""

    def __init__(self, rules: Twenty48, count: int) -> None:
        self.games = np.zeros((stepping.ROWS, count), np.int64)
        self.actions = np.zeros(count, np.int64)
        self._words = np.zeros((count, 2), np.int64)
        self.masks = np.zeros((count, Encoding.actions), np.int8)
        self._rules = rules
        goal = GOAL.bit_length() - 1 if rules.rule_set == "course" else stepping.NO_GOAL
        self._tables = make_slides(), rules.options.percent_fours, goal

    def step(self) -> None:
        stepping.step(*self._tables, self.games, self.actions, self._words, self.masks)

    @property
    def ranks(self) -> NDArray[np.uint8]:
        return self._words.view(np.uint8).reshape(-1, 4, 4)

    def deal(self, seeds: Sequence[int]) -> None:
        self.games[:] = 0
        self.games[stepping.SEED] = seeds
        self.step()

    def load(self, rules: Twenty48) -> None:
        """Put another game's position on every board, under the same rules."""
        board = rules.start().board
        limit = GOAL if rules.rule_set == "course" else 2 * _TOP_TILE
        if rules.rule_set != self._rules.rule_set or largest(board) >= limit:
            raise BadInput(
                f"The native vector environment keeps its rules, and takes tiles below {limit}. "
                'Pass vectorization_mode="sync" for any other.'
            )
        if rules.options.position:
            self.games[stepping.BOARD], self.games[stepping.DRAWS] = pack_board(board) or 0, 0
            stepping.observe(self._tables[-1], self.games, self._words, self.masks)

    def render(self, n: int, mode: str | None) -> Any:
        board = tuple(tuple(rank and 1 << rank for rank in row) for row in self.ranks[n].tolist())
        score, gained = self.games[[stepping.SCORE, stepping.GAINED], n].tolist()
        return render(self._rules, View(board, score, gained=gained), mode)


class Twenty48Env(SoloEnv):
    """What SoloEnv does on a 4x4 board, many times faster. It plays episodes with options."""

    def __init__(self, name: str, settings: Settings, render_mode: str | None = None) -> None:
        super().__init__(name, settings, render_mode)
        self._boards = _Boards(_rules(settings), 1)
        self._in_kernels = True

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        self._in_kernels = not options
        if options:
            return super().reset(seed=seed, options=options)
        gymnasium.Env.reset(self, seed=seed)
        self._boards.deal([game_seed(seed, self.np_random)])
        return self._boards.ranks[0].copy(), self._info(0)

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, Info]:
        if not self._in_kernels:
            return super().step(action)
        boards = self._boards
        boards.actions[0] = check_action(action, Encoding.actions)
        if boards.games.item(stepping.OVER):
            boards.games[stepping.GAINED] = 0
        else:
            boards.step()
        game = boards.games[:, 0].tolist()
        reward, over = float(game[stepping.GAINED]), bool(game[stepping.OVER])
        return boards.ranks[0].copy(), reward, over, False, self._info(game[stepping.SCORE])

    def action_masks(self) -> Mask:
        return self._boards.masks[0].copy() if self._in_kernels else super().action_masks()

    def render(self) -> Any:
        return self._boards.render(0, self.render_mode) if self._in_kernels else super().render()


class Twenty48VectorEnv(VectorEnv[Any, Any, Any]):
    """A game that has ended is dealt again by the next step, whatever its action."""

    metadata = METADATA | {
        "render_modes": ["ansi", "rgb_array"],
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: object,
    ) -> None:
        self._dealer = Dealer("2048", as_settings(options))
        rules = cast(Twenty48, self._dealer.rules)
        if not _fits_kernels(rules) or check_render_mode(render_mode) == "human":
            raise BadInput(
                "The native vector environment plays new 4x4 games, and does not print them. "
                'Pass vectorization_mode="sync" for any other.'
            )
        limit = max_episode_steps
        self._step_limit = None if limit is None else whole(limit, "The step limit", 1, 2**62)
        self.num_envs = whole(num_envs, "The number of environments", 1, MAX_GAMES)
        self._boards = _Boards(rules, self.num_envs)
        self._steps = np.zeros(self.num_envs, np.int64)
        self.render_mode = render_mode
        self.single_observation_space = space_of(Encoding(rules).bounds)
        self.single_action_space = gymnasium.spaces.Discrete(Encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        """As in Gymnasium's own, the games' seeds count up from one that is given."""
        seeds: Sequence[int | None] = [None] * self.num_envs
        if seed is not None:
            seeds = seed if isinstance(seed, Sequence) else range(seed, seed + self.num_envs)
        if len(seeds) != self.num_envs or "reset_mask" in (options or {}):
            raise BadInput(f"All {self.num_envs} games are reset together, with a seed for each.")
        rules = self._dealer.rules_for(options)
        super().reset(seed=seeds[0])
        self._steps[:] = 0
        self._boards.deal([game_seed(each, self.np_random) for each in seeds])
        if rules is not self._dealer.rules:
            self._boards.load(cast(Twenty48, rules))
        return self._boards.ranks.copy(), self._info()

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        boards, actions = self._boards, np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu" or _wild(actions):
            raise IllegalMove(f"The actions are {self.num_envs} whole numbers from 0 to 3.")
        boards.actions[:] = actions
        if self._step_limit:
            self._steps = np.where(boards.games[stepping.OVER], 0, self._steps + 1)
        boards.step()
        rewards = boards.games[stepping.GAINED].astype(np.float64)
        over = boards.games[stepping.OVER].astype(bool)
        truncated = np.zeros_like(over)
        if self._step_limit:
            truncated = self._steps >= self._step_limit
            boards.games[stepping.OVER] |= truncated
        return boards.ranks.copy(), rewards, over, truncated, self._info()

    def action_masks(self) -> Mask:
        return self._boards.masks.copy()

    def render(self) -> Any:
        mode = self.render_mode
        return tuple(self._boards.render(n, mode) for n in range(self.num_envs)) if mode else None

    def _info(self) -> Info:
        scores, present = self._boards.games[stepping.SCORE], np.ones(self.num_envs, bool)
        info = {"action_mask": self.action_masks(), "score": scores.copy()}
        return info | {"_action_mask": present, "_score": present}


def _rules(settings: Settings) -> Twenty48:
    return cast(Twenty48, catalog.make_rules("2048", settings))


def _fits_kernels(rules: Twenty48) -> bool:
    return rules.options.size == 4 and rules.options.position is None


def _wild(actions: NDArray[Any]) -> bool:
    return bool(np.count_nonzero(actions >> 2))
