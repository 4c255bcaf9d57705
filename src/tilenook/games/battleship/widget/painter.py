"""The painting of a whole frame."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from tilenook.core.language import _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.cells import CellStyle
from tilenook.drawing.theme import Style, Theme
from tilenook.games.battleship.fleet_draft import FleetDraft
from tilenook.games.battleship.pieces import HIT, MISS, Cell, Piece
from tilenook.games.battleship.view import View
from tilenook.games.battleship.widget import cell_styles
from tilenook.games.battleship.widget.layout import MapArea, lay_out
from tilenook.games.battleship.widget.map_window import MapWindow
from tilenook.games.battleship.widget.panel import Panel
from tilenook.games.battleship.widget.shot_log import paint_log

_SPARE_COLUMNS = 15
"""Those over the panel, which a long title of the map beside it may take."""


class Overlay(NamedTuple):
    """What is drawn on the large map that is not part of the position."""

    cursor: Cell | None
    aimed: Sequence[Cell]
    chances: Mapping[Cell, float]
    played: Sequence[Cell]
    better: Sequence[Cell]
    pointed: Sequence[Cell]
    of_anyone: bool
    """In a review, the view may be another player's."""


class Painter:
    def __init__(self, view: View, names: Sequence[str]) -> None:
        self._names = names
        self.own, self.target = MapWindow(view.options), MapWindow(view.options)

    def paint_placing(
        self, canvas: Canvas, view: View, draft: FleetDraft, overlay: Overlay
    ) -> None:
        theme, cursor = canvas.theme, overlay.cursor
        layout = lay_out(Size(canvas.width, canvas.height), view.size, two_maps=False)
        preview = draft.preview(cursor) if cursor else None
        cells = _placing_styles(draft, preview, cursor, theme)
        cells |= cell_styles.marked_styles(overlay.played, overlay.better, theme)
        self.own.paint(canvas, layout.main, cells, preview.cell if preview else cursor)
        panel = Panel(canvas, layout.panel, view.options)
        panel.heading(_titles(self._names[view.seat])[1], "◀ ", lit=True)
        panel.placed_counts(draft.to_place, preview.kind if preview else "")
        if view.options.no_touch:
            panel.line(_("Ships may not touch."))
        panel.legend(_marks_legend(overlay, theme))

    def paint_battle(
        self,
        canvas: Canvas,
        view: View,
        overlay: Overlay,
        *,
        swapped: bool,
        puzzle_panel: Callable[[Canvas, Region], int] | None,
    ) -> None:
        theme, two = canvas.theme, bool(view.fleet)
        layout = lay_out(Size(canvas.width, canvas.height), view.size, two_maps=two)
        roomy = layout.main.cell.height > 1
        own, target = cell_styles.own_styles(view, theme), cell_styles.attack_styles(view, theme)
        if not swapped:
            target |= dict.fromkeys(overlay.pointed, cell_styles.pointed(theme))
            target |= cell_styles.heat_styles(overlay.chances, theme, roomy=roomy)
        target |= dict.fromkeys(overlay.aimed, cell_styles.aimed(theme))
        target |= cell_styles.marked_styles(overlay.played, overlay.better, theme)
        shots, fleet = _titles(self._names[view.seat] if overlay.of_anyone else _("You"))
        maps = [(self.target, target, shots), (self.own, own, fleet)]
        (window, cells, title), other = maps[swapped], maps[not swapped]
        if overlay.cursor:
            cells[overlay.cursor] = cell_styles.under_cursor(cells.get(overlay.cursor), theme)
        _paint_title(canvas, layout.main, title)
        window.paint(canvas, layout.main, cells, overlay.cursor)
        if layout.side:
            _paint_title(canvas, layout.side, other[2])
            other[0].paint(canvas, layout.side, other[1], None)
            __, top, width, height = layout.side.area
            rest = Region(
                layout.side.area.x, top + height + 2, width, layout.panel.height - height - 2
            )
            paint_log(canvas, rest, view, self._names)
        if puzzle_panel:
            _above, free = layout.panel.split_horizontal(
                puzzle_panel(canvas, layout.panel) + 1 - layout.panel.y
            )
            Panel(canvas, free, view.options).legend(_legend(view, overlay, theme, roomy=roomy))
            return
        panel = Panel(canvas, layout.panel, view.options)
        for mine in (swapped, not swapped)[: 1 + two]:
            self._paint_tally(panel, view, mine=mine, left=mine == swapped)
        marks, others = _marks_legend(overlay, theme), _legend(view, overlay, theme, roomy=roomy)
        panel.legend(marks + others[: bool(overlay.chances)] if marks else others)

    def _paint_tally(self, panel: Panel, view: View, *, mine: bool, left: bool) -> None:
        seat = view.seat if mine else 1 - view.seat
        name = self._names[seat] if seat < len(self._names) else _("Hidden fleet")
        panel.heading(name, "◀ " * left, " ▶" * (not left), lit=seat == view.winner)
        if mine:
            panel.tally(view.left, view.hit_points, len(view.incoming))
        else:
            panel.tally(view.enemy_left, view.enemy_hit_points, len(view.shots))


