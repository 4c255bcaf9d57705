"""The painting of a whole frame."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import Face
from tilenook.drawing.look import Ink, Look
from tilenook.games.battleship.pieces import HIT, MISS, Cell, Piece
from tilenook.games.battleship.view import View
from tilenook.games.battleship.widget import faces
from tilenook.games.battleship.widget.dock import Dock
from tilenook.games.battleship.widget.layout import Slot, lay_out
from tilenook.games.battleship.widget.pane import Pane
from tilenook.games.battleship.widget.panel import Panel
from tilenook.games.battleship.widget.report import paint_log


class Overlay(NamedTuple):
    """What is drawn on the large map that is not part of the position."""

    cursor: Cell | None
    aimed: Sequence[Cell]
    chances: Mapping[Cell, float]
    played: Sequence[Cell]
    better: Sequence[Cell]
    of_anyone: bool
    """In a review, the view may be another player's."""


class Scene:
    def __init__(self, view: View, names: Sequence[str]) -> None:
        self._names = names
        self.own, self.target = Pane(view.options), Pane(view.options)

    def paint_placing(self, canvas: Canvas, view: View, dock: Dock, overlay: Overlay) -> None:
        look, cursor = canvas.look, overlay.cursor
        layout = lay_out(Size(canvas.width, canvas.height), view.size, two_maps=False)
        ghost = dock.ghost(cursor) if cursor else None
        cells = _placing_faces(dock, ghost, cursor, look)
        cells |= faces.marked_faces(overlay.played, overlay.better, look)
        self.own.paint(canvas, layout.main, cells, ghost.cell if ghost else cursor)
        panel = Panel(canvas, layout.panel, view.options)
        panel.heading(f"{self._names[view.seat]}'s fleet", "◀ ", lit=True)
        panel.muster(dock.to_place, ghost.kind if ghost else "")
        if view.options.no_touch:
            panel.line("Pieces may not touch.")
        panel.legend(_marks_legend(overlay, look))

    def paint_battle(self, canvas: Canvas, view: View, overlay: Overlay, *, swapped: bool) -> None:
        look, two = canvas.look, bool(view.fleet)
        layout = lay_out(Size(canvas.width, canvas.height), view.size, two_maps=two)
        roomy = layout.main.cell.height > 1
        own, target = faces.own_faces(view, look), faces.attack_faces(view, look)
        if not swapped:
            target |= faces.heat_faces(overlay.chances, look, roomy=roomy)
        target |= dict.fromkeys(overlay.aimed, faces.aimed(look))
        target |= faces.marked_faces(overlay.played, overlay.better, look)
        whose = f"{self._names[view.seat]}'s" if overlay.of_anyone else "Your"
        maps = [(self.target, target, f"{whose} shots"), (self.own, own, f"{whose} fleet")]
        (pane, cells, title), other = maps[swapped], maps[not swapped]
        if overlay.cursor:
            cells[overlay.cursor] = faces.under_cursor(cells.get(overlay.cursor), look)
        _paint_title(canvas, layout.main, title)
        pane.paint(canvas, layout.main, cells, overlay.cursor)
        if layout.side:
            _paint_title(canvas, layout.side, other[2])
            other[0].paint(canvas, layout.side, other[1], None)
            _, top, width, height = layout.side.area
            rest = Region(
                layout.side.area.x, top + height + 2, width, layout.panel.height - height - 2
            )
            paint_log(canvas, rest, view, self._names)
        panel = Panel(canvas, layout.panel, view.options)
        for mine in (swapped, not swapped)[: 1 + two]:
            self._paint_tally(panel, view, mine=mine, left=mine == swapped)
        panel.legend(_marks_legend(overlay, look) or _legend(view, overlay, look, roomy=roomy))

    def _paint_tally(self, panel: Panel, view: View, *, mine: bool, left: bool) -> None:
        seat = view.seat if mine else 1 - view.seat
        name = self._names[seat] if seat < len(self._names) else "Hidden fleet"
        panel.heading(name, "◀ " * left, " ▶" * (not left), lit=seat == view.winner)
        if mine:
            panel.tally(view.left, view.hit_points, len(view.incoming))
        else:
            panel.tally(view.enemy_left, view.enemy_hit_points, len(view.shots))


def _placing_faces(dock: Dock, ghost: Piece | None, cursor: Cell | None, look: Look) -> faces.Faces:
    cells = faces.fleet_faces(dock.fleet, look)
    if ghost:
        denied = dock.denied()
        shore = faces.shot(MISS, look)._replace(text="")
        return dict.fromkeys(denied, shore) | cells | faces.ghost_faces(ghost, denied, look)
    if cursor:
        cells[cursor] = faces.under_cursor(cells.get(cursor), look)
    return cells


def _paint_title(canvas: Canvas, slot: Slot, title: str) -> None:
    x, y, width, _ = slot.area
    canvas.write(x, y - 1 - slot.labelled, title, Ink(canvas.look.muted), width)


def _marks_legend(overlay: Overlay, look: Look) -> list[tuple[Face, str]]:
    played = faces.played_face(look, bettered=bool(overlay.better)), "played"
    better = faces.better_face(look), "better"
    return [played] * bool(overlay.played) + [better] * bool(overlay.better)


def _legend(view: View, overlay: Overlay, look: Look, *, roomy: bool) -> list[tuple[Face, str]]:
    entries = []
    if top := max(overlay.chances.values(), default=0):
        hottest = faces.heat_faces({(0, 0): top}, look, roomy=roomy)[0, 0]
        entries.append((hottest, "% odds" if roomy else f"{top:.0%} odds"))
    if view.enemy_fleet and view.enemy_hit_points:
        entries.append((faces.wreck(look), "not found"))
    entries += [(faces.shot(MISS, look), "miss"), (faces.shot(HIT, look), "hit")]
    if view.options.rules == "classic":
        entries.append((faces.shot("3", look), "sank a 3"))
    else:
        kind = view.options.fleet[-1]
        entries.append((faces.shot(kind, look), f"hit on {kind}"))
    return [*entries, (faces.shot(MISS, look, latest=True), "last shot")]
