"""A page of settings: up and down choose one, left and right change it, and Enter accepts all."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import cast

from textual import events
from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Input, Label

from tilenook.core.settings import Setting, changed_values
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.shapes import paint_shapes
from tilenook.drawing.theme import Style
from tilenook.session.new_game_form import applicable
from tilenook.session.plan import MAX_NAME_LENGTH
from tilenook.tui.page import Page, PaintedArea

_ARROWS, _NO_ARROWS = ("◂ ", "▸"), ("  ", "")
_MAX_VALUE_LENGTH = 300
_ROWS_BESIDE_THE_FIELDS, _ROWS_OF_SHAPES = 10, 4
_MORE = Setting("More options", "Few games need these.", "more", "hidden", ("hidden", "shown"))


class Field(Input):
    """A value is selected whole until it is typed in, and till then the arrows go through the
    setting's choices."""

    is_typed_in = var(False)

    BINDINGS = [
        legend("←→", "cycle", "change"),
        key("left", "cycle(-1)"),
        key("right,space", "cycle(1)"),
        legend("type", "type_own", "your own"),
        legend("type", "fill_in", "to fill in"),
    ]

    def __init__(self, setting: Setting, value: str) -> None:
        most = MAX_NAME_LENGTH if setting.name == "name" else _MAX_VALUE_LENGTH
        super().__init__(value[:most], max_length=most, select_on_focus=False, compact=True)
        self.setting, self.cursor_blink = setting, False

    def restricted(self) -> None:
        """Textual calls this when it refuses a character."""
        cast(Page, self.screen).say(f"There is room for only {self.max_length} characters here.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        choices, is_open = bool(self.setting.choices), bool(self.setting.metavar)
        return {
            "cycle": choices and not self.is_typed_in,
            "type_own": choices and is_open,
            "fill_in": not choices,
            "submit": False,
        }.get(action, is_open)

    def action_cycle(self, step: int) -> None:
        choices = self.setting.choices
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
        leaves = text in ("q", "?") and self.setting.choices and not self.is_typed_in
        if typed := bool(self.setting.metavar) and not leaves:
            self.replace(text, *self.selection)
            self.is_typed_in = True
        return typed


class FormRow(Horizontal):
    def __init__(self, setting: Setting, value: str) -> None:
        self.field, self._name_label = Field(setting, value), Label(markup=False, classes="name")
        arrows = _ARROWS if setting.choices else _NO_ARROWS
        self.arrows = Label(arrows[0]), Label(arrows[1])
        self.title = Label(markup=False, classes="title")
        super().__init__(self._name_label, self.arrows[0], self.title, self.field, self.arrows[1])

    def on_mount(self) -> None:
        self.watch(self.field, "is_typed_in", self._show_arrows, init=False)
        self.watch(self.field, "is_typed_in", self._show_title, init=False)
        self.watch(self.field, "value", self._show_title)

    def _show_title(self) -> None:
        """A choice goes by its title, until it is typed in."""
        meanings = () if self.field.is_typed_in else self.field.setting.meanings
        title = next((each.title for each in meanings if each.value == self.field.value), "")
        self.title.update(title and f"{title} ")
        self.set_class(bool(title), "titled")

    def _show_arrows(self, is_typed_in: bool) -> None:
        """In a field that is being typed in, the arrow keys move the cursor."""
        shown = self.field.setting.choices and not is_typed_in
        for label, text in zip(self.arrows, _ARROWS if shown else _NO_ARROWS, strict=True):
            label.update(text)

    def choose(self, chosen: bool) -> None:
        self.set_class(chosen, "chosen")
        self._name_label.update(f" {'▸' if chosen else ' '} {self.field.setting.label}")
        self.field.is_typed_in = False
        self.field.select_all() if chosen else self.field.action_end()


class Form(Page):
    BINDINGS = [
        key("enter", "accept", "start"),
        legend("↑↓", "move", "choose"),
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)"),
        BACK,
        HELP,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self._rows: list[FormRow] = []
        self._index = 0
        self._list = Vertical(id="rows")
        self._about = PaintedArea(self._paint_about, id="about")
        self._shapes = PaintedArea(self._paint_shapes, id="shapes")

    def fields(self) -> Sequence[Setting]:
        """Those that apply, given the values so far. One with a `metavar` can be typed in."""
        raise NotImplementedError

    def action_accept(self) -> None:
        raise NotImplementedError

    def changed(self) -> None:
        """A value is new."""

    def value(self, field: Setting) -> str:
        return self.values.get(field.name, field.default)

    def offered(self, settings: Sequence[Setting]) -> list[Setting]:
        """Those of a game's settings that belong on a form, given the values so far."""
        shown = [each for each in applicable(settings, self.values) if "form" not in each.not_in]
        usual, rare = ([each for each in shown if each.is_rare == way] for way in (False, True))
        if not rare:
            return usual
        # A rare option is never in force unseen.
        is_open = self.value(_MORE) == "shown"
        return [*usual, _MORE, *(s for s in rare if is_open or self.value(s) != s.default)]

    def chosen(self, settings: Sequence[Setting]) -> dict[str, str]:
        """The values that were changed, of the `offered` settings."""
        return changed_values((s for s in self.offered(settings) if s is not _MORE), self.values)

    def body(self) -> Iterable[Widget]:
        button = PaintedArea(self._paint_button, id="accept")
        yield Vertical(self._list, self._shapes, self._about, button, classes="centred")

    async def on_mount(self) -> None:
        await self._lay_out()

    def key_target(self) -> Field | None:
        return self._rows[self._index].field if self._rows else None

    async def press(self, name: str) -> None:
        await super().press(name)
        await self._read_field()

    def paste(self, text: str) -> None:
        if (field := self.key_target()) and field.type_character(text[:_MAX_VALUE_LENGTH]):
            self.values[field.setting.name] = field.value
            self.call_next(self._lay_out)
            self.changed()

    def action_move(self, step: int) -> None:
        self._index = (self._index + step) % len(self._rows)
        for index, row in enumerate(self._rows):
            row.choose(index == self._index)
        self.set_focus(self.key_target(), scroll_visible=False)
        self._about.redraw()

    async def on_click(self, event: events.Click) -> None:
        for index, row in enumerate(self._rows):
            if row.region.contains_point(event.screen_offset):
                if index != self._index or row.field.setting.choices:
                    self.action_move(index - self._index)
                if row.field.setting.choices and event.widget in (
                    row.field,
                    row.title,
                    *row.arrows,
                ):
                    row.field.action_cycle(-1 if event.widget is row.arrows[0] else 1)
        await self._read_field()
        self.update()

    async def _read_field(self) -> None:
        if (field := self.key_target()) and field.value != self.value(field.setting):
            self.values[field.setting.name] = field.value
            self.changed()
            self._about.redraw()
            await self._lay_out()

    async def _lay_out(self) -> None:
        """Have a row for each field. One value may decide which others apply."""
        fields, old = list(self.fields()), {row.field.setting: row for row in self._rows}
        self._shapes.redraw()
        if fields == list(old):
            return
        # Such a field has taken over the name of another, whose value would not suit it.
        names = {each.name for each in old}
        if renewed := {f.name for f in fields if f.only_with and f not in old} & names:
            self.values = {name: text for name, text in self.values.items() if name not in renewed}
            fields = list(self.fields())
        self._shapes.display = any(each.draw for each in fields)
        chosen = self.key_target()
        self._rows = [old.pop(f) if f in old else FormRow(f, self.value(f)) for f in fields]
        self._index = fields.index(chosen.setting) if chosen and chosen.setting in fields else 0
        others = _ROWS_BESIDE_THE_FIELDS + _ROWS_OF_SHAPES * self._shapes.display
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
        if field := self.key_target():
            about = field.setting.explain(field.value)
            canvas.paragraph(3, 0, about, Style(canvas.theme.muted), canvas.width - 3)

    def _paint_shapes(self, canvas: Canvas) -> None:
        fields = (row.field for row in self._rows)
        paint_shapes(canvas, 3, (shape for f in fields for shape in f.setting.shapes(f.value)))

    def _paint_button(self, canvas: Canvas) -> None:
        verb = next(binding.description for binding in self.own_keys() if binding.key == "enter")
        style = Style(canvas.theme.good, canvas.theme.background, bold=True, reverse=True)
        canvas.write(3, 0, f"Enter: {verb.capitalize()}", style, 20, "centre")
        canvas.button(Region(3, 0, 20, 1), partial(self.services.send_key, "enter"))
