"""`tilenook` alone, and `tilenook GAME`."""

import os
import re
import sys
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from tilenook import catalog
from tilenook.cli.flags import Seconds, given, resume_flag, seed_flag, setting_flags
from tilenook.cli.output import progress_bar
from tilenook.cli.shared import load_app, open_store
from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _

if TYPE_CHECKING:
    from tilenook.arena.opponent import Opponent
    from tilenook.core.rules import AnyRules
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

        kinds = [kind for each in vs for kind in _split(each)]
        owned = _admit(kinds, is_quiet=has_full_screen() and not plain)
        opponents = tuple(owned[kind].label if kind in owned else kind for kind in kinds)
        labels = tuple(each.label for each in owned.values())
        plan = plans.Plan(name, dict(given(flags)), opponents, names, seed, idle, labels)
        chosen = bool(plan.settings or opponents or seed is not None)
        if daily and (chosen or resume is not None):
            raise BadInput(
                _("The daily game is the same for everyone, so it takes no other options.")
            )
        warn_of_long_names(*names)
        if idle is not None and (plain or not has_full_screen()):
            click.echo(_("--idle works only in the full-screen game."), err=True)
        if chosen and resume is None:
            # Refuse bad options before anything is asked or drawn.
            _load(owned, plans.new_match(plan).rules)
        store = open_store()
        if not (names or store.is_owners):
            plan = replace(plan, names=(names := (store.name,)))
        session: Session | None = None
        if daily:
            session = LocalSession(plans.daily(store, name, names))
        elif resume is not None:
            session = _resume(store, saved_game(store, name, resume))
            _load(owned, session.rules)
            playing = {player.bot for player in session.players}
            if plan.settings or seed is not None or set(opponents) - playing:
                click.echo(_("A resumed game keeps the options that it began with."), err=True)
        run_front_end(store, plan, session, plain)

    if spec.setup.opponent:
        help_text = (
            "Who else plays: human; a bot's rating, such as 1200; match, a bot that follows your "
            f"own; a named bot ({', '.join(spec.bots)}); or yours, as file.py:Name or cmd:PROGRAM."
        )
        click.option("--vs", multiple=True, metavar="WHO", help=help_text)(command)
    if spec.programs.idle_help:
        click.option("--idle", type=Seconds(), help=spec.programs.idle_help)(command)
    return command


def _split(kinds: str) -> list[str]:
    """Commas part opponents, but not in a program's command or in a rating such as 1,200."""
    return [kinds] if kinds.startswith("cmd:") else re.split(r"(?<!\b[0-9]),", kinds)


def _admit(kinds: list[str], *, is_quiet: bool) -> "dict[str, Opponent]":
    """The user's own bots among these opponents. This is the only way in for one."""
    from tilenook.session.own_bots import NAMED, NamedBot, is_own

    if not any(map(is_own, kinds)):
        return {}
    if not open_store().is_owners:
        raise BadInput(_("Only the owner can play against a program. Leave out --as."))
    from tilenook.arena.opponent import Opponent

    owned: dict[str, Opponent] = {}
    for kind in dict.fromkeys(filter(is_own, kinds)):
        owned[kind] = opponent = Opponent(kind, is_quiet=is_quiet)
        click.get_current_context().call_on_close(opponent.close)
        if opponent.label in NAMED:  # Such as one file name in two folders.
            opponent.label += f" {len(owned)}"
        NAMED[opponent.label] = NamedBot(kind, opponent.ask)
    click.get_current_context().call_on_close(NAMED.clear)
    return owned


def _load(owned: "dict[str, Opponent]", rules: "AnyRules") -> None:
    for opponent in owned.values():
        with progress_bar() as progress:
            progress(N_("Preparing your bot"), 0)
            opponent.load(rules)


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
