"""A page that asks for one choice."""

from collections.abc import Callable, Sequence

from tilenook.core.settings import Setting
from tilenook.drawing.keys import key
from tilenook.tui.form import Form


class Choice(Form):
    BINDINGS = [key("enter", "accept", "choose")]

    def __init__(self, heading: str, field: Setting, go_on: Callable[[str], object]) -> None:
        super().__init__()
        self.heading, self._field, self._go_on = heading, field, go_on

    def fields(self) -> Sequence[Setting]:
        return [self._field]

    def action_accept(self) -> None:
        self.services.go_back()
        self._go_on(self.value(self._field))
