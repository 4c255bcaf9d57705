"""`tilenook host` and `tilenook join`."""

from typing import TYPE_CHECKING

import click

from tilenook import catalog
from tilenook.cli.play import plain_flag, saved_game, sit_down
from tilenook.cli.shared import given, open_store, resume_flag, seed_flag, setting_flags
from tilenook.core.errors import BadInput

if TYPE_CHECKING:
    from tilenook.net.host import HostTable
    from tilenook.store import Store

bind_flag = click.option(
    "--bind",
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets in other machines.  [default: 127.0.0.1]",
)
port_flag = click.option(
    "--port", type=click.IntRange(0, 2**16 - 1), metavar="N", help="[default: any that is free]"
)
_name_flag = click.option("--name", metavar="NAME", help="Your name.")

_SETTINGS = {
    setting.name: setting
    for game in ("scrabble", "battleship")
    for setting in catalog.entry(game).settings
}


@click.command(short_help="Invite a friend at another terminal.")
@click.argument("game")
@plain_flag
@resume_flag("Host a saved game again, with the same invitation: by default, the last.")
@bind_flag
@port_flag
@seed_flag
@_name_flag
@setting_flags(setting for setting in _SETTINGS.values() if setting.name != "solo")
def host(
    game: str,
    plain: bool,
    resume: str | None,
    bind: str | None,
    port: int | None,
    seed: int | None,
    name: str | None,
    **flags: str | None,
) -> None:
    """Host scrabble or battleship, and print the command that a friend joins with.

    The host can see everything, and traffic is not encrypted.
    """
    from tilenook.net.host import host_again, host_new
    from tilenook.table.plan import Plan

    entry = catalog.entry(game)
    if not entry.opponent:
        raise BadInput(f"{entry.title} is for one player. Host scrabble or battleship.")
    store = open_store()
    plan = Plan(entry.name, dict(given(flags)), names=(_own_name(store, name),), seed=seed)
    if resume is None:
        table = host_new(plan, bind, port)
    else:
        table = host_again(store, _hosted_game(store, entry.name, resume), bind, port)
        if plan.settings or seed is not None:
            click.echo("A resumed game keeps the options that it began with.", err=True)
    _invite(table)
    sit_down(store, plan, table, plain)
    if table.game_id and (table.pending or not table.outcome.finished):
        aim = "hand over the record" if table.outcome.finished else "go on"
        click.echo(f"To {aim}: tilenook host {entry.name} --resume {table.game_id}")


@click.command(short_help="Take up a friend's invitation.")
@click.argument("invite")
@plain_flag
@_name_flag
def join(invite: str, plain: bool, name: str | None) -> None:
    """Take a seat at a friend's game. To come back to it, run the same command again."""
    from tilenook.net.call import Call
    from tilenook.net.guest import take_seat
    from tilenook.net.invitation import read_invitation
    from tilenook.table.plan import Plan

    invitation = read_invitation(invite)
    store = open_store()
    call = Call(invitation, _own_name(store, name))
    table = take_seat(store, call, call.first_news())
    sit_down(store, Plan(table.game.name), table, plain)
    if table.unsent:
        click.echo("The host has not confirmed your last move, so you may be asked for it again.")
    if not table.outcome.finished:
        click.echo(f"The host keeps the game. To go on: {invitation.command}")


def _own_name(store: "Store", name: str | None) -> str:
    return name or store.preferences.get("settings").get("name", "")


def _hosted_game(store: "Store", game: str, which: str) -> int:
    found = saved_game(store, game, which) if which else store.friends.last_hosted(game)
    if found is None:
        title = catalog.entry(game).title
        raise BadInput(f"No hosted game of {title} is waiting. Leave out --resume to start one.")
    return found


def _invite(table: "HostTable") -> None:
    for seat, invitation in table.invitations.items():
        click.echo(f"{table.players[seat].name} joins with:\n{invitation.command}")
    click.echo(table.directions)
