"""How the cells of a map look. Each kind has a character of its own, as well as a colour."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from math import ceil
from typing import TypeAlias

from tilenook.drawing.cells import BETTER, BOTH, PLAYED, Face, glaring, solid
from tilenook.drawing.look import Ink, Look, blend, legible_on
from tilenook.games.battleship.pieces import HIT, MISS, SHIPS, Cell, Piece, Shot
from tilenook.games.battleship.view import View

Faces: TypeAlias = dict[Cell, Face]

_LATEST = "▸◂"
_HULLS = dict(zip("IPTXZ", ("#9fb4c7", "#8fbfb0", "#c2b78f", "#b3a3cc", "#c9a79a"), strict=True))
_HULLS |= zip(SHIPS, tuple(_HULLS.values()), strict=False)


@lru_cache(maxsize=16)
def water(look: Look) -> Face:
    sea = blend(look.background, "#2a7fd4", 0.24)
    return Face("·", Ink(blend(sea, look.text, 0.35), sea))


@lru_cache(maxsize=64)
def hull(kind: str, look: Look) -> Face:
    colour = _HULLS[kind] if look.dark else blend(_HULLS[kind], "#000000", 0.4)
    return Face(kind, solid(colour))


@lru_cache(maxsize=128)
def shot(mark: str, look: Look, latest: bool = False) -> Face:
    if mark == MISS:
        calm = blend(look.background, "#2a7fd4", 0.08)
        face = Face("○", Ink(look.muted, calm))
    else:
        colour = look.bad if look.theme == "colour-blind" else "#d03a34"
        # A sunk ship's bare length would pass for a digit of the heat map.
        face = Face("×" if mark == HIT else f"×{mark}" if mark in SHIPS else mark, solid(colour))
    if not latest:
        return face
    ink = solid(look.text if mark == MISS else blend(face.ink.back or look.bad, "#ffffff", 0.3))
    return Face(face.text, ink._replace(underline=not look.colour), _LATEST)


def wreck(look: Look) -> Face:
    """A piece that was never found."""
    return hull("I", look)._replace(text="■")


def fleet_faces(fleet: Iterable[Piece], look: Look) -> Faces:
    return {cell: hull(piece.kind, look) for piece in fleet for cell in piece.cells}


def own_faces(view: View, look: Look) -> Faces:
    hits = (Shot(cell, MISS if mark == MISS else HIT) for cell, mark in view.incoming)
    return fleet_faces(view.fleet, look) | _shot_faces(hits, view.last_incoming, look)


def attack_faces(view: View, look: Look) -> Faces:
    unfound = {cell: wreck(look) for piece in view.enemy_fleet for cell in piece.cells}
    return unfound | _shot_faces(view.shots, view.last_shots, look)


def ghost_faces(ghost: Piece, denied: Collection[Cell], look: Look) -> Faces:
    fits = not any(cell in denied for cell in ghost.cells)
    body = Face("+", glaring(look.good if fits else look.warning, look))
    return {at: Face("×", glaring(look.bad, look)) if at in denied else body for at in ghost.cells}


def heat_faces(chances: Mapping[Cell, float], look: Look, *, roomy: bool) -> Faces:
    """Percentages where there is room, and otherwise from 1 to 9 for the likeliest."""
    top = max(chances.values(), default=0)
    return {
        cell: _heat(ceil(9 * chance / top - 1e-9), max(round(100 * chance), 1) * roomy, look)
        for cell, chance in chances.items()
        if chance > 0
    }


def marked_faces(played: Collection[Cell], better: Collection[Cell], look: Look) -> Faces:
    faces = dict.fromkeys(played, played_face(look, bettered=bool(better)))
    for cell in better:
        faces[cell] = Face("", solid(look.text), BOTH) if cell in played else better_face(look)
    return faces


def played_face(look: Look, *, bettered: bool) -> Face:
    return Face("", glaring(look.warning if bettered else look.accent, look), PLAYED)


def better_face(look: Look) -> Face:
    return Face("", glaring(look.good, look), BETTER)


def aimed(look: Look) -> Face:
    return Face("+", glaring(look.accent, look))


def under_cursor(face: Face | None, look: Look) -> Face:
    """A shot that was just fired keeps its colour, or the cursor would hide what came of it."""
    colour = face.ink.back if face and face.frame == _LATEST else None
    return Face(face.text if face else "", glaring(colour or look.accent, look), "[]")


def _shot_faces(shots: Iterable[Shot], latest: Iterable[Shot], look: Look) -> Faces:
    cells = {cell for cell, _ in latest}
    return {cell: shot(mark, look, cell in cells) for cell, mark in shots}


@lru_cache(maxsize=512)
def _heat(level: int, percent: int, look: Look) -> Face:
    sea = water(look).ink.back or look.background
    # Each is far from the accent of its themes, so that the cursor stands out.
    colour = blend(sea, "#3fb6d9" if look.dark else "#f5a33c", (level / 9) ** 3)
    digit = blend(colour, legible_on(colour), 0.45 + 0.06 * level)
    return Face(f"{percent or max(level, 1)}", Ink(digit, colour, bold=level > 7))
