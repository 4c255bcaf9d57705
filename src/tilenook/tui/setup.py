"""The form before a new game."""

from collections.abc import Sequence

from tilenook.screens.forms import Field, SetValue
from tilenook.screens.setup import SetupScreen, SetupState, Start
from tilenook.tui.form import Form
from tilenook.tui.page import HelpTopic
from tilenook.tui.playing import game_help
from tilenook.tui.screen_page import ScreenPage


class Setup(Form, ScreenPage[SetupState]):
    controller: SetupScreen

    def fields(self) -> Sequence[Field]:
        return self.state.fields

    def set_value(self, name: str, value: str) -> None:
        self.send(SetValue(name, value))

    def action_accept(self) -> None:
        self.send(Start())

    def help_topic(self) -> HelpTopic:
        return game_help(self.state.game, self.controller.rules())
