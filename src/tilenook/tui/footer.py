"""The bar of keys. Textual's own mounts a widget for each key, whenever any of them changes."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from textual.binding import Binding
from textual.geometry import Region

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.painted import Painted
from tilenook.drawing.theme import Style


class Footer(Painted):
    def __init__(self, keys: Callable[[], list[Binding]], press: Callable[[str], None]) -> None:
        super().__init__(id="footer")
        self._keys, self._press = keys, press

    def paint(self, canvas: Canvas) -> None:
        theme, shown = canvas.theme, _fitting(self._keys(), canvas.width)
        canvas.fill(Region(0, 0, canvas.width, 1), theme.surface)
        x, gap = 1, 2 if _width(shown, 2) <= canvas.width else 1
        for each in shown:
            end = canvas.write(x, 0, each.key_display or "", Style(theme.accent, bold=True))
            if each.description:
                end = canvas.write(end + 1, 0, each.description, Style(theme.text))
            canvas.button(Region(x, 0, end - x, 1), partial(self._press, each.key))
            x = end + gap

    def words(self) -> list[str]:
        return []


def _width(keys: Iterable[Binding], gap: int) -> int:
    """With a column before the first key."""
    return 1 + len(
        (" " * gap).join(f"{key.key_display} {key.description}".rstrip() for key in keys)
    )


def _fitting(keys: list[Binding], width: int) -> list[Binding]:
    """If it is full, the keys that everyone knows lose their words, and then the last go."""
    for known in "↑↓", "←→", "←↑→↓", "Esc", "?":
        if _width(keys, 1) > width:
            keys = [replace(b, description="") if b.key_display == known else b for b in keys]
    while _width(keys, 1) > width and (worded := [each for each in keys if each.description]):
        keys.remove(worded[-1])
    return keys
