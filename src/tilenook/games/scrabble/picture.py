"""Scrabble on a review's HTML page."""

from collections.abc import Iterator, Sequence

from tilenook.core.language import N_, _
from tilenook.core.remarks import say
from tilenook.drawing.svg import INK, Figure, Mark, label, picture, square
from tilenook.games.scrabble.board import (
    COLUMNS,
    EMPTY,
    SIZE,
    SQUARES,
    Exchange,
    Move,
    Play,
    fit,
)
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.text import move_phrase

_PITCH = 25
_TILE, _PLAIN, _LABELS = "#f2cf85", "#ece6d8", "#8a8378"
_PREMIUMS = {
    "'": (N_("2L"), "#d3e5f0"),
    '"': (N_("3L"), "#aacde6"),
    "-": (N_("2W"), "#f3d9d6"),
    "=": (N_("3W"), "#eab0a8"),
}


def figures(
    rules: Scrabble, view: View, names: Sequence[str], marks: Sequence[Mark[Move]]
) -> Iterator[Figure]:
    """A board for each move, since two plays may want the same squares."""
    if not marks:
        scores = ", ".join(f"{n} {score}" for n, score in zip(names, view.scores, strict=True))
        yield Figure(scores, _draw(rules, view, None, INK, ""))
    for move, name, colour, __ in marks:
        caption = f"{name}: {_told(rules, view, move)}"
        yield Figure(caption, _draw(rules, view, move, colour, view.rack))


def squares(rules: Scrabble, view: View) -> list[list[tuple[str, str]]]:
    def look(tile: str, premium: str) -> tuple[str, str]:
        if tile != EMPTY:
            return rules.tiles.spell(tile), _TILE
        return "", _PREMIUMS.get(premium, ("", _PLAIN))[1]

    return [list(map(look, *rows)) for rows in zip(view.board, rules.layout.premiums, strict=True)]


def _told(rules: Scrabble, view: View, move: Move) -> str:
    name = say(move_phrase(rules, view, move))
    if not isinstance(move, Play):
        return name
    return _("{move} for {score}").format(move=name, score=rules.preview(view, move).score)


def _draw(rules: Scrabble, view: View, move: Move | None, colour: str, rack: str) -> str:
    laid = fit(view.board, move).placement if isinstance(move, Play) else {}
    parts = []
    for line, letter in enumerate(COLUMNS):
        middle = (line + 1.5) * _PITCH
        parts.append(label(middle, 0.6 * _PITCH, letter, 11, _LABELS))
        parts.append(label(0.5 * _PITCH, middle, line + 1, 11, _LABELS))
    for row, column in SQUARES:
        x, y, tile = (column + 1) * _PITCH, (row + 1) * _PITCH, view.board[row][column]
        if (row, column) in laid:
            parts.append(_tile(rules, x, y, laid[row, column], colour))
        elif tile != EMPTY:
            parts.append(_tile(rules, x, y, tile))
        else:
            premium, fill = _PREMIUMS.get(rules.layout.premiums[row][column], ("", _PLAIN))
            parts.append(square(x, y, _PITCH - 1, fill))
            parts.append(label(x + 12, y + 12, _(premium), 9, _LABELS) if premium else "")
    spent = list(move.tiles) if isinstance(move, Play | Exchange) else []
    for place, tile in enumerate(rack, 5):
        used = tile in spent
        if used:
            spent.remove(tile)
        parts.append(_tile(rules, place * _PITCH, (SIZE + 1.5) * _PITCH, tile, colour * used))
    width = (SIZE + 1) * _PITCH
    about = _("The board, and the rack {rack}").format(rack=rules.tiles.spell(rack, brackets=True))
    return picture(width, width + 40 * bool(rack), parts, about if rack else _("The board"))


def _tile(rules: Scrabble, x: float, y: float, tile: str, colour: str = "") -> str:
    """A tile of the move is light on dark, so that it stands out without its colour too."""
    ink, value = "#ffffff" if colour else INK, 0 if tile.islower() else rules.tiles.value(tile)
    letters = rules.tiles.spell(tile)
    return (
        square(x, y, _PITCH - 1, colour or _TILE, rx=3)
        + label(x + 9 + len(letters), y + 11, letters, 15 if len(letters) == 1 else 11, ink)
        + label(x + 19.5, y + 19, value or "", 7, ink)
    )
