"""Flags and output that several commands have in common."""

import gc
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click
import msgspec

from tilenook import catalog
from tilenook.cli.language import choose_language, keep_english
from tilenook.core.chance import MAX_SEED
from tilenook.core.engine import Progress, no_progress
from tilenook.core.language import _
from tilenook.core.rules import AnyRules
from tilenook.core.settings import SWITCH, Place, Setting, Settings, one_for_each_name
from tilenook.core.text import listed, printable
from tilenook.drawing.columns import aligned
from tilenook.game_spec import AnySpec
from tilenook.languages import system_languages

if TYPE_CHECKING:
    from tilenook.store import Store

Command = TypeVar("Command", bound=Callable[..., Any])

_STORE = "tilenook.store"
_LOG_SECONDS = 10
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


def load_app() -> Callable[..., None]:
    """The full-screen app's `run_app`. Searching its modules for garbage would delay it."""
    gc.disable()
    from tilenook.tui.running import run_app

    gc.freeze()
    gc.enable()
    return run_app


def act_as(name: str) -> None:
    """Have `open_store` give this person's."""
    store = open_store()
    click.get_current_context().meta[_STORE] = store.as_person(store.people.find(name).id)


def open_store() -> "Store":
    from tilenook.store import Store
    from tilenook.store.unsaved import rescue_unsaved

    def tell_notice() -> None:
        if notice := store.take_notice():
            click.echo(printable(notice), err=True)

    context = click.get_current_context().find_root()
    is_new = _STORE not in context.meta
    store: Store = context.meta.setdefault(_STORE, Store()) if is_new else context.meta[_STORE]
    if is_new:
        context.call_on_close(rescue_unsaved)
        context.call_on_close(store.database.close)
        context.call_on_close(tell_notice)
    store.use_own_locale(system_languages())
    choose_language()
    return store


def given(flags: dict[str, str | None]) -> Settings:
    return {name: value for name, value in flags.items() if value is not None}


def warn(warnings: Iterable[str], place: str = "") -> None:
    for warning in warnings:
        told = f"{place}: {warning}" if place else warning
        click.echo(printable(_("Warning: {warning}").format(warning=told)), err=True)


def tell_notice_of(rules: AnyRules) -> None:
    if notice := catalog.spec(rules.name).setup.notice(rules):
        click.echo(printable(notice), err=True)


def print_json(data: object) -> None:
    """Print in ASCII, so that no locale garbles it and no terminal obeys it."""
    click.echo(json.dumps(msgspec.to_builtins(data)))


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    click.echo(aligned(headings, rows))


@contextmanager
def progress_bar(*, logged: bool = False) -> Iterator[Progress]:
    """A Progress that draws on a terminal's standard error.

    It vanishes when the share reaches 1. Elsewhere it is silent, unless it is to be `logged`.
    """
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield _progress_log() if logged else no_progress
        return
    from rich.console import Console
    from rich.progress import Progress as RichProgress

    bar = RichProgress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("", total=1)

    def progress(activity: str, share: float) -> None:
        bar.update(task, description=_(activity), completed=share)
        if share < 1:
            bar.start()
        elif bar.live.is_started:
            bar.stop()

    try:
        yield progress
    finally:
        progress("", 1)


def _progress_log() -> Progress:
    due = 0.0

    def progress(activity: str, share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _LOG_SECONDS
            click.echo(f"{share:4.0%} {activity}", err=True)

    return progress
