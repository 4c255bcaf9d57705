"""How squares and tiles look."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from tilenook.core.language import N_, _
from tilenook.drawing.cells import BETTER, PLAYED, CellStyle, highlighted, solid
from tilenook.drawing.theme import Style, Theme, blend
from tilenook.games.scrabble.board import (
    CENTRE,
    EMPTY,
    SQUARES,
    Accept,
    Challenge,
    Exchange,
    Layout,
    Move,
    Pass,
    Placement,
    Play,
    Square,
)
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import TileSet

PREMIUM_NAMES = {"'": N_("2L"), '"': N_("3L"), "-": N_("2W"), "=": N_("3W")}
_HUES = {"'": "#5fb0d8", '"': "#2a62d8", "-": "#e08a9b", "=": "#dc3434"}
_SAFE_HUES = {"'": "#56b4e9", '"': "#0062d2", "-": "#e6b050", "=": "#d55e00"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_WOOD, _FRESH_WOOD, _BLANK_INK = "#ecd5a2", "#cdbbf5", "#9c1f5f"


@lru_cache(maxsize=64)
def square_style(premium: str, theme: Theme, shaded: bool = False, name: str = "") -> CellStyle:
    if premium == EMPTY:
        back = blend(theme.surface, theme.raised, 0.55 if shaded else 0.2)
        back = back if theme.dark else blend(back, "#ffffff", 0.4)
        return CellStyle("" if theme.colour else "·", Style(theme.muted, back))
    hue = (_SAFE_HUES if theme.name == "colour-blind" else _HUES)[premium]
    back = blend(theme.background, hue, 0.5 if theme.dark else 0.55)
    return CellStyle(
        f" {name if theme.colour else name.lower()}", Style(blend(back, theme.text, 0.7), back)
    )


def tile_text(tile: str, tiles: TileSet, width: int) -> str:
    """A played blank is in lower case, and has no value. Nor has a tile with no room for it."""
    value = "" if tile.islower() else str(tiles.value(tile)).translate(_SUBSCRIPTS)
    letters = tiles.spell(tile)
    if len(letters) == 1:
        return f" {letters}{value:1}"
    return letters + value if len(letters + value) <= width else letters


def tile_style(
    tile: str, tiles: TileSet, theme: Theme, width: int, *, fresh: bool = False
) -> CellStyle:
    style = highlighted(_FRESH_WOOD if fresh else _WOOD if theme.dark else "#e2bd78", theme)
    fore = _BLANK_INK if tile.islower() else style.fore
    return CellStyle(tile_text(tile, tiles, width), style._replace(fore=fore, underline=fresh))


def board_styles(
    view: View, tiles: TileSet, layout: Layout, theme: Theme, width: int, *, chequered: bool
) -> dict[Square, CellStyle]:
    """The position, with the last play underlined."""
    last, cell_styles = view.last_squares, {}
    names = {EMPTY: ""} | {premium: _(name) for premium, name in PREMIUM_NAMES.items()}
    for square in SQUARES:
        row, column = square
        if (tile := view.board[row][column]) != EMPTY:
            cell_styles[square] = tile_style(tile, tiles, theme, width, fresh=square in last)
        else:
            premium, is_shaded = layout.premiums[row][column], not chequered or sum(square) % 2 == 1
            cell_style = square_style(premium, theme, is_shaded, names[premium])
            cell_styles[square] = cell_style._replace(text="★") if square == CENTRE else cell_style
    return cell_styles


def draft_styles(
    placement: Placement, tiles: TileSet, colour: str, width: int
) -> dict[Square, CellStyle]:
    return {
        at: CellStyle(tile_text(tile, tiles, width), solid(colour))
        for at, tile in placement.items()
    }


def pointed_styles(
    pointed: Iterable[Square], squares: Mapping[Square, CellStyle], theme: Theme
) -> dict[Square, CellStyle]:
    """Those that a hint points at. Each keeps its premium's name."""
    return {at: CellStyle(squares[at].text.strip("·") or " ?", solid(theme.good)) for at in pointed}


def marked_styles(
    move: Move | None, tiles: TileSet, theme: Theme, width: int, *, played: bool
) -> dict[Square, CellStyle]:
    placement = move.placement if isinstance(move, Play) else {}
    style, frame = _mark(theme, played)

    def framed(letters: str) -> CellStyle:
        """The frame gives way to the letters."""
        if len(letters) + len(frame) <= width:
            return CellStyle(letters, style, frame)
        return CellStyle((letters + frame[1])[:width], style)

    return {at: framed(tiles.spell(tile)) for at, tile in placement.items()}


def legend(
    move: Move | None, tiles: TileSet, theme: Theme, *, played: bool
) -> list[tuple[str, Style, str]]:
    style, frame = _mark(theme, played)
    word = _("played") if played else _("suggested")
    return [] if move is None else [(" ".join(frame), style, _named(word, move, tiles))]


def _mark(theme: Theme, played: bool) -> tuple[Style, str]:
    return (solid(theme.accent), PLAYED) if played else (solid(theme.good), BETTER)


def _named(word: str, move: Move, tiles: TileSet) -> str:
    """A play shows on the board. Other moves have to be told."""
    if isinstance(move, Exchange):
        return f"{word}: -{tiles.spell(move.tiles, brackets=True) or move.unknown}"
    deed = {Pass: _("pass"), Accept: _("accept"), Challenge: _("challenge")}.get(type(move))
    named = move.words if isinstance(move, Challenge) else ()
    return " ".join([f"{word}: {deed}", *map(tiles.spell, named)]) if deed else word
