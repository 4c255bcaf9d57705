"""The player's settings. The terminal and the browser each have a theme of their own."""

from contextlib import suppress
from functools import cache
from typing import TypeAlias

from tilenook.coach.levels import LEVEL_SETTING
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import one_of, quoted, sentences
from tilenook.languages import codes, own_name
from tilenook.screens.base import Actions, Command, Query, Screen, State, possible
from tilenook.screens.forms import NAME, Field, SetValue, fields_of
from tilenook.screens.parts import Link
from tilenook.screens.visitor import Visitor
from tilenook.store.database import StoreFailed
from tilenook.store.people import checked_name
from tilenook.store.preferences import SETTINGS

_AUTO = Meaning("auto", N_("Auto"))
_LIGHT, _DARK = Meaning("light", N_("Light")), Meaning("dark", N_("Dark"))
BROWSER_THEME = Setting(
    N_("Theme"),
    N_("Auto follows your device."),
    "browser theme",
    "auto",
    meanings=(_AUTO, _LIGHT, _DARK),
)
ANIMATION = Setting(
    N_("Animation"),
    N_("Whether tiles slide, or jump."),
    "animation",
    "on",
    meanings=(Meaning("on", N_("On")), Meaning("off", N_("Off"))),
)
_TERMINAL_THEME = Setting(
    N_("Theme"),
    N_("The colours of the whole app. No theme tells anything by colour alone."),
    "theme",
    "dark",
    meanings=(_DARK, _LIGHT, Meaning("colour-blind", N_("Colour-blind"))),
)
_CHARACTERS = Setting(
    N_("Characters"),
    N_("Choose ASCII if lines and blocks look wrong. Auto goes by the terminal's encoding."),
    "characters",
    "auto",
    meanings=(_AUTO, Meaning("unicode", "Unicode"), Meaning("ascii", "ASCII")),
)
_ZONE = Setting(
    N_("Time zone"),
    N_("Where your day turns, such as Europe/Lisbon. Leave it empty to follow your device."),
    "zone",
    metavar="ZONE",
)
_IN_A_BROWSER = NAME, BROWSER_THEME, ANIMATION, LEVEL_SETTING
_IN_A_TERMINAL = _TERMINAL_THEME, ANIMATION, _CHARACTERS, LEVEL_SETTING, NAME


class UseNetwork(Command, frozen=True):
    """Let in friends on the local network, or shut them out."""

    wanted: bool
    needs_stamp = False


SettingsCommand: TypeAlias = SetValue | UseNetwork


class SettingsState(State, frozen=True, kw_only=True):
    fields: tuple[Field, ...]
    network: bool | None
    links: tuple[Link, ...]


class SettingsScreen(Screen[SettingsState]):
    commands = SettingsCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._settings = [*(_IN_A_BROWSER if visitor.server else _IN_A_TERMINAL)]
        self._settings.append(_language_setting())
        if not self.store.is_owners:  # The owner names the members, so that none poses as another.
            self._settings.remove(NAME)
        with suppress(StoreFailed):
            if self.store.people.has_members() or self.store.preferences.get(SETTINGS).get("zone"):
                self._settings.append(_ZONE)
        self._unsaved: dict[str, str] = {}
        """They stay on the form, and the next change tries to save them too."""

    def actions(self) -> Actions:
        return possible({SetValue: True, UseNetwork: self.visitor.network_choice is not None})

    def _state(self) -> SettingsState:
        fields = fields_of(self._settings, self.store.preferences.get(SETTINGS) | self._unsaved)
        for field in fields:  # Each language has its own name, so that its speakers find it.
            if field.name == "language":
                field.titles.update((code, own_name(code)) for code in codes())
        links = [Link(_("Notices and devices"), "/devices")]
        if self.store.is_owners:
            has_members = self.store.people.members()
            told = _("Your family or class") if has_members else _("Add a family or a class")
            links.append(Link(told, "/members"))
        return SettingsState(
            title=_("Settings"),
            fields=fields,
            network=self.visitor.network_choice,
            links=tuple(links),
        )

    def _handle(self, command: SettingsCommand) -> None:
        if isinstance(command, UseNetwork):
            assert self.visitor.server
            return self.visitor.server.use_network(command.wanted)
        setting = next((each for each in self._settings if each.name == command.name), None)
        if setting is None:
            raise BadInput(self._refusal(command))
        value, choices = command.value, setting.choices
        read = _checked_zone if setting is _ZONE else checked_name
        value = one_of(value, setting.label, choices) if choices else read(value)
        with suppress(StoreFailed):  # The next step tells of that.
            if setting is NAME:
                self.store.people.rename(self.store.person, value)
        self._unsaved[setting.name] = value
        try:
            self.store.preferences.update(SETTINGS, self._unsaved)
        except StoreFailed as error:
            raise StoreFailed(sentences(_("This setting is not saved."), str(error))) from None
        return self._unsaved.clear()


def _language_setting() -> Setting:
    about = N_("It also chooses the words of a new game. Auto follows your device.")
    return Setting(N_("Language"), about, "language", "auto", ("auto", *codes()), meanings=(_AUTO,))


@cache
def _zones() -> list[str]:
    from zoneinfo import available_timezones

    return sorted(available_timezones())


def _checked_zone(text: str) -> str:
    """A city alone will do, in any case."""
    if not (wanted := "_".join(text.lower().split())):
        return ""
    zones = _zones()
    fitting = [zone for zone in zones if zone.lower() == wanted]
    if fitting := fitting or [zone for zone in zones if zone.lower().endswith(f"/{wanted}")]:
        return fitting[0]
    told = _("{text} is no time zone. Try the nearest capital, as in Europe/Lisbon.")
    raise BadInput(told.format(text=quoted(text.strip())))
