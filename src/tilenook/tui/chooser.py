"""A list with one row highlighted, for menus and tables. It paints only the rows in sight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink

_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1}
_LEAPS = {"pageup": -10, "pagedown": 10, "home": -(10**9), "end": 10**9}


class Choice(NamedTuple):
    cells: Sequence[str]
    """The first is its name, and the rest describe it."""
    action: Callable[[], object] | None
    """Without one it is disabled."""


class Chooser:
    def __init__(self, choices: Sequence[Choice], press: Callable[[str], None]) -> None:
        """`press` is how a click sends Enter."""
        self.choices = choices
        self.index = 0
        self._press = press
        self._top = 0

    def replace(self, choices: Sequence[Choice]) -> None:
        self.choices = choices
        self.index = max(min(self.index, len(choices) - 1), 0)
        if choices and not choices[self.index].action:
            self.handle("down")

    def handle(self, key: str) -> bool:
        count = len(self.choices)
        if not count:
            return False
        if key in _STEPS:
            following = ((self.index + n * _STEPS[key]) % count for n in range(1, count + 1))
            self.index = next((at for at in following if self.choices[at].action), self.index)
        elif key in _LEAPS:
            self.index = min(max(self.index + _LEAPS[key], 0), count - 1)
        elif key in ("enter", "space") and (action := self.choices[self.index].action):
            action()
        else:
            return False
        return True

    def paint(
        self, canvas: Canvas, area: Region, widths: Sequence[int], pitch: int = 1, clicks: int = 1
    ) -> None:
        """Rows are `pitch` apart. With two `clicks`, the first only moves the highlight."""
        look, rows = canvas.look, max((area.height + pitch - 1) // pitch, 1)
        self._top = max(
            min(self._top, self.index, len(self.choices) - rows), self.index - rows + 1, 0
        )
        for index in range(self._top, min(self._top + rows, len(self.choices))):
            choice, y = self.choices[index], area.y + (index - self._top) * pitch
            name = Ink(look.text if choice.action else look.muted, bold=bool(choice.action))
            rest = Ink(look.muted)
            if index == self.index:
                name = Ink(look.accent, look.background, bold=True, reverse=True)
                rest = name._replace(bold=False)
                canvas.write(area.x, y, " ▸", name, area.width)
            x = area.x + 3
            for column, (cell, width) in enumerate(zip(choice.cells, widths, strict=False)):
                x = canvas.write(x, y, cell, rest if column else name, width) + 1
            if choice.action:
                canvas.button(Region(area.x, y, area.width, 1), partial(self._click, index, clicks))

    def _click(self, index: int, clicks: int) -> None:
        chosen, self.index = clicks == 1 or index == self.index, index
        self._press("enter" if chosen else "")
