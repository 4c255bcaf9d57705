"""What each move is worth to a person of some level."""

from functools import cache

import numpy as np

from tilenook.games.twenty48.board import DIRECTIONS, Board, Move
from tilenook.games.twenty48.engine import human_network, human_snake
from tilenook.games.twenty48.engine.human_levels import load_person
from tilenook.games.twenty48.engine.rater import legal_values, pack_board, points_lost_by_halving
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import View

_TOP_RANK = 12
"""The model players seldom pass 4096, so larger tiles are read as smaller ones."""
_snake = cache(human_snake.make_snake)


class HumanRater:
    """A `level` here names a network."""

    def __init__(self, options: Options) -> None:
        self._options, self._values = options, np.zeros(4)
        self._people: dict[str, human_network.Person] = {}

    def rate(self, board: Board, level: str) -> dict[Move, float]:
        """Each legal move's further points, or nothing if there is no network for the board."""
        if (packed := pack_board(board, _TOP_RANK)) is None:
            return {}
        human_network.rate_moves(self._person(level), packed, self._values)
        return self._legal_values(board)

    def rate_for_a_snake(self, board: Board, level: str, games: int) -> dict[Move, float]:
        """As `rate`, by so many short games of one who keeps to a snake."""
        packed = pack_board(board, _TOP_RANK) or 0
        human_snake.rate_moves(*self._snake_player(level), packed, games, self._values)
        return self._legal_values(board)

    def suits_a_snake(self, board: Board, move: Move, level: str) -> bool:
        packed = pack_board(board, _TOP_RANK) or 0
        return human_snake.would_make(*self._snake_player(level), packed, DIRECTIONS.index(move))

    def luck(self, board: Board, move: Move, after: View, level: str) -> float:
        if after.newest is None or after.tiles_due:
            return 0
        (row, column), packed = after.newest, pack_board(board, _TOP_RANK) or 0
        tile = after.board[row][column] // 2 << 4 * (4 * row + column)
        return human_network.luck(self._person(level), packed, DIRECTIONS.index(move), tile)

    def _legal_values(self, board: Board) -> dict[Move, float]:
        self._values += points_lost_by_halving(board, _TOP_RANK)
        return legal_values(self._values)

    def _snake_player(self, level: str) -> tuple[human_network.Person, human_snake.Snake]:
        return self._person(level), _snake(looks_ahead=level != "beginner")

    def _person(self, level: str) -> human_network.Person:
        if level not in self._people:
            self._people[level] = load_person(self._options, level)
        return self._people[level]
