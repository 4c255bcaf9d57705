"""A page of settings: up and down choose one, left and right change it, and Enter accepts all."""

from collections.abc import Iterable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.settings import Setting
from tilenook.drawing.board import Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.tui.page import BACK, Page, Sheet

_WIDTH, _LABEL_WIDTH = 68, 18
_LONGEST_VALUE = 300


class Form(Page):
    verb = "Start"

    def __init__(self, values: dict[str, str]) -> None:
        super().__init__()
        self.values = values
        self._index = 0
        self._typing = False

    def fields(self) -> Sequence[Setting]:
        """Those that apply, given the values so far. One with a `metavar` can be typed in."""
        raise NotImplementedError

    def accept(self) -> None:
        raise NotImplementedError

    def changed(self) -> None:
        """A value is new."""

    def value(self, field: Setting) -> str:
        return self.values.get(field.name, field.default)

    def offered(self, settings: Sequence[Setting]) -> list[Setting]:
        """Those of a game's settings that belong on a form, given the values so far."""
        chosen = {setting.name: self.value(setting) for setting in settings}
        return [s for s in settings if s.on_form and s.only_with.items() <= chosen.items()]

    def body(self) -> Iterable[Widget]:
        yield Sheet(self._paint)

    def keys(self) -> Sequence[Key]:
        typed = [Key("type", "your own")] if self._field.metavar and self._field.choices else []
        change = Key("←→", "change") if self._field.choices else Key("type", "to fill in")
        return Key("Enter", self.verb.lower(), "enter"), Key("↑↓", "choose"), change, *typed, BACK

    def handle(self, key: str) -> None:
        field = self._field
        if key == "enter":
            self.accept()
        elif key in ("up", "down", "tab", "shift+tab"):
            self._go_to(self._index + (1 if key in ("down", "tab") else -1))
        elif key in ("left", "right") or (key == "space" and not self._typing and field.choices):
            self._cycle(self._index, -1 if key == "left" else 1)
        elif field.metavar and key == "backspace":
            self._typing = True
            self._set(self.value(field)[:-1])
        elif field.metavar and (len(key) == 1 or key == "space") and self._may_type(key):
            self.paste(" " if key == "space" else key)
        else:
            super().handle(key)

    def paste(self, text: str) -> None:
        if self._field.metavar:
            kept, self._typing = self.value(self._field) if self._typing else "", True
            self._set((kept + text)[:_LONGEST_VALUE])

    @property
    def _field(self) -> Setting:
        fields = self.fields()
        return fields[min(self._index, len(fields) - 1)]

    def _may_type(self, key: str) -> bool:
        return self._typing or not self._field.choices or key not in "q?"

    def _go_to(self, index: int) -> None:
        self._index, self._typing = index % len(self.fields()), False
        self.update()

    def _cycle(self, index: int, step: int) -> None:
        self._go_to(index)
        choices, value = self._field.choices, self.value(self._field)
        if choices:
            at = choices.index(value) + step if value in choices else 0
            self._set(choices[at % len(choices)])

    def _set(self, value: str) -> None:
        self.values[self._field.name] = value
        self.changed()
        self.update()

    def _paint(self, canvas: Canvas) -> None:
        look, fields = canvas.look, self.fields()
        pitch = 2 if 2 * len(fields) + 7 <= canvas.height else 1
        x, top = (canvas.width - _WIDTH) // 2, (canvas.height - pitch * len(fields) - 6) // 2
        for index, field in enumerate(fields):
            self._paint_field(canvas, x, top + index * pitch, index, field)
        y = top + pitch * len(fields) + 2 - pitch
        canvas.paragraph(x + 3, y, self._field.help, Ink(look.muted), _WIDTH - 3)
        button = Region(x + 3, y + 4, 20, 1)
        ink = Ink(look.good, look.background, bold=True, reverse=True)
        canvas.write(button.x, button.y, f"Enter: {self.verb}", ink, button.width, "centre")
        canvas.button(button, partial(self.shell.send_key, "enter"))

    def _paint_field(self, canvas: Canvas, x: int, y: int, index: int, field: Setting) -> None:
        look, chosen = canvas.look, field == self._field
        ink = Ink(look.accent, look.background, True, True) if chosen else Ink(look.text)
        canvas.write(x, y, f" {'▸' if chosen else ' '} {field.label}", ink, _WIDTH)
        room, text = _WIDTH - _LABEL_WIDTH - 8, self.value(field)
        while cell_len(text) >= room:
            text = "…" + text[2:]
        if chosen and (self._typing or not field.choices):
            text += "_"
        left = x + _LABEL_WIDTH + 3
        shown = f"◂ {text} ▸" if field.choices else f"  {text}"
        canvas.write(left, y, shown, ink._replace(bold=True))
        canvas.button(Region(x, y, _WIDTH, 1), partial(self._go_to, index))
        canvas.button(Region(left, y, cell_len(shown), 1), partial(self._cycle, index, 1))
        canvas.button(Region(left - 1, y, 3, 1), partial(self._cycle, index, -1))
