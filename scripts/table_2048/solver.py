"""Solving the boards with some number of walls, as far as good play meets them.

Every move adds a 2 or a 4, so afterstates fall into layers by the sum of their small tiles. A pass
goes forwards to find the boards that good play meets most, and then backwards to solve them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.bitboard import (
    LOW_BITS,
    Slides,
    cells_of_rank,
    empty_cells,
    make_slides,
    slide,
)
from tilenook.games.twenty48.engine.network import Weights, images
from tilenook.games.twenty48.engine.snake import laid_along_snake
from tilenook.games.twenty48.engine.solved_table import WALL_RANK, table_key, wall_cells
from tilenook.games.twenty48.engine.survival import estimate_risk
from tilenook.games.twenty48.options import Options
from tilenook.kernels import count_bits, kernel

Boards = NDArray[np.int64]
Numbers = NDArray[np.float32]

LAST_SUM = 1024 + 80
_FOURS = Options("classic").percent_fours / 100
_LEEWAY = {4: 0.008, 5: 0.008, 6: 0.04, 7: 0.2}
"""By the number of tiles from 512 up: the share of its chance that a move may lose and be tried."""
_FIRST_GUESS = {4: 0.98, 5: 0.8, 6: 0.08}
"""By the number of walls. It must be low, or play flees from solved boards to hopeful ones."""
_ENDS = (0x11111, 0x11111, 1.0), (0x1111_1111_0000_0111, 0x111, 0.95)
"""What a fifth wall is worth if these cells hold these walls: in a snake, or in two rows."""
_UNTIDY_END = 0.6
"""Such a 1024 often comes too late to save the game."""
_SIX_RANKS = 0xABCDEF


class Known(NamedTuple):
    """Two values for each of some sorted keys."""

    keys: Boards = np.zeros(1, np.int64)
    values: Numbers = np.zeros((2, 1), np.float32)

    def look_up(self, keys: Boards) -> tuple[Numbers, NDArray[np.bool]]:
        places = np.searchsorted(self.keys[:-1], keys)
        is_known = self.keys[places] == keys
        return self.values[:, places] * is_known, is_known

    def updated(self, keys: Boards, values: Numbers) -> "Known":
        merged, first = np.unique(np.concatenate([keys, self.keys]), return_index=True)
        return Known(merged, np.hstack([values, self.values])[:, first])


class Layer(NamedTuple):
    boards: Boards = np.zeros(0, np.int64)
    """Those that the kept boards of the two layers before lead to. 0 stands for no move."""
    values: Numbers = np.zeros((2, 0), np.float32)
    """A row of chances, for which an unsolved board is lost, and one of hopes, which guess it."""
    replies: NDArray[np.int32] = np.zeros((4, 0), np.int32)
    """For each direction, the number of the board that follows each new tile."""
    kept: NDArray[np.int64] = boards
    """The numbers of the boards to solve."""
    visits: Numbers = np.zeros(0, np.float32)
    """How likely play is to meet each kept board."""
    room: NDArray[np.int64] = boards
    """Each kept board's empty cells."""


