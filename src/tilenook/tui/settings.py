"""The form for the user's settings."""

from collections.abc import Sequence

from tilenook.coach.levels import LEVEL_SETTING
from tilenook.core.settings import Setting
from tilenook.drawing.keys import key
from tilenook.drawing.theme import THEMES
from tilenook.store.database import StoreFailed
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
        self._saved = self.services.store.preferences.get(SETTINGS)
        self.values |= self._saved

    def fields(self) -> Sequence[Setting]:
        return _FIELDS

    def changed(self) -> None:
        self.services.apply_settings()
        try:
            self._save()
        except StoreFailed as error:
            self.show_error(error)

    def action_accept(self) -> None:
        self._save()
        self.services.go_back()

    def _save(self) -> None:
        """Only what was changed here, since a browser may have changed the rest."""
        if new := dict(self.values.items() - self._saved.items()):
            try:
                self.services.store.preferences.update(SETTINGS, new)
            except StoreFailed as error:
                raise StoreFailed(f"This setting is not saved. {error}") from None
            self._saved |= new
