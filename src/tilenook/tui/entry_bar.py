"""A row of fields above a board, for moves that are typed in notation."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.containers import Horizontal
from textual.widgets import Label

from tilenook.core.language import _
from tilenook.core.settings import Setting
from tilenook.screens.forms import field_of
from tilenook.tui.form import Entry

_PLACE = re.compile(r"^\s*(\d+[A-Za-z]|[A-Za-z]\d+)?\s*")


class Slot(NamedTuple):
    name: str
    label: str
    most: int
    """Characters."""
    width: int | str = "1fr"


class _Field(Entry):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The page's footer needs the room, and the page some of the keys."""
        return action not in ("fill_in", "cut", "copy") and super().check_action(action, parameters)


class EntryBar(Horizontal):
    def __init__(self, slots: Sequence[Slot]) -> None:
        self.entries: dict[str, Entry] = {}
        self.chosen, parts = slots[0].name, []
        for name, label, most, width in slots:
            entry = self.entries[name] = _Field(
                field_of(Setting(label, "", name, metavar="TEXT"), {})
            )
            entry.max_length, entry.styles.width = most, width
            parts += [Label(_(label), markup=False), entry]
        super().__init__(*parts)

    @property
    def values(self) -> dict[str, str]:
        return {name: entry.value for name, entry in self.entries.items()}

    def fill(self, values: Mapping[str, str]) -> None:
        for name, entry in self.entries.items():
            entry.value = values.get(name, "")

    def choose(self, name: str, *, to_replace: bool = True) -> None:
        self.chosen = name
        for entry in self.entries.values():
            entry.is_typed_in = False
            entry.action_end()
        if to_replace:
            self.entries[name].select_all()
        # The last field is for longer text, so it takes the whole row while it is typed in.
        for part in self.children[:-2]:
            part.display = self.entries[name] is not self.children[-1]
        self.screen.set_focus(self.entries[name], scroll_visible=False)

    def step(self, step: int) -> None:
        names = list(self.entries)
        self.choose(names[(names.index(self.chosen) + step) % len(names)])

    def on_descendant_focus(self) -> None:
        """A click chooses a field too."""
        focused = (name for name, entry in self.entries.items() if entry is self.screen.focused)
        self.chosen = next(focused, self.chosen)

    def put_place(self, name: str, place: str) -> None:
        """Begin a field with this place, instead of any other."""
        self.entries[name].value = _PLACE.sub(f"{place} ", self.entries[name].value, 1)
        self.choose(name, to_replace=False)
