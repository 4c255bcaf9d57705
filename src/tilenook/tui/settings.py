"""The user's settings, and the look that they and the terminal make."""

import os
import sys
from collections.abc import Mapping, Sequence

from tilenook.core.settings import Setting
from tilenook.drawing.look import THEMES, Look
from tilenook.tui.form import Form

FORM = "settings"
_FIELDS = (
    Setting("theme", "Theme", "Nothing is told by colour alone in any.", "dark", tuple(THEMES)),
    Setting("animation", "Animation", "Whether tiles slide, or jump.", "on", ("on", "off")),
    Setting(
        "characters",
        "Characters",
        "Choose ascii if lines and blocks look wrong. auto goes by the terminal's encoding.",
        "auto",
        ("auto", "unicode", "ascii"),
    ),
    Setting("name", "Your name", "For new games and the score history.", metavar="NAME"),
)


def look_for(settings: Mapping[str, str], colour: bool) -> Look:
    characters = settings.get("characters", "auto")
    unicode = _terminal_has_unicode() if characters == "auto" else characters == "unicode"
    theme = THEMES.get(settings.get("theme", ""), THEMES["dark"])
    return theme._replace(
        colour=colour, unicode=unicode, animation=settings.get("animation") != "off"
    )


def _terminal_has_unicode() -> bool:
    # Python writes UTF-8 even under LC_ALL=C, where the terminal may not read it.
    encoding = sys.__stdout__.encoding if sys.__stdout__ else "utf-8"
    return "utf" in encoding.lower() and os.environ.get("LC_ALL") not in ("C", "POSIX")


class SettingsForm(Form):
    heading = "Settings"
    verb = "Done"

    def __init__(self) -> None:
        super().__init__({})
        self.values = self.shell.settings

    def fields(self) -> Sequence[Setting]:
        return _FIELDS

    def changed(self) -> None:
        self.shell.store.preferences.set(FORM, self.values)
        self.shell.apply_settings()

    def accept(self) -> None:
        self.shell.go_back()
