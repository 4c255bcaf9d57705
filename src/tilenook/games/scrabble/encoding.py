"""Scrabble for learning agents. Plays are too many to number, so a move is spelled in actions.

A play is the square of its first new tile with a direction, then each new tile, then DONE. An
exchange is EXCHANGE, then its tiles in the rack's order, then DONE. DONE alone passes.
"""

from functools import cached_property
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilenook.core.engine import AnyEngine, Budget
from tilenook.games.scrabble.board import (
    EMPTY,
    SIZE,
    Exchange,
    Move,
    Pass,
    Play,
    step,
    tile_at,
    with_tiles,
)
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import MAX_SCORELESS, View
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE, as_held, without

DOWN = SIZE * SIZE
EXCHANGE, DONE, FIRST_TILE = range(2 * DOWN, 2 * DOWN + 3)

Spelling: TypeAlias = tuple[int, ...]
_MAX_POINTS = 10_000


class Encoding:
    def __init__(self, rules: Scrabble) -> None:
        self._rules = rules
        letters, most = rules.tiles.letters, len(rules.tiles.bag)
        self._kinds = letters + BLANK
        self._tiles = self._kinds + letters.lower()
        self._tile_actions = {tile: FIRST_TILE + n for n, tile in enumerate(self._tiles)}
        self.actions = FIRST_TILE + len(self._tiles)
        self._spelled: tuple[View | None, dict[Spelling, Move]] = None, {}
        self.bounds = {
            "board": _between((SIZE, SIZE), 0, len(self._tiles)),
            "draft": _between((RACK_SIZE + 1,), -1, self.actions - 1),
            "rack": _between((len(self._kinds),), 0, RACK_SIZE),
            "unseen": _between((len(self._kinds),), 0, most),
            "scores": _between((rules.seats,), -_MAX_POINTS, _MAX_POINTS),
            "counts": _between((2,), 0, max(most, MAX_SCORELESS)),
        }

    def observe(self, view: View, chosen: Spelling) -> dict[str, NDArray[np.int16]]:
        """The tiles chosen so far have left the rack and, in a play, lie on the board."""
        tiles = "".join(self._tiles[action - FIRST_TILE] for action in chosen[1:])
        board, rack = view.board, without(view.rack, as_held(tiles))
        if tiles and chosen[0] != EXCHANGE:
            start, across = divmod(chosen[0] % DOWN, SIZE), chosen[0] < DOWN
            line = (step(start, across, n) for n in range(SIZE))
            free = (square for square in line if not tile_at(view.board, square))
            board = with_tiles(board, dict(zip(free, tiles, strict=False)))
        scores = view.scores[view.seat :] + view.scores[: view.seat]
        parts = {
            "board": [[self._tiles.find(tile) + 1 for tile in row] for row in board],
            "draft": [*chosen, *[-1] * (RACK_SIZE + 1 - len(chosen))],
            "rack": [rack.count(kind) for kind in self._kinds],
            "unseen": [view.unseen.count(kind) for kind in self._kinds],
            "scores": np.clip(scores, -_MAX_POINTS, _MAX_POINTS),
            "counts": [view.bag, view.scoreless],
        }
        return {name: np.array(part, np.int16) for name, part in parts.items()}

    def mask(self, view: View, chosen: Spelling) -> NDArray[np.int8]:
        """The actions that lead on to some legal move."""
        mask, at = np.zeros(self.actions, np.int8), len(chosen)
        mask[[spelling[at] for spelling in self._moves(view) if spelling[:at] == chosen]] = 1
        return mask

    def move(self, view: View, chosen: Spelling) -> Move | None:
        return self._moves(view).get(chosen)

    @cached_property
    def _engine(self) -> AnyEngine:
        from tilenook.games.scrabble.engine.engine import Engine

        return Engine(self._rules)

    def _moves(self, view: View) -> dict[Spelling, Move]:
        if self._spelled[0] != view:
            # An agent never challenges, and its pass accepts a play that ends the game.
            plays = () if view.must_answer else self._engine.rank(view, Budget(nodes=0)).moves
            moves = [Pass(), *(self._rules.read_move(play.move) for play in plays)]
            if not view.must_answer:
                sizes = range(1, self._rules.tiles.most_to_exchange(view.bag) + 1)
                moves += (Exchange("".join(c)) for n in sizes for c in combinations(view.rack, n))
            self._spelled = view, {self._spell(move): move for move in moves}
        return self._spelled[1]

    def _spell(self, move: Move) -> Spelling:
        if not isinstance(move, Play | Exchange):
            return (DONE,)
        if isinstance(move, Exchange):
            first, tiles = EXCHANGE, move.tiles
        else:
            old = len(move.word) - len(move.word.lstrip(EMPTY))
            row, column = step((move.row, move.column), move.across, old)
            first, tiles = DOWN * (not move.across) + SIZE * row + column, move.word
        return (first, *(self._tile_actions[tile] for tile in tiles if tile != EMPTY), DONE)


def _between(
    shape: tuple[int, ...], lowest: int, highest: int
) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    return np.full(shape, lowest, np.int16), np.full(shape, highest, np.int16)
