"""How squares and tiles look."""

from functools import lru_cache

from tilenook.drawing.cells import BETTER, BOTH, PLAYED, Face, glaring, solid
from tilenook.drawing.look import Ink, Look, blend
from tilenook.games.scrabble.board import (
    CENTRE,
    EMPTY,
    PREMIUMS,
    SQUARES,
    Exchange,
    Move,
    Pass,
    Placement,
    Play,
    Square,
)
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import TileSet

PREMIUM_NAMES = {"'": "2L", '"': "3L", "-": "2W", "=": "3W"}
_HUES = {"'": "#5fb0d8", '"': "#2a62d8", "-": "#e08a9b", "=": "#dc3434"}
_SAFE_HUES = {"'": "#56b4e9", '"': "#0062d2", "-": "#e6b050", "=": "#d55e00"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_WOOD, _FRESH_WOOD, _BLANK_INK = "#ecd5a2", "#cdbbf5", "#9c1f5f"


@lru_cache(maxsize=64)
def square_face(premium: str, look: Look, shaded: bool = False) -> Face:
    if premium == EMPTY:
        back = blend(look.surface, look.raised, 0.55 if shaded else 0.2)
        back = back if look.dark else blend(back, "#ffffff", 0.4)
        return Face("" if look.colour else "·", Ink(look.muted, back))
    hue = (_SAFE_HUES if look.theme == "colour-blind" else _HUES)[premium]
    back = blend(look.background, hue, 0.5 if look.dark else 0.55)
    name = PREMIUM_NAMES[premium]
    return Face(f" {name if look.colour else name.lower()}", Ink(blend(back, look.text, 0.7), back))


def tile_text(tile: str, tiles: TileSet) -> str:
    """A played blank is in lower case, and has no value."""
    value = "" if tile.islower() else str(tiles.value(tile)).translate(_SUBSCRIPTS)
    return f" {tile}{value:1}"


def tile_face(tile: str, tiles: TileSet, look: Look, *, fresh: bool = False) -> Face:
    ink = glaring(_FRESH_WOOD if fresh else _WOOD if look.dark else "#e2bd78", look)
    fore = _BLANK_INK if tile.islower() else ink.fore
    return Face(tile_text(tile, tiles), ink._replace(fore=fore, underline=fresh))


def board_faces(view: View, tiles: TileSet, look: Look, *, chequered: bool) -> dict[Square, Face]:
    """The position, with the last play underlined."""
    plays = [turn.squares for turn in view.history if turn.squares and not turn.withdrawn]
    last = plays[-1] if plays else ()
    faces = {}
    for square in SQUARES:
        row, column = square
        if (tile := view.board[row][column]) != EMPTY:
            faces[square] = tile_face(tile, tiles, look, fresh=square in last)
        else:
            face = square_face(PREMIUMS[row][column], look, not chequered or sum(square) % 2 == 1)
            faces[square] = face._replace(text="★") if square == CENTRE else face
    return faces


def draft_faces(placement: Placement, tiles: TileSet, colour: str) -> dict[Square, Face]:
    return {at: Face(tile_text(tile, tiles), solid(colour)) for at, tile in placement.items()}


def marked_faces(made: Move | None, offered: Move | None, look: Look) -> dict[Square, Face]:
    """Where the two put different tiles on one square, it shows both, the played one first."""
    played, better = (move.placement if isinstance(move, Play) else {} for move in (made, offered))
    ink = solid(look.accent if offered is None else look.warning)
    faces = {at: Face(tile, ink, PLAYED) for at, tile in played.items()}
    for at, tile in better.items():
        if at not in played:
            faces[at] = Face(tile, solid(look.good), BETTER)
        elif played[at] == tile:
            faces[at] = Face(tile, solid(look.text), BOTH)
        else:
            faces[at] = Face(f"{played[at]}/{tile}", solid(look.text))
    return faces


def legend(played: Move | None, better: Move | None, look: Look) -> list[tuple[str, Ink, str]]:
    marks = (
        (played, PLAYED, "played", look.accent if better is None else look.warning),
        (better, BETTER, "better", look.good),
    )
    return [
        (" ".join(frame), solid(colour), _named(word, move))
        for move, frame, word, colour in marks
        if move is not None
    ]


def _named(word: str, move: Move) -> str:
    """A play shows on the board. Other moves have to be told."""
    if isinstance(move, Exchange):
        return f"{word}: -{move.tiles or move.unknown}"
    return f"{word}: pass" if isinstance(move, Pass) else word
