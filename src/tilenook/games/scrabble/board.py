"""The board, and how a play lies and scores on it.

A board is its rows from the top, with `.` for an empty square. A square is a row and a column,
from 0. A placement maps squares to the tiles that are put on them.
"""

from collections.abc import Mapping
from math import prod
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.games.scrabble.tiles import RACK_SIZE, TileSet, as_held

Board: TypeAlias = tuple[str, ...]
Square: TypeAlias = tuple[int, int]
Placement: TypeAlias = Mapping[Square, str]

SIZE = 15
SQUARES = [(row, column) for row in range(SIZE) for column in range(SIZE)]
CENTRE = (7, 7)
EMPTY = "."
EMPTY_BOARD: Board = (EMPTY * SIZE,) * SIZE
COLUMNS = "ABCDEFGHIJKLMNO"
BINGO = 50
CLASSIC_BOARDS = "crosswordgame", "standard15"
"""What Macondo and MAGPIE call this layout, in lower case."""

_TOP_HALF = (
    "=..'...=...'..=",
    '.-..."..."...-.',
    "..-...'.'...-..",
    "'..-...'...-..'",
    "....-.....-....",
    '."..."..."...".',
    "..'...'.'...'..",
)
PREMIUMS = (*_TOP_HALF, "=..'...-...'..=", *reversed(_TOP_HALF))
LETTER_TIMES = {"'": 2, '"': 3}
WORD_TIMES = {"-": 2, "=": 3}


class Layout(NamedTuple):
    """How a board scores."""

    premiums: tuple[str, ...] = PREMIUMS
    bingo: int = BINGO


CLASSIC = Layout()


class Play(Struct, frozen=True):
    row: int
    column: int
    across: bool
    word: str
    """Lower case is a blank, and `.` is a tile that is already there."""

    @property
    def squares(self) -> list[Square]:
        return [step((self.row, self.column), self.across, n) for n in range(len(self.word))]

    @property
    def placement(self) -> dict[Square, str]:
        row, column, word = self.row, self.column, self.word
        if self.across:
            return {(row, at): tile for at, tile in enumerate(word, column) if tile != EMPTY}
        return {(at, column): tile for at, tile in enumerate(word, row) if tile != EMPTY}

    @property
    def tiles(self) -> str:
        """What it takes from the rack."""
        return as_held(self.word.replace(EMPTY, ""))


class Exchange(Struct, frozen=True):
    tiles: str
    unknown: int = 0
    """How many were exchanged, where an imported record does not say which."""


class Pass(Struct, frozen=True):
    pass


class Challenge(Struct, frozen=True):
    """Doubts the last play."""

    words: tuple[str, ...] = ()
    """Under five-per-word, those of its words that are doubted. With none named, all are."""


class Accept(Struct, frozen=True):
    """Lets the last play stand, and keeps the turn."""


Move: TypeAlias = Play | Exchange | Pass | Challenge | Accept


def step(square: Square, across: bool, count: int = 1) -> Square:
    row, column = square
    return (row, column + count) if across else (row + count, column)


def on_board(square: Square) -> bool:
    return 0 <= square[0] < SIZE and 0 <= square[1] < SIZE


def tile_at(board: Board, square: Square) -> str:
    """The tile on a square, or "" if it is empty or off the board."""
    return board[square[0]][square[1]].strip(EMPTY) if on_board(square) else ""


def square_name(square: Square) -> str:
    return f"{COLUMNS[square[1]]}{square[0] + 1}"


def tiles_on(board: Board) -> str:
    return as_held("".join(board).replace(EMPTY, ""))


def with_tiles(board: Board, placement: Placement) -> Board:
    rows = list(board)
    for (row, column), tile in placement.items():
        rows[row] = rows[row][:column] + tile + rows[row][column + 1 :]
    return tuple(rows)


def is_anchor(board: Board, square: Square) -> bool:
    """Whether a tile on this empty square would join the game."""
    if board == EMPTY_BOARD:
        return square == CENTRE
    return any(tile_at(board, step(square, way, n)) for way in (True, False) for n in (-1, 1))


def run_through(board: Board, square: Square, across: bool) -> list[Square]:
    """A square, with the unbroken tiles before and after it."""
    run = [square]
    while tile_at(board, before := step(run[0], across, -1)):
        run.insert(0, before)
    while tile_at(board, after := step(run[-1], across)):
        run.append(after)
    return run


def fit(board: Board, play: Play) -> Play:
    """A play in its one standard form, or IllegalMove if it cannot lie on this board."""
    if not all(map(on_board, play.squares)):
        raise IllegalMove(_("The word runs off the board."))
    placement = {}
    for square, tile in zip(play.squares, play.word, strict=True):
        there = tile_at(board, square)
        if not there and tile == EMPTY:
            message = _("There is no tile on {square} to play through.")
            raise IllegalMove(message.format(square=square_name(square)))
        if not there:
            placement[square] = tile
        elif tile.upper() not in (EMPTY, there.upper()):
            message = _("{square} already holds {there}.")
            raise IllegalMove(message.format(square=square_name(square), there=there.upper()))
    return play_of(board, placement)


def play_of(board: Board, placement: Placement) -> Play:
    """The play that puts tiles on these empty squares, or IllegalMove if none does.

    It spans its whole word, with `.` for old tiles. One tile that makes two words reads across.
    """
    if not placement:
        raise IllegalMove(_("A play must put down at least one tile."))
    after = with_tiles(board, placement)
    for across in (True, False):
        run = run_through(after, min(placement), across)
        if len(run) > 1 and placement.keys() <= set(run):
            break
    else:
        if len(placement) > 1:
            raise IllegalMove(_("The tiles must lie in one line, with no gaps."))
    if not any(is_anchor(board, square) for square in placement):
        if board == EMPTY_BOARD:
            message = _("The first word must cover the centre, {square}.")
            raise IllegalMove(message.format(square=square_name(CENTRE)))
        raise IllegalMove(_("The word is not connected to the tiles on the board."))
    if len(run) < 2:
        raise IllegalMove(_("A word needs at least two letters."))
    return Play(*run[0], across, "".join(placement.get(square, EMPTY) for square in run))


class Scored(Struct, frozen=True):
    words: tuple[str, ...]
    """The words made, in capitals, the main word first."""
    points: tuple[int, ...]
    """What each word makes."""
    score: int
    """All the points, with the bonus for using seven tiles."""


def score_play(board: Board, play: Play, tiles: TileSet, layout: Layout = CLASSIC) -> Scored:
    """The words and points of a play that is in its standard form."""
    placement = play.placement
    after = with_tiles(board, placement)
    crossings = (run_through(after, square, not play.across) for square in placement)
    runs = [play.squares, *(run for run in crossings if len(run) > 1)]

    def premium(square: Square, times: dict[str, int]) -> int:
        return times.get(layout.premiums[square[0]][square[1]], 1) if square in placement else 1

    def worth(run: list[Square]) -> int:
        letters = sum(tiles.value(tile_at(after, at)) * premium(at, LETTER_TIMES) for at in run)
        return letters * prod(premium(at, WORD_TIMES) for at in run)

    words = tuple("".join(tile_at(after, at) for at in run).upper() for run in runs)
    points = tuple(map(worth, runs))
    return Scored(words, points, sum(points) + layout.bingo * (len(placement) == RACK_SIZE))
