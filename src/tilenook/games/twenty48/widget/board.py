"""The board, its side panel and its keys."""

from functools import partial
from time import monotonic, strftime
from typing import Any

from textual.geometry import Region
from textual.timer import Timer

from tilenook.core.language import N_, _
from tilenook.drawing import board
from tilenook.drawing.canvas import Canvas, fitted, wrapped
from tilenook.drawing.keys import key, legend
from tilenook.drawing.theme import Style, inverted
from tilenook.games.twenty48.board import (
    Move,
    is_stuck,
    largest,
    tile_moves,
)
from tilenook.games.twenty48.rules import GOAL, Twenty48, View, one_slide_apart
from tilenook.games.twenty48.text import ARROWS
from tilenook.games.twenty48.widget.tiles import Tiles

_LEGEND = (
    *(("← ↑ → ↓", N_("move")), ("wasd hjkl", N_("move"))),
    *(("Tab", N_("hint")), ("u, ^Z", N_("undo"))),
    *(("p", N_("autoplay")), ("q, Esc", N_("leave"))),
)
_PANEL = 27
_SLIDE_SECONDS = _SWELL_SECONDS = 0.08
_FRAME_SECONDS = 1 / 40


class Board(board.Board[Twenty48, View, Move]):
    shows_best_score = True
    BINDINGS = [
        key("enter,c", "keep_going", N_("keep going")),
        legend(
            "←↑→↓",
            "slide",
            N_("move"),
            N_("Slide. So do w a s d, h j k l, and a click near an edge"),
        ),
        key("left,a,h,A,H", "slide('left')"),
        key("up,w,k,W,K", "slide('up')"),
        key("right,d,l,D,L", "slide('right')"),
        key("down,s,j,S,J", "slide('down')"),
    ]

    def __init__(self, rules: Twenty48, view: View, *others: Any, **options: Any) -> None:
        super().__init__(rules, view, *others, **options)
        self._earlier = view
        self._moved_at = 0.0
        self._next_frame: Timer | None = None

    def show(self, view: View, active: bool) -> None:
        old = self.view
        if view != old:
            follows = one_slide_apart(old, view)
            # A frame's head start, so that the first one already shows movement.
            self._moved_at = monotonic() - _FRAME_SECONDS if follows else 0
            self._earlier = old
        super().show(view, active)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.active and self.rules.ended_in_victory(self.view) == (action == "keep_going")

    def action_slide(self, direction: str) -> None:
        if direction in self.view.legal_moves:
            self.page.play(Move(direction))

    def action_keep_going(self) -> None:
        self.page.play(Move.CONTINUE)

    def caption(self) -> str:
        return _("You made {goal}! Play goes on.").format(goal=GOAL) if self.view.just_won else ""

    def on_mount(self) -> None:
        self.set_interval(1, self.redraw)

    def paint(self, canvas: Canvas) -> None:
        tiles = Tiles(canvas, len(self.view.board), beside=_PANEL)
        self._paint_tiles(tiles)
        area = tiles.area
        self._paint_panel(canvas, area.right + 3, max(area.y, canvas.height // 2 - 10))
        self._paint_outcomes(
            canvas, tiles, area.right + 3, max(area.y, canvas.height // 2 - 10) + 4
        )
        for cell in self.pointed:
            tiles.point_at(*cell)
        self._paint_marks(canvas, area)
        self._paint_banner(canvas, area)
        wide, high = area.width // 4, area.height // 4
        for name, edge in {
            "left": area.shrink((high, area.width - wide, high, 0)),
            "right": area.shrink((high, 0, high, area.width - wide)),
            "up": area.shrink((0, wide, area.height - high, wide)),
            "down": area.shrink((area.height - high, wide, 0, wide)),
        }.items():
            if self.active:
                canvas.button(edge, partial(self.page.services.send_key, name))

    def _paint_tiles(self, tiles: Tiles) -> None:
        view, move = self.view, self.view.last_move
        age = monotonic() - self._moved_at
        moving = self.theme.animation and age < _SLIDE_SECONDS + _SWELL_SECONDS
        trips = list(tile_moves(self._earlier.board, move)) if moving and move else []
        if moving:
            self._ask_for_frame()
        if moving and age < _SLIDE_SECONDS:
            share = age / _SLIDE_SECONDS
            for tile, (row, column), (to_row, to_column) in trips:
                tiles.paint(
                    tile, row + (to_row - row) * share, column + (to_column - column) * share
                )
            return
        ends = [end for _, _, end in trips]
        for row, line in enumerate(view.board):
            for column, tile in enumerate(line):
                swell = (ends.count((row, column)) > 1) - (moving and (row, column) == view.newest)
                tiles.paint(tile, row, column, swell)

    def _ask_for_frame(self) -> None:
        if self._next_frame:
            self._next_frame.stop()
        self._next_frame = self.set_timer(_FRAME_SECONDS, self.redraw)

    def _paint_panel(self, canvas: Canvas, x: int, y: int) -> None:
        if self.puzzle_panel:
            self.puzzle_panel(canvas, Region(x, y, min(canvas.width - x - 1, 36), 20))
            return
        theme, view = self.theme, self.view
        muted, strong = Style(theme.muted), Style(theme.text, bold=True)
        canvas.write(x, y + 1, _("Score"), muted)
        end = canvas.write(x, y + 2, f"{view.score}", Style(theme.accent, bold=True))
        if self.in_review:  # The last move's points would pass for those of the move that is shown.
            return
        canvas.write(end + 2, y + 2, f"+{view.gained}" if view.gained else "", Style(theme.good))
        canvas.write(x, y + 4, _("Best score"), muted)
        canvas.write(x, y + 5, f"{self.best_score or '-'}", strong)
        canvas.write(x, y + 7, strftime("%Y-%m-%d  %H:%M:%S"), muted)
        for row, (label, meaning) in enumerate(_LEGEND[-1:] if self.finished else _LEGEND, y + 13):
            canvas.write(x, row, label, strong)
            canvas.write(x + 10, row, _(meaning), muted)

    def _paint_outcomes(self, canvas: Canvas, tiles: Tiles, x: int, y: int) -> None:
        """The board after each of the two moves, which is what the coach's reasons describe."""
        if not self.in_review:
            return
        titles = {self.played: (_("After the move played"), self.theme.muted)}
        better = _("After the better move") if self.played else _("After this move")
        titles.setdefault(self.better, (better, self.theme.good))
        for move, (title, colour) in titles.items():
            if move and move in ARROWS:
                width = canvas.width - x
                y = canvas.paragraph(x, y, f"{ARROWS[move]} {title}", Style(colour), width)
                tiles.paint_small(self.view.slide(move)[0], x, y, width)
                y += len(self.view.board) + 1

    def _paint_marks(self, canvas: Canvas, area: Region) -> None:
        """A label on the edge that a hinted, played or better move slides towards."""
        theme = self.theme
        hinted = self.rules.read_move(self.hint.move) if self.hint else None
        marks = {
            self.played: (
                _("played"),
                theme.accent if self.better in (None, self.played) else theme.bad,
            ),
            hinted: (_("hint"), theme.good),
        }
        marks.setdefault(self.better, (_("better"), theme.good))
        for move, (word, colour) in marks.items():
            if move and move in ARROWS:
                text = f" {ARROWS[move]} {word} "
                middle_x, middle_y = area.x + (area.width - len(text)) // 2, int(area.center[1])
                x, y = {
                    Move.LEFT: (area.x, middle_y),
                    Move.RIGHT: (area.right - len(text), middle_y),
                    Move.UP: (middle_x, area.y),
                    Move.DOWN: (middle_x, area.bottom - 1),
                }[move]
                canvas.write(x, y, text, inverted(colour, theme))

    def _paint_banner(self, canvas: Canvas, area: Region) -> None:
        if self.view.just_won:
            text, colour = _("You win! You made {goal}.").format(goal=GOAL), self.theme.good
        elif is_stuck(self.view.board):
            won = largest(self.view.board) >= GOAL
            text = _("Game over: no move left")
            colour = self.theme.accent if won else self.theme.bad
        else:
            return
        y = max(area.y, canvas.height // 2 - 10) + 10
        style = inverted(colour, self.theme)
        lines = (fitted(line, _PANEL - 3, "centre") for line in wrapped(text, _PANEL - 3))
        canvas.lines(area.right + 3, y, lines, style)
