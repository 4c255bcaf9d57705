"""A word as it is being typed. Only the keys are kept, so it can be moved and turned whole."""

from typing import NamedTuple

from tilenook.games.scrabble.board import (
    CENTRE,
    EMPTY,
    Board,
    Play,
    Square,
    on_board,
    step,
    tile_at,
)
from tilenook.games.scrabble.tiles import BLANK, as_held, without


class Laid(NamedTuple):
    placement: dict[Square, str]
    cursor: Square
    """Where the next letter would go, which may be just off the board."""
    fits: bool = True

    @property
    def tiles(self) -> str:
        return as_held("".join(self.placement.values()))


class TypedWord(NamedTuple):
    start: Square = CENTRE
    across: bool = True
    typed: str = ""
    """A capital asks for a blank."""

    @classmethod
    def of(cls, play: Play, board: Board) -> "TypedWord":
        letters = (
            tile_at(board, square).lower() if tile == EMPTY else tile.swapcase()
            for square, tile in zip(play.squares, play.word, strict=True)
        )
        return cls((play.row, play.column), play.across, "".join(letters))

    def lay(self, board: Board, rack: str) -> Laid:
        """Tiles that are in the way may be spelled out or left out."""
        placement: dict[Square, str] = {}
        square, typed = self.start, self.typed
        while typed:
            if old := self.tiles_from(board, square):
                spelled = typed[: len(old)]
                if old.startswith(spelled.lower()):
                    square, typed = step(square, self.across, len(spelled)), typed[len(old) :]
                else:
                    square = step(square, self.across, len(old))
            elif on_board(square):
                placement[square] = _tile_for(typed[0], rack)
                rack = without(rack, as_held(placement[square]))
                square, typed = step(square, self.across), typed[1:]
            else:
                return Laid(placement, square, fits=False)
        return Laid(placement, square)

    def tiles_from(self, board: Board, square: Square) -> str:
        """The unbroken letters from this square on, in lower case."""
        letters = ""
        while tile := tile_at(board, step(square, self.across, len(letters))):
            letters += tile.lower()
        return letters


def _tile_for(key: str, rack: str) -> str:
    blank = BLANK in rack and (key.isupper() or key.upper() not in rack)
    return key.lower() if blank else key.upper()
