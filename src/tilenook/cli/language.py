"""Which language a command speaks."""

import sys

import click

from tilenook.core.language import ENGLISH
from tilenook.languages import codes, system_languages, use_language

_GIVEN = "tilenook.language"


def choose_language(*, from_system: bool = False) -> None:
    """`--language` decides. Without it programs get English, and a terminal its person's."""
    given = click.get_current_context().meta.get(_GIVEN)
    if given or not (sys.stdin.isatty() and sys.stdout.isatty()):
        use_language([given or ENGLISH])
    elif from_system:
        use_language(system_languages())


def keep_english(context: click.Context, parameter: click.Parameter, is_json: bool) -> bool:
    if is_json:
        context.meta.setdefault(_GIVEN, ENGLISH)
        choose_language()
    return is_json


def _take_flag(context: click.Context, parameter: click.Parameter, code: str | None) -> None:
    if code:
        context.meta[_GIVEN] = code
    choose_language(from_system=True)


language_flag = click.option(
    "--language",
    type=click.Choice(codes(), case_sensitive=False),
    is_eager=True,
    expose_value=False,
    callback=_take_flag,
    help="The language of the text, and of a new game's words.",
)
