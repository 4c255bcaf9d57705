"""A page of settings: up and down choose one, left and right change it, and Enter accepts all."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, cast

from msgspec.structs import replace
from rich.cells import cell_len
from textual import events
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Input, Label

from tilenook.core.language import N_, _
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import sentence_case
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.shapes import paint_shapes
from tilenook.drawing.theme import Style, inverted
from tilenook.screens.forms import Field, field_of, fields_of
from tilenook.store.people import MAX_NAME_LENGTH
from tilenook.tui.page import Page, PaintedArea

_ARROWS, _NO_ARROWS = ("◂ ", "▸"), ("  ", "")
_MAX_VALUE_LENGTH, _MIN_NAME_WIDTH = 300, 17
_ROWS_BESIDE_THE_FIELDS, _ROWS_OF_SHAPES = 10, 4
_MORE = Setting(
    N_("More options"),
    N_("Few games need these."),
    "more",
    "hidden",
    meanings=(Meaning("hidden", N_("Hidden")), Meaning("shown", N_("Shown"))),
)


_identity = attrgetter("name", "label", "choices")
"""A field that is alike in these keeps its row."""


class Entry(Input):
    """A value is selected whole until it is typed in, and till then the arrows go through the
    setting's choices."""

    is_typed_in = var(False)

    BINDINGS = [
        legend("←→", "cycle", N_("change")),
        key("left", "cycle(-1)"),
        key("right,space", "cycle(1)"),
        legend("a-z", "type_own", N_("type your own")),
        legend("a-z", "fill_in", N_("type")),
    ]

    def __init__(self, field: Field) -> None:
        most = MAX_NAME_LENGTH if field.name == "name" else _MAX_VALUE_LENGTH
        super().__init__(field.value[:most], max_length=most, select_on_focus=False, compact=True)
        self.field, self.last_read, self.cursor_blink = field, self.value, False

    def restricted(self) -> None:
        """Textual calls this when it refuses a character."""
        told = _("There is room for only {most} characters here.")
        cast(Page, self.screen).say(told.format(most=self.max_length))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        choices, is_open = bool(self.field.choices), self.field.is_typed
        return {
            "cycle": choices and not self.is_typed_in,
            "type_own": choices and is_open,
            "fill_in": not choices,
            "submit": False,
        }.get(action, is_open)

    def action_cycle(self, step: int) -> None:
        choices = self.field.choices
        at = choices.index(self.value) + step if self.value in choices else 0
        self.value = choices[at % len(choices)]
        self.select_all()

    def action_delete_left(self) -> None:
        """Backspace mends a value. It is typing that replaces one."""
        if not self.is_typed_in:
            self.action_end()
        self.is_typed_in = True
        super().action_delete_left()

    def type_character(self, text: str) -> bool:
        leaves = text in ("q", "?") and self.field.choices and not self.is_typed_in
        if typed := self.field.is_typed and not leaves:
            self.replace(text, *self.selection)
            self.is_typed_in = True
        return typed


class FormRow(Horizontal):
    def __init__(self, field: Field) -> None:
        self.entry, self._name_label = Entry(field), Label(markup=False)
        self.arrows, self.title = (Label(), Label()), Label(markup=False, classes="title")
        super().__init__(self._name_label, self.arrows[0], self.title, self.entry, self.arrows[1])

    def on_mount(self) -> None:
        self.watch(self.entry, "is_typed_in", self._show_value, init=False)
        self.watch(self.entry, "value", self._show_value)

    def choose(self, chosen: bool, name_width: int) -> None:
        self.set_class(chosen, "chosen")
        self._name_label.styles.width = name_width
        self._name_label.update(f" {'▸' if chosen else ' '} {self.entry.field.label}")
        self.entry.is_typed_in = False
        self.entry.select_all() if chosen else self.entry.action_end()

    def _show_value(self) -> None:
        """A choice goes by its title, between arrows, until it is typed in."""
        field, is_choosing = self.entry.field, not self.entry.is_typed_in
        title = field.titles.get(self.entry.value, "") if is_choosing else ""
        self.title.update(title and f"{title} ")
        self.set_class(bool(title), "titled")
        arrows = _ARROWS if field.choices and is_choosing else _NO_ARROWS
        for label, text in zip(self.arrows, arrows, strict=True):
            label.update(text)


