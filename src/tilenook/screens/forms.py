"""The fields of a form, as both front ends draw them."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from tilenook.core.language import N_, _
from tilenook.core.settings import Setting, Settings, Shape
from tilenook.screens.base import Command

NAME = Setting(
    N_("Your name"),
    N_("What your friends and your scores call you, in up to 40 characters."),
    "name",
    metavar="NAME",
)


class SetValue(Command, frozen=True):
    name: str
    value: Annotated[str, Meta(max_length=2000)]
    is_repeatable = True


class Field(Struct, frozen=True):
    name: str
    label: str
    help: str
    value: str
    choices: tuple[str, ...]
    titles: dict[str, str]
    """What to call a choice, if not by its value."""
    is_typed: bool
    takes_other: bool
    """Whether it takes any value that is not among the choices."""
    takes_file: bool
    is_rare: bool
    is_changed: bool
    shapes: tuple[Shape, ...] | None


def field_of(setting: Setting, values: Settings) -> Field:
    value, limits = values.get(setting.name, setting.default), setting.limits
    offers_all = limits and len(setting.choices) == limits[1] - limits[0] + 1
    return Field(
        setting.name,
        _(setting.label),
        setting.explain(value),
        value,
        setting.choices,
        {each.value: _(each.title) for each in setting.meanings if each.title},
        bool(setting.metavar),
        bool(setting.metavar) and not offers_all,
        setting.takes_file,
        setting.is_rare or "form" in setting.not_in,
        value != setting.default,
        setting.shapes(value) if setting.draw else None,
    )


def fields_of(settings: Iterable[Setting], values: Settings) -> tuple[Field, ...]:
    return tuple(field_of(setting, values) for setting in settings)


def applicable(settings: Sequence[Setting], values: Settings) -> list[Setting]:
    """Those that mean something, given the values so far."""
    chosen = {(setting.name, values.get(setting.name, setting.default)) for setting in settings}
    return [s for s in settings if chosen.issuperset(s.only_with) and chosen.isdisjoint(s.not_with)]