def _placing_styles(
    draft: FleetDraft, preview: Piece | None, cursor: Cell | None, theme: Theme
) -> cell_styles.CellStyles:
    cells = cell_styles.fleet_styles(draft.fleet, theme)
    if preview:
        denied = draft.denied()
        shore = cell_styles.shot(MISS, theme)._replace(text="")
        return (
            dict.fromkeys(denied, shore)
            | cells
            | cell_styles.preview_styles(preview, denied, theme)
        )
    if cursor:
        cells[cursor] = cell_styles.under_cursor(cells.get(cursor), theme)
    return cells


def _titles(name: str) -> tuple[str, str]:
    """Those of a player's two maps."""
    if name == _("You"):
        return _("Your shots"), _("Your fleet")
    return _("{name}'s shots").format(name=name), _("{name}'s fleet").format(name=name)


def _paint_title(canvas: Canvas, slot: MapArea, title: str) -> None:
    x = min(slot.area.x, max(canvas.width - len(title), slot.area.x - _SPARE_COLUMNS))
    canvas.write(x, slot.area.y - 1 - slot.labelled, title, Style(canvas.theme.muted))


def _marks_legend(overlay: Overlay, theme: Theme) -> list[tuple[CellStyle, str]]:
    played = cell_styles.played_style(theme, bettered=bool(overlay.better)), _("played")
    better = cell_styles.better_style(theme), _("better")
    return [played] * bool(overlay.played) + [better] * bool(overlay.better)


def _legend(
    view: View, overlay: Overlay, theme: Theme, *, roomy: bool
) -> list[tuple[CellStyle, str]]:
    entries = []
    if top := max(overlay.chances.values(), default=0):
        hottest = cell_styles.heat_styles({(0, 0): top}, theme, roomy=roomy)[0, 0]
        entries.append((hottest, _("% odds") if roomy else _("{top:.0%} odds").format(top=top)))
    if view.enemy_fleet and view.enemy_hit_points:
        entries.append((cell_styles.unfound_piece(theme), _("not found")))
    entries += [
        (cell_styles.shot(MISS, theme), _("miss")),
        (cell_styles.shot(HIT, theme), _("hit")),
    ]
    if view.options.rules == "classic":
        kind = view.options.fleet[len(view.options.fleet) // 2]
        entries.append((cell_styles.shot(kind, theme), _("sunk")))
    else:
        kind = view.options.fleet[-1]
        entries.append((cell_styles.shot(kind, theme), _("hit on {kind}").format(kind=kind)))
    if view.options.no_touch:
        entries.append((cell_styles.empty_water(theme), _("empty")))
    return [*entries, (cell_styles.shot(MISS, theme, latest=True), _("last shot"))]
