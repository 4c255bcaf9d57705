"""Flags and output that several commands have in common."""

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
from tilenook.core.chance import LARGEST_SEED
from tilenook.core.engine import Report, unreported
from tilenook.core.settings import SWITCH, Setting, Settings
from tilenook.core.text import printable

if TYPE_CHECKING:
    from tilenook.store import Store

Command = TypeVar("Command", bound=Callable[..., Any])

_LOG_SECONDS = 10
_MOST_SECONDS = 86_400

json_flag = click.option("--json", "as_json", is_flag=True, help="Write only JSON.")
seed_flag = click.option(
    "--seed", type=click.IntRange(0, LARGEST_SEED), metavar="N", help="Fix what chance will do."
)


class Seconds(click.types.FloatParamType):
    name = "seconds"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        seconds: float = super().convert(value, param, ctx)
        # Unlike click's range, this refuses "nan" too.
        if not 0 < seconds <= _MOST_SECONDS:
            self.fail(f"it must be above 0 and at most {_MOST_SECONDS:,}.", param, ctx)
        return seconds


def setting_flags(settings: Iterable[Setting]) -> Callable[[Command], Command]:
    """Give a command a flag for each of a game's settings. It gets them as keywords."""

    def decorate(command: Command) -> Command:
        for setting in reversed(list(settings)):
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
    """Its value is None without the flag, "" with it alone, and otherwise an id."""
    return click.option("--resume", is_flag=False, flag_value="", metavar="[ID]", help=help_text)


def word_flags(command: Command) -> Command:
    """For commands that may meet a word game from outside."""
    settings = catalog.entry("scrabble").settings
    return setting_flags(s for s in settings if s.name in ("tiles", "lexicon"))(command)


def open_store() -> "Store":
    from tilenook.store import Store

    store = Store()

    def tell_notice() -> None:
        if notice := store.take_notice():
            click.echo(printable(notice), err=True)

    context = click.get_current_context()
    context.call_on_close(store.database.close)
    context.call_on_close(tell_notice)
    return store


def given(flags: dict[str, str | None]) -> Settings:
    return {name: value for name, value in flags.items() if value is not None}


def print_json(data: object) -> None:
    """In ASCII, so that no locale garbles it and no terminal obeys it."""
    click.echo(json.dumps(msgspec.to_builtins(data)))


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Plain aligned columns, which suit pipes and screen readers too."""
    from rich.cells import cell_len

    lines = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
        )
        click.echo("  ".join(cells).rstrip())


@contextmanager
def progress_bar(*, logged: bool = False) -> Iterator[Report]:
    """A Report that draws on a terminal's standard error.

    It vanishes when the share reaches 1. Elsewhere it is silent, unless it is to be `logged`.
    """
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield _progress_log() if logged else unreported
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("", total=1)

    def report(activity: str, share: float) -> None:
        bar.update(task, description=activity, completed=share)
        if share < 1:
            bar.start()
        elif bar.live.is_started:
            bar.stop()

    try:
        yield report
    finally:
        report("", 1)


def _progress_log() -> Report:
    due = 0.0

    def report(activity: str, share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _LOG_SECONDS
            click.echo(f"{share:4.0%} {activity}", err=True)

    return report
