"""`tilenook` alone, and `tilenook GAME`."""

import os
import sys
from typing import TYPE_CHECKING

import click

from tilenook import catalog
from tilenook.cli.shared import (
    Seconds,
    given,
    open_store,
    progress_bar,
    resume_flag,
    seed_flag,
    setting_flags,
)
from tilenook.core.errors import BadInput

if TYPE_CHECKING:
    from tilenook.store import Store
    from tilenook.table.plan import Plan
    from tilenook.table.protocol import Table

plain_flag = click.option(
    "--plain", is_flag=True, help="Line mode, as for pipes and screen readers."
)
name_flag = click.option(
    "--name", "names", multiple=True, metavar="NAME", help="Your name. Repeat it for each person."
)


def has_full_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def open_home(context: click.Context) -> None:
    if has_full_screen():
        from tilenook.tui.running import run_app

        run_app(open_store())
    else:
        click.echo(context.get_help())


def sit_down(store: "Store", plan: "Plan", table: "Table | None", plain: bool) -> None:
    """Play at a table, or by a plan, in whichever front end suits the terminal."""
    if plain or not has_full_screen():
        from tilenook.line.console import Console
        from tilenook.line.session import play

        play(Console(escape_codes=has_full_screen()), store, plan, progress_bar, table)
    else:
        from tilenook.tui.running import run_app

        run_app(store, plan, table)


def _command(name: str) -> click.Command:
    entry = catalog.entry(name)

    @click.command(name, help=f"Play {entry.title}. {entry.blurb}", short_help=entry.blurb)
    @plain_flag
    @resume_flag("Go on with a saved game: by default, the last that is unfinished.")
    @click.option("--daily", is_flag=True, help="Today's game, the same for everyone.")
    @seed_flag
    @name_flag
    @setting_flags(entry.settings)
    def command(
        plain: bool,
        resume: str | None,
        daily: bool,
        seed: int | None,
        names: tuple[str, ...],
        vs: tuple[str, ...] = (),
        idle: float | None = None,
        **flags: str | None,
    ) -> None:
        from tilenook.net import resuming
        from tilenook.table import plan as plans

        opponents = tuple(kind for kinds in vs for kind in kinds.split(","))
        plan = plans.Plan(name, dict(given(flags)), opponents, names, seed, idle)
        chosen = bool(plan.settings or opponents or seed is not None)
        if daily and (chosen or resume is not None):
            raise BadInput("The daily game is the same for everyone, so it takes no other options.")
        if idle is not None and (plain or not has_full_screen()):
            click.echo("--idle works only in the full-screen game.", err=True)
        if chosen and resume is None:
            plans.new_match(plan)  # Refuse bad options before anything is asked or drawn.
        store = open_store()
        table: Table | None = None
        if daily:
            table = plans.daily(store, name, names)
        elif resume is not None:
            table = resuming.resume(store, saved_game(store, name, resume))
            if chosen:
                click.echo("A resumed game keeps the options that it began with.", err=True)
        sit_down(store, plan, table, plain)

    if entry.opponent:
        bots = ", ".join(entry.bots)
        help_text = f"Who else plays: human, or a bot ({bots})."
        return click.option("--vs", multiple=True, metavar="WHO", help=help_text)(command)
    return command


def saved_game(store: "Store", name: str, which: str) -> int:
    title = catalog.entry(name).title
    summary = store.games.summary(store.games.find(which)) if which else store.games.resumable(name)
    if summary is None or summary.id is None:
        raise BadInput(f"There is no game of {title} to resume. Leave out --resume to start one.")
    if summary.game != name:
        raise BadInput(f"Game {summary.id} is not {title}. Run: tilenook {summary.game} --resume")
    return summary.id


twenty48 = click.option(
    "--idle",
    type=Seconds(),
    help="After this long with no key, play the move that frees most cells.",
)(_command("2048"))
scrabble = _command("scrabble")
battleship = _command("battleship")
