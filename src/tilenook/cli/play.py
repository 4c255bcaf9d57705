"""`tilenook` alone, and `tilenook GAME`."""

import os
import sys
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from tilenook import catalog
from tilenook.cli.shared import (
    Seconds,
    given,
    load_app,
    open_store,
    progress_bar,
    resume_flag,
    seed_flag,
    setting_flags,
)
from tilenook.core.errors import BadInput
from tilenook.core.language import _

if TYPE_CHECKING:
    from tilenook.session.base import Session
    from tilenook.session.plan import Plan
    from tilenook.store import Store

plain_flag = click.option(
    "--plain", is_flag=True, help="Line mode, as for pipes and screen readers."
)
name_flag = click.option(
    "--name", "names", multiple=True, metavar="NAME", help="Your name. Repeat it for each person."
)


def has_full_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def warn_of_long_names(*names: str) -> None:
    from tilenook.store.people import MAX_NAME_LENGTH

    if any(len(name.strip()) > MAX_NAME_LENGTH for name in names):
        click.echo(_("A name is cut to {n} characters.").format(n=MAX_NAME_LENGTH), err=True)


def open_home(context: click.Context) -> None:
    if has_full_screen():
        load_app()(open_store())
    else:
        click.echo(context.get_help())


def run_front_end(store: "Store", plan: "Plan", session: "Session | None", plain: bool) -> None:
    """Play a session, or else a plan, in whichever front end suits the terminal."""
    if plain or not has_full_screen():
        from tilenook.line.console import Console
        from tilenook.line.running import play

        play(Console(escape_codes=has_full_screen()), store, plan, progress_bar, session)
    else:
        load_app()(store, plan, session)


def game_command(name: str) -> click.Command | None:
    if (spec := catalog.GAMES.get(name)) is None:
        return None

    @click.command(name, help=f"Play {spec.title}. {spec.blurb}", short_help=spec.blurb)
    @plain_flag
    @resume_flag("Go on with a saved game: by default, the last that is unfinished.")
    @click.option("--daily", is_flag=True, help="Today's game, the same for everyone.")
    @seed_flag
    @name_flag
    @setting_flags(spec.settings)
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
        from tilenook.session import plan as plans
        from tilenook.session.local import LocalSession

        opponents = tuple(kind for kinds in vs for kind in kinds.split(","))
        plan = plans.Plan(name, dict(given(flags)), opponents, names, seed, idle)
        chosen = bool(plan.settings or opponents or seed is not None)
        if daily and (chosen or resume is not None):
            raise BadInput(
                _("The daily game is the same for everyone, so it takes no other options.")
            )
        warn_of_long_names(*names)
        if idle is not None and (plain or not has_full_screen()):
            click.echo(_("--idle works only in the full-screen game."), err=True)
        if chosen and resume is None:
            plans.new_match(plan)  # Refuse bad options before anything is asked or drawn.
        store = open_store()
        if not (names or store.is_owners):
            plan = replace(plan, names=(names := (store.name,)))
        session: Session | None = None
        if daily:
            session = LocalSession(plans.daily(store, name, names))
        elif resume is not None:
            session = _resume(store, saved_game(store, name, resume))
            if chosen:
                click.echo(_("A resumed game keeps the options that it began with."), err=True)
        run_front_end(store, plan, session, plain)

    if spec.setup.opponent:
        bots = ", ".join(spec.bots)
        help_text = f"Who else plays: human, or a bot ({bots})."
        click.option("--vs", multiple=True, metavar="WHO", help=help_text)(command)
    if spec.programs.idle_help:
        click.option("--idle", type=Seconds(), help=spec.programs.idle_help)(command)
    return command


def _resume(store: "Store", game_id: int) -> "Session":
    from tilenook.session.hosting import awaits_guests
    from tilenook.session.open_games import OpenGames

    if awaits_guests(store, game_id):
        from tilenook.server.host import host_again

        return host_again(store, game_id)
    return OpenGames(store).session(game_id)


def saved_game(store: "Store", name: str, which: str) -> int:
    title = _(catalog.spec(name).title)
    summary = store.games.summary(store.games.find(which)) if which else store.games.resumable(name)
    if summary is None or summary.id is None:
        message = _("There is no game of {game} to resume. Leave out --resume to start one.")
        raise BadInput(message.format(game=title))
    if summary.game != name:
        message = _("Game {id} is not {game}. Run: tilenook {name} --resume")
        raise BadInput(message.format(id=summary.id, game=title, name=summary.game))
    return summary.id
