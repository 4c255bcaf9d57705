"""A game's options as a user gives them: the same text from a flag, a form or a program."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

Settings: TypeAlias = Mapping[str, str]
"""By each Setting's name. What was not given is absent. A switch is "yes" or "no"."""

SWITCH = ("no", "yes")


class Setting(Struct, frozen=True):
    """One option. `no_touch` becomes the flag `--no-touch`."""

    name: str
    label: str
    help: str
    default: str = ""
    choices: tuple[str, ...] = ()
    """What a form offers. With `metavar`, other values are taken too."""
    metavar: str = ""
    on_form: bool = True
    only_with: dict[str, str] = {}
    """A form offers it only while other settings have these values."""
