"""`tilenook web`."""

from importlib.util import find_spec

import click

from tilenook.cli.friends import bind_flag, port_flag
from tilenook.core.errors import MissingExtra


@click.command(short_help="Serve the full-screen app to a browser.")
@bind_flag
@port_flag
def web(bind: str | None, port: int | None) -> None:
    """Serve the full-screen app to a browser, until Ctrl-C.

    Whoever has the printed address plays as you, with your saved games.
    """
    if not find_spec("textual_serve"):
        raise MissingExtra("tilenook web", "web")
    from tilenook.net.invitation import LOOPBACK, how_to_reach, listen
    from tilenook.web.server import Server

    listener = listen(bind or LOOPBACK, port or 0)
    server = Server(listener)
    click.echo(f"Open this address, and keep it to yourself:\n{server.address}")
    click.echo(f"{how_to_reach(*listener.getsockname()[:2])}\nCtrl-C stops the server.")
    server.run()
