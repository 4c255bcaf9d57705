"""The form for the user's settings."""

from collections.abc import Sequence

from tilenook.core.language import N_
from tilenook.drawing.keys import key
from tilenook.screens.forms import Field, SetValue
from tilenook.screens.settings import SettingsScreen, SettingsState
from tilenook.tui.form import Form
from tilenook.tui.screen_page import ScreenPage


class SettingsForm(Form, ScreenPage[SettingsState]):
    BINDINGS = [key("enter", "accept", N_("done"))]

    def __init__(self, controller: SettingsScreen) -> None:
        super().__init__(controller)
        self._unsaved: SetValue | None = None
        self._first_language = self._language

    def fields(self) -> Sequence[Field]:
        return self.state.fields

    def set_value(self, name: str, value: str) -> None:
        self._unsaved = None if self.send(command := SetValue(name, value)) else command
        self.services.apply_settings({each.name: each.value for each in self.state.fields})

    def action_accept(self) -> None:
        if self._unsaved is None or self.send(self._unsaved):
            self.action_back()

    def action_back(self) -> None:
        if self._language == self._first_language:
            super().action_back()
        else:  # Every page beneath this one was worded in the old language.
            self.services.switch_to(self.controller.store.person)

    @property
    def _language(self) -> str:
        return next(each.value for each in self.state.fields if each.name == "language")
