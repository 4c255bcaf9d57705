"""What commands print: warnings, tables, JSON and progress."""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click
import msgspec

from tilenook import catalog
from tilenook.core.engine import Progress, no_progress
from tilenook.core.language import _
from tilenook.core.rules import AnyRules
from tilenook.core.text import printable
from tilenook.drawing.columns import aligned

_LOG_SECONDS = 10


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
