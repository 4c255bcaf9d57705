"""How the cells of a map look. Each kind has a character of its own, as well as a colour."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import cycle
from math import ceil
from typing import TypeAlias

from tilenook.drawing.cells import BETTER, BOTH, PLAYED, CellStyle, highlighted, solid
from tilenook.drawing.theme import Style, Theme, blend, legible_on
from tilenook.games.battleship.empty_water import beside_sunk
from tilenook.games.battleship.pieces import HIT, MISS, SHIPS, Cell, Piece, Shot
from tilenook.games.battleship.view import View

CellStyles: TypeAlias = dict[Cell, CellStyle]

_LATEST = "▸◂"
_PIECE_COLOURS = dict(
    zip("IPTXZ", ("#9fb4c7", "#8fbfb0", "#c2b78f", "#b3a3cc", "#c9a79a"), strict=True)
)
_PIECE_COLOURS |= zip("543219876", cycle(tuple(_PIECE_COLOURS.values())))


@lru_cache(maxsize=16)
def water(theme: Theme) -> CellStyle:
    sea = blend(theme.background, "#2a7fd4", 0.24)
    return CellStyle("·", Style(blend(sea, theme.text, 0.35), sea))


@lru_cache(maxsize=64)
def piece_style(kind: str, theme: Theme) -> CellStyle:
    colour = _PIECE_COLOURS[kind] if theme.dark else blend(_PIECE_COLOURS[kind], "#000000", 0.4)
    return CellStyle(kind, solid(colour))


@lru_cache(maxsize=128)
def shot(mark: str, theme: Theme, latest: bool = False) -> CellStyle:
    if mark == MISS:
        calm = blend(theme.background, "#2a7fd4", 0.08)
        cell_style = CellStyle("○", Style(theme.muted, calm))
    else:
        colour = theme.bad if theme.name == "colour-blind" else "#d03a34"
        # A sunk ship's bare length would pass for a digit of the heat map.
        cell_style = CellStyle(
            "×" if mark == HIT else f"×{mark}" if mark in SHIPS else mark, solid(colour)
        )
    if not latest:
        return cell_style
    style = solid(
        theme.text if mark == MISS else blend(cell_style.style.back or theme.bad, "#ffffff", 0.3)
    )
    return CellStyle(cell_style.text, style._replace(underline=not theme.colour), _LATEST)


def empty_water(theme: Theme) -> CellStyle:
    """Where no ship can be, since it would touch another."""
    return shot(MISS, theme)._replace(text="-")


def unfound_piece(theme: Theme) -> CellStyle:
    """A piece that was never found."""
    return piece_style("I", theme)._replace(text="■")


def fleet_styles(fleet: Iterable[Piece], theme: Theme) -> CellStyles:
    return {cell: piece_style(piece.kind, theme) for piece in fleet for cell in piece.cells}


def own_styles(view: View, theme: Theme) -> CellStyles:
    hits = (Shot(cell, MISS if mark == MISS else HIT) for cell, mark in view.incoming)
    return fleet_styles(view.fleet, theme) | _shot_styles(hits, view.last_incoming_turn, theme)


def attack_styles(view: View, theme: Theme) -> CellStyles:
    unfound = {cell: unfound_piece(theme) for piece in view.enemy_fleet for cell in piece.cells}
    empty = dict.fromkeys(beside_sunk(view), empty_water(theme))
    return empty | unfound | _shot_styles(view.shots, view.last_turn, theme)


def preview_styles(preview: Piece, denied: Collection[Cell], theme: Theme) -> CellStyles:
    fits = not any(cell in denied for cell in preview.cells)
    body = CellStyle("+", highlighted(theme.good if fits else theme.warning, theme))
    return {
        at: CellStyle("×", highlighted(theme.bad, theme)) if at in denied else body
        for at in preview.cells
    }


def heat_styles(chances: Mapping[Cell, float], theme: Theme, *, roomy: bool) -> CellStyles:
    """Percentages where there is room, and otherwise from 1 to 9 for the likeliest."""
    top = max(chances.values(), default=0)
    return {
        cell: _heat(ceil(9 * chance / top - 1e-9), max(round(100 * chance), 1) * roomy, theme)
        for cell, chance in chances.items()
        if chance > 0
    }


def marked_styles(played: Collection[Cell], better: Collection[Cell], theme: Theme) -> CellStyles:
    cell_styles = dict.fromkeys(played, played_style(theme, bettered=bool(better)))
    for cell in better:
        cell_styles[cell] = (
            CellStyle("", solid(theme.text), BOTH) if cell in played else better_style(theme)
        )
    return cell_styles


def played_style(theme: Theme, *, bettered: bool) -> CellStyle:
    return CellStyle("", highlighted(theme.warning if bettered else theme.accent, theme), PLAYED)


def better_style(theme: Theme) -> CellStyle:
    return CellStyle("", highlighted(theme.good, theme), BETTER)


def pointed(theme: Theme) -> CellStyle:
    """Where a hint says to look."""
    sea = water(theme).style.back or theme.background
    return CellStyle("?", Style(theme.text, blend(sea, theme.good, 0.4), bold=True))


def aimed(theme: Theme) -> CellStyle:
    return CellStyle("+", highlighted(theme.accent, theme))


def under_cursor(cell_style: CellStyle | None, theme: Theme) -> CellStyle:
    """A shot that was just fired keeps its colour, or the cursor would hide what came of it."""
    colour = cell_style.style.back if cell_style and cell_style.frame == _LATEST else None
    text = cell_style.text if cell_style else ""
    # The brackets leave room for one character, and 63% must not read as 6%.
    text = "+" if text[1:] and text.isdigit() else text
    return CellStyle(text, highlighted(colour or theme.accent, theme), "[]")


def _shot_styles(shots: Iterable[Shot], latest: Iterable[Shot], theme: Theme) -> CellStyles:
    cells = {cell for cell, _ in latest}
    return {cell: shot(mark, theme, cell in cells) for cell, mark in shots}


@lru_cache(maxsize=512)
def _heat(level: int, percent: int, theme: Theme) -> CellStyle:
    sea = water(theme).style.back or theme.background
    # Each is far from the accent of its themes, so that the cursor stands out.
    colour = blend(sea, "#3fb6d9" if theme.dark else "#f5a33c", (level / 9) ** 3)
    digit = blend(colour, legible_on(colour), 0.45 + 0.06 * level)
    return CellStyle(f"{percent or max(level, 1)}", Style(digit, colour, bold=level > 7))