class Form(Page):
    settings: Sequence[Setting] = ()
    BINDINGS = [
        key("enter", "accept", N_("start")),
        legend("↑↓", "move", N_("choose")),
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)"),
        BACK,
        HELP,
    ]

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.values: dict[str, str] = {}
        self._rows: list[FormRow] = []
        self._index, self._more = 0, _MORE.default
        self._list = Vertical(id="rows")
        self._about = PaintedArea(self._paint_about, id="about")
        self._shapes = PaintedArea(self._paint_shapes, id="shapes")

    def fields(self) -> Sequence[Field]:
        """Those that apply, given the values so far."""
        return fields_of(self.settings, self.values)

    def set_value(self, name: str, value: str) -> None:
        self.values[name] = value

    def action_accept(self) -> None:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        button = PaintedArea(self._paint_button, id="accept")
        yield Vertical(self._list, self._shapes, self._about, button, classes="centred")

    async def on_mount(self) -> None:
        await self._lay_out()

    def key_target(self) -> Entry | None:
        return self._rows[self._index].entry if self._rows else None

    async def press(self, name: str) -> None:
        await super().press(name)
        await self._read_entry()

    def paste(self, text: str) -> None:
        if (entry := self.key_target()) and entry.type_character(text[:_MAX_VALUE_LENGTH]):
            self._take(entry)
            self.call_next(self._lay_out)

    def action_move(self, step: int) -> None:
        self._index = (self._index + step) % len(self._rows)
        longest = max(_MIN_NAME_WIDTH, *(cell_len(row.entry.field.label) for row in self._rows))
        for index, row in enumerate(self._rows):
            row.choose(index == self._index, longest + 4)
        self.set_focus(self.key_target(), scroll_visible=False)
        self._about.redraw()

    async def on_click(self, event: events.Click) -> None:
        for index, row in enumerate(self._rows):
            if row.region.contains_point(event.screen_offset):
                choices = row.entry.field.choices
                if index != self._index or choices:
                    self.action_move(index - self._index)
                if choices and event.widget in (row.entry, row.title, *row.arrows):
                    row.entry.action_cycle(-1 if event.widget is row.arrows[0] else 1)
        await self._read_entry()
        self.update()

    async def _read_entry(self) -> None:
        if (entry := self.key_target()) and entry.value != entry.last_read:
            self._take(entry)
            await self._lay_out()

    def _take(self, entry: Entry) -> None:
        entry.last_read = entry.value
        if entry.field.name == _MORE.name:
            self._more = entry.value
        else:
            self.set_value(entry.field.name, entry.value)

    def _shown_fields(self) -> list[Field]:
        """The rare ones are folded away together, but none is ever in force unseen."""
        fields = list(self.fields())
        rare = [each for each in fields if each.is_rare]
        if not rare:
            return fields
        end = max(at for at, each in enumerate(fields) if each.is_rare)
        unfolded = (each for each in rare if self._more == "shown" or each.is_changed)
        usual = [each for each in fields[:end] if not each.is_rare]
        return [*usual, *fields[end + 1 :], field_of(_MORE, {_MORE.name: self._more}), *unfolded]

    async def _lay_out(self) -> None:
        """Have a row for each field. One value may decide which others apply, and their values."""
        fields, chosen, before = self._shown_fields(), self.key_target(), self._rows
        old = {_identity(row.entry.field): row for row in before}
        self._rows = [old.pop(_identity(f)) if _identity(f) in old else FormRow(f) for f in fields]
        for row, field in zip(self._rows, fields, strict=True):
            row.entry.field = field
            if row.entry is not chosen:
                row.entry.value = row.entry.last_read = field.value[: row.entry.max_length]
        self._shapes.redraw()
        self._about.redraw()
        if self._rows == before:
            return
        self._shapes.display = any(each.shapes is not None for each in fields)
        self._index = next((at for at, row in enumerate(self._rows) if row.entry is chosen), 0)
        others = _ROWS_BESIDE_THE_FIELDS + (_ROWS_OF_SHAPES if self._shapes.display else 0)
        self.set_class(2 * len(fields) + others <= self.app.size.height, "roomy")
        with self.app.batch_update():
            await self._list.remove_children(old.values())
            await self._list.mount_all(row for row in self._rows if row.parent is None)
            self._list.sort_children(key=self._rows.index)  # type: ignore[arg-type]
        was_typed_in = bool(chosen and chosen.is_typed_in)
        self.action_move(0)
        if chosen and was_typed_in:
            chosen.is_typed_in = True
            chosen.action_end()

    def _paint_about(self, canvas: Canvas) -> None:
        if entry := self.key_target():
            canvas.paragraph(3, 0, entry.field.help, Style(canvas.theme.muted), canvas.width - 3)

    def _paint_shapes(self, canvas: Canvas) -> None:
        shapes = (shape for row in self._rows for shape in row.entry.field.shapes or ())
        paint_shapes(canvas, 3, shapes)

    def _paint_button(self, canvas: Canvas) -> None:
        verb = next(binding.description for binding in self.own_keys() if binding.key == "enter")
        style = inverted(canvas.theme.good, canvas.theme)
        label = f" Enter: {sentence_case(_(verb))} ".center(20)
        canvas.write_button(3, 0, label, style, partial(self.services.send_key, "enter"))


class Questions(Form):
    """A few fields for the page beneath. It stays open until what was typed is taken."""

    BINDINGS = [key("enter", "accept", N_("set"))]

    def __init__(
        self,
        heading: str,
        fields: Sequence[Setting | Field],
        take: Callable[[dict[str, str]], None],
    ) -> None:
        super().__init__()
        self.heading, self._fields, self._take_values = heading, fields, take
        self.values = {f.name: f.default if isinstance(f, Setting) else f.value for f in fields}

    def fields(self) -> Sequence[Field]:
        values = self.values
        return [
            field_of(f, values) if isinstance(f, Setting) else replace(f, value=values[f.name])
            for f in self._fields
        ]

    def action_accept(self) -> None:
        self._take_values(self.values)
        self.services.go_back()
