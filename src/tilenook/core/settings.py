"""A game's options. Each is declared once, and its flag, keyword and form field follow from that.

size: Annotated[int, Setting("Board", "Cells a side.", limits=(3, 6))] = 4
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias, get_args, get_origin

from msgspec import Struct, json
from msgspec.structs import fields, force_setattr, replace

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import one_of, whole_number, within

Settings: TypeAlias = Mapping[str, str]
"""Options as a user gives them. What was not given is absent. A switch is "yes" or "no"."""

Place: TypeAlias = Literal["form", "analyse", "arena", "host"]
SWITCH = ("no", "yes")
_ANY_NUMBER = -(10**19), 10**19


class Meaning(NamedTuple):
    """One of a setting's choices, in a player's words."""

    value: str
    title: str
    sentence: str = ""


class Shape(NamedTuple):
    """A small drawing on a form."""

    cells: tuple[tuple[int, int], ...]
    """Rows and columns, from 0."""
    caption: str


class Setting(Struct, frozen=True):
    """How an option is offered. On a field of options, its name and default are the field's.

    A field may have several, for forms to choose among by `only_with`. The first is the flag's.
    Its texts, and those of its meanings, are marked with `N_`.
    """

    label: str
    help: str
    name: str = ""
    """`no_touch` becomes the flag `--no-touch`."""
    default: str = ""
    choices: tuple[str, ...] = ()
    """What a form offers, if not the `meanings`. With `metavar`, other values are taken too."""
    metavar: str = ""
    not_in: tuple[Place, ...] = ()
    only_with: tuple[tuple[str, str], ...] = ()
    """A form offers the setting only while other settings have these values."""
    not_with: tuple[tuple[str, str], ...] = ()
    """Nor while another has one of these."""
    subject: str = ""
    """How an error names the setting, where its label will not do."""
    limits: tuple[int, int] | None = None
    read: Callable[[str], object] | None = None
    """Turns text into the option's value. Words, switches and numbers need none."""
    variant: str = ""
    """A format for the variant's name, used when the option is not at its default."""
    form_default: str = ""
    """What a form opens on, where the default that scripts rely on suits a person less well."""
    is_position: bool = False
    """A starting position counts as help, and is kept from guests."""
    meanings: tuple[Meaning, ...] = ()
    is_rare: bool = False
    """A form keeps it under "More options"."""
    draw: Callable[[str], tuple[Shape, ...]] | None = None
    """What a form draws for a value. It raises BadInput for one that makes no sense."""

    def __post_init__(self) -> None:
        force_setattr(self, "choices", self.choices or tuple(each.value for each in self.meanings))

    @property
    def takes_file(self) -> bool:
        return "FILE" in self.metavar

    def shapes(self, value: str) -> tuple[Shape, ...]:
        try:
            return self.draw(value) if self.draw else ()
        except BadInput:
            return ()

    def title(self, value: str) -> str:
        return _(next((m.title for m in self.meanings if m.value == value), "")) or value

    def explain(self, value: str) -> str:
        """What a form says of the setting while it has this value."""
        return _(next((m.sentence for m in self.meanings if m.value == value), "") or self.help)


@cache
def settings_of(options: type[Struct]) -> tuple[Setting, ...]:
    found = []
    for field in fields(options):
        kind, *notes = get_args(annotation := options.__annotations__[field.name]) or [annotation]
        for setting in (note for note in notes if isinstance(note, Setting)):
            words = SWITCH if kind is bool else get_args(kind) * (get_origin(kind) is Literal)
            subject = setting.subject or setting.label
            found.append(
                replace(
                    setting,
                    name=field.name,
                    default=setting.default or as_text(field.default),
                    choices=setting.choices or words,
                    subject=subject,
                    read=setting.read or _reader(kind, subject, words),
                )
            )
    return tuple(found)


def one_for_each_name(settings: Iterable[Setting]) -> list[Setting]:
    firsts: dict[str, Setting] = {}
    for setting in settings:
        firsts.setdefault(setting.name, setting)
    return list(firsts.values())


def form_defaults(settings: Iterable[Setting]) -> dict[str, str]:
    return {setting.name: setting.form_default for setting in settings if setting.form_default}


def changed_values(settings: Iterable[Setting], values: Settings) -> dict[str, str]:
    """A form's values for these settings, but for those that are at their defaults."""
    return {s.name: values[s.name] for s in settings if values.get(s.name, s.default) != s.default}


def read_settings(options: type[Struct], settings: Settings) -> dict[str, Any]:
    """The values of the settings that were given, as keywords for the options."""
    readers = {setting.name: setting.read or str for setting in settings_of(options)}
    return {name: readers[name](text) for name, text in settings.items()}


def check_limits(options: Struct) -> None:
    for setting in settings_of(type(options)):
        if setting.limits:
            within(getattr(options, setting.name), setting.subject, *setting.limits)


def variant_words(options: Struct) -> list[str]:
    changed = (s for s in settings_of(type(options)) if s.variant and not _is_default(options, s))
    return [setting.variant.format(getattr(options, setting.name)) for setting in changed]


def write_options(options: Struct) -> dict[str, Any]:
    """Options as plain data, for a record or a message."""
    return dict(
        json.decode(json.encode({f.name: getattr(options, f.name) for f in fields(options)}))
    )


def as_text(value: object) -> str:
    """A value as a flag would give it."""
    if isinstance(value, bool):
        return SWITCH[value]
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(value)


def _is_default(options: Struct, setting: Setting) -> bool:
    return as_text(getattr(options, setting.name)) == setting.default


def _reader(kind: object, subject: str, words: tuple[str, ...]) -> Callable[[str], object]:
    if kind is bool:
        return lambda text: one_of(text, subject, SWITCH) == "yes"
    if kind is int:
        return lambda text: whole_number(text, subject, *_ANY_NUMBER)
    return (lambda text: one_of(text, subject, words)) if words else str
