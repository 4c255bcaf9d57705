"""Battleship for learning agents. An action is a cell, in reading order; a salvo takes several."""

import numpy as np
from numpy.typing import NDArray

from tilenook.core.errors import BadInput
from tilenook.games.battleship.pieces import MISS, Fire, Shot
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View

_UNTRIED, _MISSED, _HIT, _AIMED, _NAMED = range(5)
_OWN_FLEET, _INCOMING = -2, -1


class Encoding:
    def __init__(self, rules: Battleship) -> None:
        options = self._options = rules.options
        if not options.solo and options.setup != "random":
            raise BadInput("In an environment the fleets are placed at random. Leave out setup.")
        self.actions = options.size**2
        planes = _NAMED + len(options.kinds) + (0 if options.solo else 2)
        highest = np.ones((options.size, options.size, planes), np.uint8)
        self.bounds = np.zeros_like(highest), highest
        self._attack_maps: dict[int, tuple[tuple[Shot, ...], NDArray[np.uint8]]] = {}

    def observe(self, view: View, chosen: tuple[int, ...]) -> NDArray[np.uint8]:
        planes = self._attack_map(view).copy()
        for action in chosen:
            planes[*divmod(action, view.size), _AIMED] = 1
        if not self._options.solo:
            own = [cell for piece in view.fleet for cell in piece.cells]
            for plane, cells in (_OWN_FLEET, own), (_INCOMING, [s.cell for s in view.incoming]):
                planes[[r for r, _ in cells], [c for _, c in cells], plane] = 1
        return planes

    def mask(self, view: View, chosen: tuple[int, ...]) -> NDArray[np.int8]:
        mask = self._attack_map(view)[:, :, _UNTRIED].astype(np.int8).ravel()
        mask[list(chosen)] = 0
        return mask

    def move(self, view: View, chosen: tuple[int, ...]) -> Fire | None:
        if len(chosen) < view.shots_due:
            return None
        return Fire(tuple(divmod(action, view.size) for action in chosen))

    def _attack_map(self, view: View) -> NDArray[np.uint8]:
        """Kept from one step to the next, as a game has hundreds of shots and a step adds one."""
        known, planes = self._attack_maps.get(view.seat, ((), self.bounds[0]))
        if not known or view.shots[: len(known)] != known:
            known, planes = (), self.bounds[0].copy()
            planes[:, :, _UNTRIED] = 1
        for cell, mark in view.shots[len(known) :]:
            planes[*cell, _UNTRIED] = 0
            planes[*cell, _MISSED if mark == MISS else _HIT] = 1
            if mark in self._options.kinds:
                planes[*cell, _NAMED + self._options.kinds.index(mark)] = 1
        self._attack_maps[view.seat] = view.shots, planes
        return planes