class Solver:
    def __init__(self, walls: int, survival: Weights, starts: dict[int, float]) -> None:
        """`starts` has boards, as keys of the table, and how often play begins from each."""
        self._walls, self._survival, self._slides = walls, survival, make_slides()
        self._starts, self._start_visits = np.array([*starts]), np.array([*starts.values()])
        self._start_sums = small_sums(self._starts)
        self.solved = dict.fromkeys(range(0, LAST_SUM, 2), Known())
        self._usual = dict(self.solved)
        """For each place of the large tiles, the mean hope and safety of the likely boards."""
        self.ends: dict[int, float] = {}
        """The boards on which the last pass made its 1024, as starts for one more wall."""

    def improve(self, width: int, sharpness: float) -> None:
        """Solve up to `width` boards of each sum."""
        layers = list(self.go_forwards(width, sharpness))
        sums = [np.zeros((2, len(layer.kept)), np.float32) for layer in layers]
        while layers:
            layer = layers.pop()
            layer.values[:, layer.kept] = sums.pop()
            self._remember(2 * len(layers), layer)
            best = layer.values[:, layer.replies].max(1)
            for back, odds in ((1, 1 - _FOURS), (2, _FOURS)):
                if len(layers) >= back and len(room := layers[-back].room):
                    ours, best = np.hsplit(best, [room.sum()])
                    sums[-back] += odds * np.add.reduceat(ours, room.cumsum() - room, 1) / room

    def chance(self, board: int) -> float:
        boards = np.array([board])
        return float(self.solved[small_sums(boards)[0]].look_up(boards)[0][0, 0])

    def go_forwards(self, width: int, sharpness: float, guessing: bool = True) -> Iterator[Layer]:
        """The sharper the play, the more it keeps to the best moves."""
        twos = fours = Layer()
        self.ends = {}
        for total in self.solved:
            is_start = self._start_sums == total
            starts, slid = self._starts[is_start], [self._slid(twos, 1), self._slid(fours, 2)]
            boards, numbers = np.unique(np.concatenate([starts, *slid]), return_inverse=True)
            replies = numbers[len(starts) :].astype(np.int32).reshape(-1, 4).T
            values, is_made = self._values(total, boards)
            guide = values[int(guessing)]
            shares = self._shares(total, twos, fours, guide[replies], sharpness)
            visits = np.bincount(replies.ravel(), shares.ravel(), len(boards)).astype(np.float32)
            visits[numbers[: len(starts)]] += self._start_visits[is_start]
            for end in np.flatnonzero(is_made & (visits > 1e-6)):
                key = key_of(boards[end])
                self.ends[key] = self.ends.get(key, 0) + visits[end]
            promise = visits * guide * ~is_made
            kept = np.flatnonzero(promise > 1e-14)
            if len(kept) > width:
                kept = np.sort(kept[np.argpartition(-promise[kept], width)[:width]])
            room = (_ranks(boards[kept]) == 0).sum(1)
            twos, fours = Layer(boards, values, replies, kept, visits[kept], room), twos
            yield twos

    def _slid(self, layer: Layer, rank: int) -> Boards:
        slid = np.empty(4 * layer.room.sum(), np.int64)
        _list_replies(self._slides, layer.boards[layer.kept], rank, slid)
        return slid

    def _values(self, total: int, boards: Boards) -> tuple[Numbers, NDArray[np.bool]]:
        """And whether each board has its 1024.

        The network knows only snakes, so it is trusted just to compare boards that are alike.
        """
        values, is_solved = self.solved[total].look_up(boards)
        new = np.flatnonzero(~is_solved & (boards != 0))
        made, safety, astray = self._judge(boards[new])
        first = np.array([[_FIRST_GUESS[self._walls]], [1]], np.float32)
        usual, is_met = self._usual[total].look_up(_large_tiles(boards[new]))
        hope, usual_safety = np.where(is_met, usual, first)
        guess = hope * np.sqrt(np.minimum(safety / usual_safety, 1))
        values[:, new] = made, np.where(made, made, guess / (1 + self._leeway(total) * astray))
        is_made = np.zeros(len(boards), bool)
        is_made[new] = made
        return values, is_made

    def _shares(
        self, total: int, twos: Layer, fours: Layer, hopes: Numbers, sharpness: float
    ) -> Numbers:
        """How likely each reply is to be played. After bad luck, more of them are tried."""
        room = np.concatenate([twos.room, fours.room])
        visits = np.concatenate([(1 - _FOURS) * twos.visits, _FOURS * fours.visits])
        before = np.concatenate([twos.values[1, twos.kept], fours.values[1, fours.kept]])
        best = hopes.max(0) + np.float32(1e-9)
        leeway = self._leeway(total) + np.maximum(1 - best / (before.repeat(room) + 1e-9), 0)
        regret = np.square(sharpness * (1 - hopes / best) / leeway)
        liking: Numbers = (hopes > 0) / (1 + regret * (1 + regret))
        liking *= (visits / room).astype(np.float32).repeat(room) / (liking.sum(0) + 1e-30)
        return liking

    def _leeway(self, total: int) -> float:
        return _LEEWAY[self._walls + (total >= 512)]

    def _judge(self, boards: Boards) -> Numbers:
        judged = np.zeros((3, len(boards)), np.float32)
        _judge_boards(self._survival, boards, judged)
        return judged

    def _remember(self, total: int, layer: Layer) -> None:
        boards, values = layer.boards[layer.kept], layer.values[:, layer.kept]
        self.solved[total] = self.solved[total].updated(boards, values)
        likely = np.argsort(-layer.visits)[: len(boards) // 8 + 1]
        places, numbers = np.unique(_large_tiles(boards[likely]), return_inverse=True)
        weights = layer.visits[likely].astype(float) ** 2
        pair = values[1, likely], self._judge(boards[likely])[1]
        means = [np.bincount(numbers, weights * x) / np.bincount(numbers, weights) for x in pair]
        self._usual[total] = self._usual[total].updated(places, np.array(means, np.float32) + 1e-6)


def small_sums(boards: Boards) -> NDArray[np.int64]:
    ranks = _ranks(boards)
    return np.asarray(((1 << ranks & ~1) * (ranks < WALL_RANK)).sum(1))


def _ranks(boards: Boards) -> NDArray[np.int64]:
    return boards[:, None] >> np.arange(0, 64, 4) & 15


def _large_tiles(boards: Boards) -> Boards:
    return boards & (boards >> 3 & LOW_BITS) * 15


@kernel
def key_of(board: int) -> int:
    return table_key(board)


@kernel
def _list_replies(slides: Slides, afterstates: Boards, rank: int, replies: Boards) -> None:
    count = 0
    for afterstate in afterstates:
        empty = empty_cells(afterstate)
        while empty:
            cell = empty & -empty
            empty ^= cell
            board = afterstate | cell * rank
            for direction in range(4):
                after = slide(slides, board, direction)[0]
                replies[count] = min(images(after)) if after != board else 0
                count += 1


@kernel
def _judge_boards(survival: Weights, boards: Boards, judged: Numbers) -> None:
    """Each one's worth if it has its 1024. If not, its safety, and the walls that nothing holds."""
    for number, board in enumerate(boards):
        walls = wall_cells(board)
        worth, astray = 1.0 if count_bits(walls) > 5 else _UNTIDY_END, 16
        for image in images(walls):
            for cells, expected, value in _ENDS:
                worth = max(worth, value * (image & cells == expected))
            astray = min(astray, count_bits(image & ~(image << 4 & 0x1110_1110 | 0x1_0001)))
        if cells_of_rank(board, WALL_RANK):
            judged[0, number] = worth
        else:
            judged[1, number] = 1 - estimate_risk(survival, laid_along_snake(board, _SIX_RANKS))
            judged[2, number] = astray
