"""A widget that paints itself on a canvas, through Textual's Line API."""

from collections.abc import Sequence
from typing import Protocol, cast

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tilenook.drawing.canvas import Action, Canvas
from tilenook.drawing.theme import Theme


class _App(Protocol):
    active_theme: Theme

    def attempt(self, action: Action) -> None: ...


class _Page(Protocol):
    def look_up(self, words: Sequence[str]) -> None: ...


class Painted(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._canvas: Canvas | None = None
        self._stale = False
        self.covered = 0
        """How many of its last rows a long message lies over."""

    @property
    def theme(self) -> Theme:
        return cast(_App, self.app).active_theme

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        """Paint again when there is time, so that a burst of keys costs one frame."""
        if not self._stale:
            self._stale = True
            self.check_idle()

    def on_idle(self) -> None:
        if self._stale:
            old, new = self._canvas, self._repaint()
            if old is None or (old.width, old.height) != (new.width, new.height):
                self.refresh()
                return
            rows = [y for y in range(new.height) if old.row(y) != new.row(y)]
            if rows:
                self.refresh(*(Region(0, y, new.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        canvas = self._canvas
        if (
            not canvas
            or (canvas.width, canvas.height) != self.size
            or canvas.theme is not self.theme
        ):
            canvas = self._repaint()
        return canvas.strip(y)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self._canvas:
            for area, action in reversed(self._canvas.buttons):
                if area.contains(event.x, event.y):
                    cast(_App, self.app).attempt(action)
                    self.redraw()
                    return
            for x, word in self._canvas.words(event.y) if event.y < self._canvas.height else ():
                if x <= event.x < x + len(word):
                    cast(_Page, self.screen).look_up([word])

    def words(self) -> list[str]:
        """Those in capitals that it shows."""
        canvas = self._canvas if self.display else None
        return [w for y in range(canvas.height) for __, w in canvas.words(y)] if canvas else []

    def _repaint(self) -> Canvas:
        self._stale = False
        self._canvas = Canvas(*self.size, self.theme, self.covered)
        if self.size:  # It has none while it is hidden, or not yet laid out.
            self.paint(self._canvas)
        return self._canvas
