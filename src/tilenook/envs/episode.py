"""A match played by numbered actions, of which a move may take several."""

from operator import index
from typing import Any, Protocol, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilenook import catalog
from tilenook.api import start_match
from tilenook.core.chance import LARGEST_SEED
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.game import AnyGame

Mask: TypeAlias = NDArray[np.int8]
Bounds: TypeAlias = tuple[NDArray[Any], NDArray[Any]]

METADATA = {"render_modes": ["ansi", "human"], "render_fps": 4}


class Encoding(Protocol):
    """What each game's encoding.py has. `chosen` is the actions so far of a move not yet whole."""

    actions: int
    bounds: Bounds | dict[str, Bounds]

    def observe(self, view: Any, chosen: tuple[int, ...]) -> Any: ...

    def mask(self, view: Any, chosen: tuple[int, ...]) -> Mask: ...

    def move(self, view: Any, chosen: tuple[int, ...]) -> object | None: ...


class Episode:
    _chosen: tuple[int, ...]
    _mask: Mask

    def __init__(self, game: AnyGame, encoding: Encoding, seed: int) -> None:
        self.match = start_match(game, seed)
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

    def _begin_move(self) -> None:
        self._view = self.match.view()
        self._chosen = ()
        self._mask = (
            np.zeros(self._encoding.actions, np.int8)
            if self.match.finished
            else self._encoding.mask(self._view, ())
        )


def encoding_of(game: AnyGame) -> Encoding:
    encoding: Encoding = catalog.entry(game.name).part("encoding").Encoding(game)
    return encoding


def space_of(bounds: Bounds | dict[str, Bounds]) -> spaces.Space[Any]:
    if isinstance(bounds, dict):
        return spaces.Dict({name: space_of(part) for name, part in bounds.items()})
    return spaces.Box(*bounds, dtype=bounds[0].dtype.type)


def game_seed(seed: int | None, generator: np.random.Generator) -> int:
    """A seed that is given is the game's own, so `Game` and `--seed` deal the same game."""
    return int(generator.integers(LARGEST_SEED)) if seed is None else seed & LARGEST_SEED


def check_action(action: SupportsIndex, actions: int) -> int:
    try:
        if 0 <= (number := index(action)) < actions:
            return number
    except TypeError:
        pass
    raise IllegalMove(f"An action is a whole number from 0 to {actions - 1}, not {action!r}.")


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi", "human"):
        raise BadInput(f"The render mode must be ansi or human, not {mode!r}.")
    return mode


def rendered(text: str, mode: str | None) -> str | None:
    if mode == "human":
        print(text, end="\n\n")
    return text if mode == "ansi" else None
