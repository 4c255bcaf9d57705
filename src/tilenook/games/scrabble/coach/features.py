"""What anyone can see of a move: its squares, its words and what it keeps. No engine is needed."""

import unicodedata
from typing import NamedTuple

from tilenook.games.scrabble.board import (
    EMPTY,
    PREMIUMS,
    SQUARES,
    Board,
    Exchange,
    Layout,
    Move,
    Play,
    Square,
    score_play,
    step,
    tile_at,
    with_tiles,
)
from tilenook.games.scrabble.coach.remarks import Outline
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.text import move_phrase
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE, TileSet, without

TRIPLE_WORD = "="


class Premium(NamedTuple):
    points: int
    """What the squares of this kind add to a play."""
    square: Square
    sign: str


def laid(move: Move) -> int:
    return len(move.tiles) if isinstance(move, Play) else 0


def kept(view: View, move: Move) -> str:
    return without(view.rack, move.tiles) if isinstance(move, Play | Exchange) else view.rack


def outline_of(rules: Scrabble, view: View, move: Move) -> Outline:
    """Without the outlook, which only a search gives."""
    leave = rules.tiles.spell(" ".join(kept(view, move)))
    if isinstance(move, Play):
        name, score = str(move_phrase(rules, view, move)), rules.preview(view, move).score
        return Outline("play", name, score, leave, 0, 0, False, laid(move))
    if isinstance(move, Exchange):
        name = rules.tiles.spell(move.tiles, brackets=True)
        return Outline("exchange", name, 0, leave, 0, 0, False)
    return Outline("pass", "", 0, leave, 0, 0, False)


def premiums_used(
    board: Board, move: Move, tiles: TileSet, premiums: tuple[str, ...]
) -> dict[str, Premium]:
    """By their signs, for a move in its standard form."""
    if not isinstance(move, Play):
        return {}

    def score_without(sign: str) -> int:
        layout = Layout(tuple(row.replace(sign, EMPTY) for row in premiums))
        return score_play(board, move, tiles, layout).score

    squares = {premiums[row][column]: (row, column) for row, column in move.placement}
    squares.pop(EMPTY, None)
    whole = score_without(EMPTY)
    return {sign: Premium(whole - score_without(sign), at, sign) for sign, at in squares.items()}


def open_triples(
    board: Board, move: Move | None, premiums: tuple[str, ...] = PREMIUMS
) -> set[Square]:
    """The free triple word squares that have a tile to play from, in their line and near."""
    after = with_tiles(board, move.placement) if isinstance(move, Play) else board

    def is_open(square: Square, across: bool, way: int) -> bool:
        line = [step(square, across, way * count) for count in range(1, RACK_SIZE + 1)]
        return any(tile_at(after, at) for at in line)

    return {
        square
        for square in SQUARES
        if premiums[square[0]][square[1]] == TRIPLE_WORD and not tile_at(after, square)
        for across in (True, False)
        # A word along an edge is what players mean by a way to a triple.
        if square[not across] in (0, 14)
        for way in (-1, 1)
        if is_open(square, across, way)
    }


def mix(leave: str, tiles: TileSet) -> tuple[int, int]:
    """Vowels and consonants. A letter of another alphabet, like a blank, is neither."""
    letters = [unicodedata.normalize("NFD", tiles.spell(tile))[0] for tile in leave]
    vowels = sum(letter in "AEIOU" for letter in letters)
    return vowels, sum("A" <= letter <= "Z" for letter in letters) - vowels


def is_lopsided(leave: str, tiles: TileSet) -> bool:
    vowels, consonants = mix(leave, tiles)
    return vowels - consonants >= 2 or consonants - vowels >= 3


def twins(leave: str) -> list[str]:
    return sorted({tile for tile in leave if leave.count(tile) > 1} - {BLANK})
