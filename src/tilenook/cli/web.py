"""`tilenook web`."""

import socket
from typing import TYPE_CHECKING

import click

from tilenook.cli.friends import bind_flag, url_flag
from tilenook.cli.shared import open_store
from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.core.text import is_number, printable, sentences

if TYPE_CHECKING:
    from tilenook.server.site import Site
    from tilenook.store import Store


@click.command(short_help="Play in a browser, and hold games with friends.")
@bind_flag
@click.option(
    "--port",
    type=click.IntRange(0, 2**16 - 1),
    metavar="N",
    help="[default: the last one, or any that is free]",
)
@url_flag
@click.option("--new-token", is_flag=True, help="Make your old address stop working, and exit.")
def web(bind: str | None, port: int | None, url: str | None, new_token: bool) -> None:
    """Serve the browser app, and friends' games, until Ctrl-C.

    Whoever has the printed address plays as you, with your saved games.
    """
    from tilenook.net.invitation import LOOPBACK, read_url
    from tilenook.server import access, server

    store = open_store()
    if new_token:
        token = access.renew_token(store)
        message = _("Your old address no longer works. The new one ends with /?token={token}")
        click.echo(message.format(token=token))
        return
    origin = read_url(url).origin if url else ""
    server.run(store, listen_on_kept_port(store, bind or LOOPBACK, port), origin, _announce)


def listen_on_kept_port(store: "Store", bind: str, port: int | None) -> socket.socket:
    """The port is remembered, so that friends' links last."""
    from tilenook.net.invitation import PortTaken, listen
    from tilenook.store.preferences import SERVER

    kept = store.preferences.get(SERVER)
    last = int(kept["port"]) % 2**16 if is_number(kept.get("port", "")) else 0
    try:
        listener = listen(bind, last if port is None else port)
    except PortTaken:
        if port is not None:
            raise
        listener = listen(bind, 0)
        message = _("Port {port} is taken, so earlier links do not lead here.")
        click.echo(message.format(port=last), err=True)
        return listener
    try:
        store.preferences.update(SERVER, {"port": str(listener.getsockname()[1])})
    except TilenookError as error:
        message = sentences(_("This address may not last beyond this run."), str(error))
        click.echo(printable(message), err=True)
    return listener


def _announce(site: "Site") -> None:
    from tilenook.net.invitation import how_to_reach, invite, personal_link

    own = invite(site.address, site.port, "", site.url)
    click.echo(_("Open this address, and keep it to yourself:"))
    click.echo(personal_link(own.origin, site.access.token))
    if site.network:
        message = _("As you chose, friends on this network can reach it too, at {address}.")
        click.echo(message.format(address=site.network))
    else:
        click.echo(how_to_reach(site.address, site.port, site.url))
    click.echo(_("Ctrl-C stops the server."))
