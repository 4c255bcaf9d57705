"""The form for the user's settings."""

from collections.abc import Sequence

from tilenook.coach.levels import LEVEL_SETTING
from tilenook.core.settings import Setting
from tilenook.drawing.keys import key
from tilenook.drawing.theme import THEMES
from tilenook.store.preferences import SETTINGS
from tilenook.tui.form import Form

_FIELDS = (
    Setting(
        "Theme",
        "The colours of the whole app. No theme tells anything by colour alone.",
        "theme",
        "dark",
        tuple(THEMES),
    ),
    Setting("Animation", "Whether tiles slide, or jump.", "animation", "on", ("on", "off")),
    Setting(
        "Characters",
        "Choose ascii if lines and blocks look wrong. auto goes by the terminal's encoding.",
        "characters",
        "auto",
        ("auto", "unicode", "ascii"),
    ),
    LEVEL_SETTING,
    Setting("Your name", "For new games and the score history.", "name", metavar="NAME"),
)


class SettingsForm(Form):
    BINDINGS = [key("enter", "accept", "done")]
    heading = "Settings"

    def __init__(self) -> None:
        super().__init__()
        self.values = self.services.settings

    def fields(self) -> Sequence[Setting]:
        return _FIELDS

    def changed(self) -> None:
        self.services.store.preferences.set(SETTINGS, self.values)
        self.services.apply_settings()

    def action_accept(self) -> None:
        self.services.go_back()
