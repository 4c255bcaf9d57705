"""Battleship on a review's HTML page."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from tilenook.core.language import _
from tilenook.core.remarks import say
from tilenook.drawing.svg import Figure, Mark, label, picture, square, tag
from tilenook.games.battleship.coach.units import move_phrase, unpack_heat
from tilenook.games.battleship.pieces import HIT, MISS, UNTRIED, Cell, Fire, Move, Shot
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View, hits

_SEA, _MISSED, _STRUCK, _LABELS = "#dbe9f2", "#7d93a3", "#39434d", "#8a8378"
_BURNING, _HEAT = "#f47f6b", "#f5a33c"


def figures(
    rules: Battleship, view: View, names: Sequence[str], marks: Sequence[Mark[Move]]
) -> Iterator[Figure]:
    """The shooter's attack map for each move or, with none, every seat's."""
    for move, name, colour, heat in marks:
        cells = move.cells if isinstance(move, Fire) else ()
        drawn = _draw(view, view.shots, cells, colour, heat)
        yield Figure(f"{name}: {say(move_phrase(move, rules.options))}", drawn)
    for seat in range(0 if marks else rules.seats):
        shots = view.shots if seat == view.seat else view.incoming
        message = _("{name}: {shots} of {count} hit")
        yield Figure(
            message.format(name=names[seat], shots=hits(shots), count=len(shots)),
            _draw(view, shots, (), ""),
        )


def squares(rules: Battleship, view: View) -> list[list[tuple[str, str]]]:
    looks = {UNTRIED: ("", _SEA), MISS: ("", _MISSED), HIT: ("", _BURNING)}
    return [[looks.get(mark, (mark, _BURNING)) for mark in row] for row in view.attack_map]


def _draw(
    view: View, shots: Sequence[Shot], aimed: Sequence[Cell], colour: str, heat: bytes = b""
) -> str:
    size = view.size
    pitch = max(380 // (size + 1), 14)

    def centre(cell: Cell) -> tuple[float, float]:
        return (cell[1] + 1.5) * pitch, (cell[0] + 1.5) * pitch

    parts = [square(pitch, pitch, size * pitch, _SEA)]
    chances = unpack_heat(heat)
    top = max(chances.values(), default=1)
    for (row, column), chance in chances.items():
        corner = (column + 1) * pitch, (row + 1) * pitch
        parts.append(
            square(*corner, pitch, _HEAT, opacity=f"{0.08 + 0.85 * (chance / top) ** 2:.2f}")
        )
    for line in range(size):
        name = ascii_uppercase[line] if view.options.rules == "classic" else line + 1
        edge, length = (line + 1) * pitch, size * pitch
        grid = f"M{edge} {pitch}v{length}M{pitch} {edge}h{length}"
        parts.append(tag("path", d=grid, stroke="#ffffff"))
        parts.append(label(*centre((-1, line)), line + 1, min(0.55 * pitch, 12), _LABELS))
        parts.append(label(*centre((line, -1)), name, min(0.55 * pitch, 12), _LABELS))
    for cell, mark in shots:
        x, y = centre(cell)
        if mark == MISS:
            parts.append(tag("circle", cx=x, cy=y, r=0.14 * pitch, fill=_MISSED))
        else:
            parts.append(square(x - pitch / 2 + 1, y - pitch / 2 + 1, pitch - 2, _STRUCK, rx=2))
            parts.append(label(x, y, "×" if mark == HIT else mark, 0.65 * pitch, "#ffffff"))
    for x, y in map(centre, aimed):
        parts.append(tag("circle", cx=x, cy=y, r=0.2 * pitch, fill=colour))
        parts.append(
            tag("circle", cx=x, cy=y, r=0.55 * pitch, fill="none", stroke=colour, stroke_width=3)
        )
    side = (size + 1) * pitch + 4
    message = _("An attack map, with {shots} of {count} shots hit")
    return picture(side, side, parts, message.format(shots=hits(shots), count=len(shots)))
