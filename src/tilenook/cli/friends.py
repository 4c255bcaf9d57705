"""`tilenook host` and `tilenook join`."""

import sys
from typing import TYPE_CHECKING

import click

from tilenook import catalog
from tilenook.cli.flags import given, merged_settings, resume_flag, seed_flag, setting_flags
from tilenook.cli.play import plain_flag, run_front_end, saved_game, warn_of_long_names
from tilenook.cli.shared import open_store
from tilenook.core.errors import BadInput
from tilenook.core.language import _

if TYPE_CHECKING:
    from tilenook.server.host import HostSession
    from tilenook.store import Store

bind_flag = click.option(
    "--bind",
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets in other machines.  [default: 127.0.0.1]",
)
port_flag = click.option(
    "--port", type=click.IntRange(0, 2**16 - 1), metavar="N", help="[default: any that is free]"
)
url_flag = click.option(
    "--url", metavar="URL", help="The address that others use, behind a tunnel or a proxy."
)
_name_flag = click.option("--name", metavar="NAME", help="Your name.")

_NETWORKED = [spec for spec in catalog.GAMES.values() if spec.network]


@click.command(short_help="Invite a friend, at a browser or a terminal.")
@click.argument("game")
@plain_flag
@resume_flag("Host a saved game again, with the same invitation: by default, the last.")
@bind_flag
@port_flag
@url_flag
@seed_flag
@_name_flag
@setting_flags(merged_settings(_NETWORKED, "host"))
def host(
    game: str,
    plain: bool,
    resume: str | None,
    bind: str | None,
    port: int | None,
    url: str | None,
    seed: int | None,
    name: str | None,
    **flags: str | None,
) -> None:
    """Host a game for two or more, and print the link and the command that a friend joins with.

    The host's database holds both sides, and traffic is not encrypted.
    """
    from tilenook.server.host import Listening, host_again, host_new
    from tilenook.session.hosting import check_networked
    from tilenook.session.plan import Plan, in_own_language

    spec = catalog.spec(game)
    check_networked(spec, spec.setup.seats({}))
    store, place = open_store(), Listening(bind, port, url)
    plan = Plan(spec.name, dict(given(flags)), names=(_own_name(store, name),), seed=seed)
    if resume is None:
        session = host_new(store, in_own_language(plan), place)
    else:
        session = host_again(store, _hosted_game(store, spec.name, resume), place)
        if plan.settings or seed is not None:
            click.echo(_("A resumed game keeps the options that it began with."), err=True)
    _invite(session)
    run_front_end(store, plan, session, plain)
    if session.game_id and (session.pending or not session.outcome.finished):
        message = _("To go on: {command}")
        if session.outcome.finished:
            message = _("To hand over the record: {command}")
        click.echo(
            message.format(command=store.command(f"host {spec.name} --resume {session.game_id}"))
        )


@click.command(short_help="Take up a friend's invitation.")
@click.argument("invite")
@plain_flag
@_name_flag
def join(invite: str, plain: bool, name: str | None) -> None:
    """Take a seat at a friend's game. To come back to it, run the same command again."""
    from tilenook.net.client import Client
    from tilenook.net.guest import join_game
    from tilenook.net.invitation import read_invitation
    from tilenook.session.plan import Plan

    invitation = read_invitation(invite)
    store = open_store()
    client = Client(invitation, _own_name(store, name))
    session = join_game(store, client, client.first_message())
    run_front_end(store, Plan(session.rules.name), session, plain)
    if session.has_unsent_move:
        click.echo(
            _("The host has not confirmed your last move, so you may be asked for it again.")
        )
    if not session.outcome.finished:
        message = _("The host keeps the game. To go on: {command}")
        click.echo(message.format(command=invitation.command))


def _own_name(store: "Store", name: str | None) -> str:
    warn_of_long_names(name or "")
    return name or store.name


def _hosted_game(store: "Store", game: str, which: str) -> int:
    found = saved_game(store, game, which) if which else store.friends.last_hosted(game)
    if found is None:
        message = _("No hosted game of {game} is waiting. Leave out --resume to start one.")
        raise BadInput(message.format(game=_(catalog.spec(game).title)))
    return found


def _invite(session: "HostSession") -> None:
    from tilenook.qr_code import qr_lines

    for seat, invitation in session.invitations.items():
        message = _("{name} joins with:\n{command}\nor in a browser, at:\n{link}")
        name = session.names[seat]
        click.echo(message.format(name=name, command=invitation.command, link=invitation.link))
        if sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8":
            for line in qr_lines(invitation.link):
                click.secho(line, fg="bright_white", bg="black")
    click.echo(session.directions)
