"""Running the server: its listeners, and what it does now and then."""

import asyncio
import logging
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import WSCloseCode, web

from tilenook.core.errors import BadInput, TilenookError
from tilenook.net.invitation import listen, network_address
from tilenook.net.protocol import SILENT_LOGGER
from tilenook.session.precompile import compiling_engines
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.preferences import SERVER
from tilenook.web.open_games import OpenGames
from tilenook.web.play_socket import PlayPages
from tilenook.web.routes import make_app
from tilenook.web.site import Site

_SECONDS_BETWEEN_SAVE_TRIES = 3
_SECONDS_TO_CLOSE = 1


@asynccontextmanager
async def serving(site: Site, listener: socket.socket, *, quiet: bool) -> AsyncIterator[PlayPages]:
    """A `quiet` server logs no failure, since that would print over a board."""
    pages, others = PlayPages(site), list[web.SockSite]()
    logger = SILENT_LOGGER if quiet else logging.getLogger(__name__)
    runner = web.AppRunner(
        make_app(site, pages),
        access_log=None,
        logger=logger,
        shutdown_timeout=_SECONDS_TO_CLOSE,
        keepalive_timeout=15,
    )

    async def use_network(wanted: bool) -> None:
        if site.network_choice is None:
            raise BadInput("This server is reached as --bind or --url told it.")
        while others:
            await others.pop().stop()
        site.network = None
        if wanted:
            if (address := network_address()) is None:
                raise BadInput("This machine does not seem to be on a network.")
            others.append(web.SockSite(runner, listen(address, site.port)))
            await others[0].start()
            site.network = address
        try:
            site.store.preferences.update(SERVER, {"network": "yes" if wanted else "no"})
        except StoreFailed as error:
            raise StoreFailed(f"That holds only until the server stops. {error}") from None

    async def tidy() -> None:
        silent = set[web.RequestHandler]()
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_SAVE_TRIES)
            assert runner.server
            # A connection that says nothing is given the time between two rounds.
            site.heard_from &= (connections := set(runner.server.connections))
            before, silent = silent, connections - site.heard_from
            for connection in silent & before:
                connection.force_close()
            for page, request in list(site.sockets.items()):
                if not site.is_still_welcome(request):
                    site.in_background(page.close())
            with suppress(TilenookError):
                site.games.tidy()
                pages.refresh()

    site.use_network = use_network
    await runner.setup()
    await web.SockSite(runner, listener).start()
    tidying = asyncio.create_task(tidy())
    try:
        yield pages
    finally:
        tidying.cancel()
        await asyncio.sleep(0.05)  # Guests get their last messages.
        closing = [socket.close(code=WSCloseCode.GOING_AWAY) for socket in site.sockets]
        await asyncio.gather(*closing, site.engine.close(), site.reviewer.close())
        await runner.cleanup()


def run(store: Store, listener: socket.socket, url: str, announce: Callable[[Site], None]) -> None:
    """The owner's server, until Ctrl-C."""
    games = OpenGames(store)

    async def serve() -> None:
        site, stop = Site(games, listener, url, has_owner=True), asyncio.Event()
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        async with serving(site, listener, quiet=False):
            if store.preferences.get(SERVER).get("network") == "yes":
                with suppress(TilenookError):
                    await site.use_network(True)
            announce(site)
            await stop.wait()

    try:
        with compiling_engines():
            asyncio.run(serve())
    finally:
        games.tidy(wait_for_lock=True)
