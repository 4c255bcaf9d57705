"""A match played by numbered actions, of which a move may take several."""

import warnings
from operator import index
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilenook import catalog
from tilenook.api import as_settings, start_match
from tilenook.core.chance import MAX_SEED
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.rules import AnyRules
from tilenook.core.settings import Settings
from tilenook.core.text import listed
from tilenook.envs.frames import draw_frame
from tilenook.game_modules import Encoding

Mask: TypeAlias = NDArray[np.int8]
Bounds: TypeAlias = tuple[NDArray[Any], NDArray[Any]]

_DEFAULTS = {"scrabble": {"lexicon": "standard"}}
_RENDER_MODES = ["ansi", "human", "rgb_array"]
METADATA = {"render_modes": _RENDER_MODES, "render_fps": 4}


class Episode:
    _chosen: tuple[int, ...]
    _mask: Mask

    def __init__(self, rules: AnyRules, encoding: Encoding[Any, Any], seed: int) -> None:
        self.match = start_match(rules, seed)
        self._encoding = encoding
        self._begin_move()

    def observe(self, seat: int) -> Any:
        if seat == self.match.turn:
            return self._encoding.observe(self._view, self._chosen)
        return self._encoding.observe(self.match.view(seat), ())

    def mask(self, seat: int) -> Mask:
        return self._mask.copy() if seat == self.match.turn else np.zeros_like(self._mask)

    def act(self, action: SupportsIndex) -> bool:
        """Returns whether the action was legal. If not, nothing changes."""
        number = check_action(action, self._encoding.actions)
        if not self._mask[number]:
            return False
        self._chosen += (number,)
        if (move := self._encoding.move(self._view, self._chosen)) is None:
            self._mask = self._encoding.mask(self._view, self._chosen)
        else:
            self.match.play(move)
            self._begin_move()
        return True

    def resign(self, seat: int) -> None:
        self.match.resign(seat)
        self._begin_move()

    def render(self, mode: str | None) -> Any:
        return render(self.match.rules, self.match.view(), mode)

    def _begin_move(self) -> None:
        self._view = self.match.view()
        self._chosen = ()
        self._mask = (
            np.zeros(self._encoding.actions, np.int8)
            if self.match.finished
            else self._encoding.mask(self._view, ())
        )


class Dealer:
    """Begins an environment's episodes."""

    def __init__(self, name: str, settings: Settings) -> None:
        self.rules, self._settings = _make_rules(name, settings), settings
        self.encoding = encoding_of(self.rules)

    def deal(self, rules: AnyRules, seed: int | None, generator: np.random.Generator) -> Episode:
        encoding = self.encoding if rules is self.rules else encoding_of(rules)
        return Episode(rules, encoding, game_seed(seed, generator))

    def rules_for(self, options: dict[str, Any] | None) -> AnyRules:
        """The `options` of `reset` are the game's own, for that episode only."""
        game, options = self.rules.name, options or {}
        known = {setting.name for setting in catalog.spec(game).settings}
        for name in options.keys() - known:
            warnings.warn(f"{game} has no option {name!r}, so reset ignores it.", stacklevel=3)
        if not (chosen := as_settings({name: options[name] for name in options.keys() & known})):
            return self.rules
        other = _make_rules(game, {**self._settings, **chosen})
        is_alike = space_of(encoding_of(other).bounds) == space_of(self.encoding.bounds)
        if other.seats != self.rules.seats or not is_alike:
            raise BadInput("Those options change the observations. Make an environment with them.")
        return other


def game_seed(seed: int | None, generator: np.random.Generator) -> int:
    """A seed that is given is the game's own, so `Game` and `--seed` deal the same game."""
    return int(generator.integers(MAX_SEED)) if seed is None else seed & MAX_SEED


def _make_rules(name: str, settings: Settings) -> AnyRules:
    """A versioned environment keeps its defaults, unless a keyword or a position names others."""
    chosen = catalog.spec(name).setup.for_position(settings.get("position", ""), settings)
    return catalog.make_rules(name, {**_DEFAULTS.get(name, {}), **chosen})


def encoding_of(rules: AnyRules) -> Encoding[Any, Any]:
    encoding = catalog.spec(rules.name).programs.encoding
    assert encoding
    return encoding(rules)


def space_of(bounds: Bounds | dict[str, Bounds]) -> spaces.Space[Any]:
    if isinstance(bounds, dict):
        return spaces.Dict({name: space_of(part) for name, part in bounds.items()})
    return spaces.Box(*bounds, dtype=bounds[0].dtype.type)


def check_action(action: SupportsIndex, actions: int) -> int:
    try:
        if 0 <= (number := index(action)) < actions:
            return number
    except TypeError:
        pass
    raise IllegalMove(f"An action is a whole number from 0 to {actions - 1}, not {action!r}.")


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *_RENDER_MODES):
        raise BadInput(f"The render mode must be {listed(_RENDER_MODES)}, not {mode!r}.")
    return mode


def render(rules: AnyRules, view: Any, mode: str | None) -> Any:
    spec = catalog.spec(rules.name)
    if mode == "rgb_array":
        assert spec.pictures
        return draw_frame(spec.pictures().squares(rules, view))
    text = spec.draw(rules, view, [f"Player {n + 1}" for n in range(rules.seats)])
    if mode == "human":
        print(text, end="\n\n")
    return text if mode == "ansi" else None
