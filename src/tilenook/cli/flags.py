"""Flags that several commands have in common."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from tilenook import catalog
from tilenook.cli.language import keep_english
from tilenook.core.chance import MAX_SEED
from tilenook.core.language import _
from tilenook.core.settings import SWITCH, Place, Setting, Settings, one_for_each_name
from tilenook.core.text import listed
from tilenook.game_spec import AnySpec

Command = TypeVar("Command", bound=Callable[..., Any])
_MAX_SECONDS = 86_400

json_flag = click.option(
    "--json", "as_json", is_flag=True, is_eager=True, callback=keep_english, help="Write only JSON."
)
strict_flag = click.option(
    "--strict", flag_value="yes", default=None, help="Refuse a GCG record with any wrong score."
)
force_flag = click.option(
    "--force", is_flag=True, help="Replace a file even if what it holds would be lost."
)
seed_flag = click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    metavar="N",
    help="Fix what chance will do. Such a game sets no record.",
)


class Seconds(click.types.FloatParamType):
    name = "seconds"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        seconds: float = super().convert(value, param, ctx)
        # Unlike click's range, this refuses "nan" too.
        if not 0 < seconds <= _MAX_SECONDS:
            message = _("it must be above 0 and at most {most:,}.")
            self.fail(message.format(most=_MAX_SECONDS), param, ctx)
        return seconds


def setting_flags(settings: Iterable[Setting]) -> Callable[[Command], Command]:
    """Give a command a flag for each of a game's settings. It gets them as keywords."""

    def decorate(command: Command) -> Command:
        for setting in reversed(one_for_each_name(settings)):
            flag = "--" + setting.name.replace("_", "-")
            if setting.choices == SWITCH:
                option = click.option(flag, flag_value="yes", default=None, help=setting.help)
            else:
                metavar = setting.metavar or "|".join(setting.choices)
                default = f"  [default: {setting.default}]" if setting.default else ""
                option = click.option(flag, metavar=metavar, help=setting.help + default)
            command = option(command)
        return command

    return decorate


def resume_flag(help_text: str) -> Callable[[Command], Command]:
    """The value is None without the flag, "" with it alone, and otherwise an id."""
    return click.option("--resume", is_flag=False, flag_value="", metavar="[ID]", help=help_text)


def file_flags(command: Command) -> Command:
    """The settings that another program's file may need, such as a word list."""
    return setting_flags(catalog.file_settings())(command)


def merged_settings(specs: Iterable[AnySpec], place: Place) -> list[Setting]:
    """One for each name, for a command whose game is not known until its line has been read."""
    owners: dict[str, dict[str, Setting]] = {}
    for spec in specs:
        for setting in (
            each for each in one_for_each_name(spec.settings) if place not in each.not_in
        ):
            owners.setdefault(setting.name, {})[spec.title] = setting
    merged = []
    for name, settings in owners.items():
        first, *others = settings.values()
        choices = tuple(dict.fromkeys(c for each in settings.values() for c in each.choices))
        text = f"{listed(settings, 'and')}: " + ("See the game's help." if others else first.help)
        merged.append(Setting("", text, name, "", choices, first.metavar))
    return merged


def given(flags: dict[str, str | None]) -> Settings:
    return {name: value for name, value in flags.items() if value is not None}
