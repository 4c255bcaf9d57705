"""The form for the user's settings."""

from collections.abc import Sequence

from tilenook.core.language import N_
from tilenook.drawing.keys import key
from tilenook.screens.forms import Field, SetValue
from tilenook.screens.settings import SettingsState
from tilenook.tui.form import Form
from tilenook.tui.screen_page import ScreenPage


class SettingsForm(Form, ScreenPage[SettingsState]):
    BINDINGS = [key("enter", "accept", N_("done"))]
    _unsaved: SetValue | None = None

    def fields(self) -> Sequence[Field]:
        return self.state.fields

    def set_value(self, name: str, value: str) -> None:
        self._unsaved = None if self.send(command := SetValue(name, value)) else command
        self.services.apply_settings({each.name: each.value for each in self.state.fields})

    def action_accept(self) -> None:
        if self._unsaved is None or self.send(self._unsaved):
            self.services.go_back()
