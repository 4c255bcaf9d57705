"""Every legal play, found the plain way. The engine's fast generator is held to this one."""

from collections.abc import Iterator

from tilenook.games.scrabble.board import (
    EMPTY,
    EMPTY_BOARD,
    SIZE,
    SQUARES,
    Board,
    Play,
    Square,
    is_anchor,
    play_of,
    run_through,
    step,
    tile_at,
)
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.tiles import BLANK


def legal_plays(board: Board, rack: str, lexicon: Lexicon) -> list[Play]:
    """Each distinct play in its standard form. On the empty board, only those across."""
    anchors = {at for at in SQUARES if not tile_at(board, at) and is_anchor(board, at)}
    plays: set[Play] = set()
    for across in (True,) if board == EMPTY_BOARD else (True, False):
        crossings = {square: _crossing(board, square, not across) for square in anchors}
        for start in (each for each in SQUARES if not tile_at(board, step(each, across, -1))):
            squares = [step(start, across, n) for n in range(SIZE - start[across])]
            for word in _words_on(board, squares, crossings, rack, lexicon):
                plays.add(play_of(board, Play(*start, across, word).placement))
    return sorted(plays, key=lambda play: (not play.across, play.row, play.column, play.word))


def _words_on(
    board: Board,
    squares: list[Square],
    crossings: dict[Square, tuple[str, str]],
    rack: str,
    lexicon: Lexicon,
) -> Iterator[str]:
    """The words that begin on the first square, join the game and make only words the other way."""
    joins = next((at for at, square in enumerate(squares) if square in crossings), None)
    if joins is None:
        return
    old = [tile_at(board, square).upper() for square in squares] + [""]
    if old[: joins + 1].count("") > len(rack):
        return

    def extend(word: str, written: str, left: str) -> Iterator[str]:
        at = len(word)
        if old[at]:
            yield from extend(word + old[at], written + EMPTY, left)
            return
        if at > joins and word in lexicon:
            yield written
        if at == len(squares) or not left:
            return
        before, after = crossings.get(squares[at], ("", ""))
        for letter in lexicon.next_letters(word):
            if letter not in left and BLANK not in left:
                continue
            if (before or after) and before + letter + after not in lexicon:
                continue
            for tile, shown in ((letter, letter), (BLANK, letter.lower())):
                if tile in left:
                    yield from extend(word + letter, written + shown, left.replace(tile, "", 1))

    yield from extend("", "", rack)


def _crossing(board: Board, square: Square, across: bool) -> tuple[str, str]:
    """The letters that run up to a square, and those that run on from it."""
    run = run_through(board, square, across)
    letters = [tile_at(board, each).upper() for each in run]
    at = run.index(square)
    return "".join(letters[:at]), "".join(letters[at + 1 :])
