"""Running the server: its listener, and what it does now and then."""

import asyncio
import gc
import itertools
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context

from aiohttp import web

from tilenook.core.errors import TilenookError
from tilenook.server.notices import Notices
from tilenook.server.pages import Pages
from tilenook.server.routes import make_app
from tilenook.server.site import Site
from tilenook.session.precompile import compile_engines
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.preferences import SERVER

_SECONDS_A_ROUND, _ROUNDS_OF_SILENCE = 0.5, 6
_THREADS = 64
"""A few slow requests must not take them all."""
_SECONDS_A_TURN = 0.0002
"""Beside a busy thread, the event loop waits this long after every call of SQLite or a socket."""


@asynccontextmanager
async def serving(site: Site, listener: socket.socket) -> AsyncIterator[None]:
    notices = Notices(site, pages := Pages(site))
    site.runner = runner = web.AppRunner(
        make_app(site, pages),
        access_log=None,
        logger=site.logger,
        shutdown_timeout=1,
        keepalive_timeout=15,
    )

    async def watch() -> None:
        """Other programs write to the store too, and clocks run out."""
        unheard = set[web.RequestHandler]()
        for count in itertools.count():
            try:
                site.games.catch_up()
                if not site.is_temporary:
                    copy_context().run(notices.follow_store)
            except StoreFailed:
                pass
            except Exception:  # Every game's clock depends on the next round.
                site.logger.exception("The server's round of checks failed.")
            if runner.server and count % _ROUNDS_OF_SILENCE == 0:
                site.heard_from &= (connections := set(runner.server.connections))
                before, unheard = unheard, connections - site.heard_from
                for connection in unheard & before:
                    connection.force_close()
            # The first round comes at once, or it would take a new challenge for an old one.
            await asyncio.sleep(_SECONDS_A_ROUND)

    await runner.setup()
    await web.SockSite(runner, listener).start()
    watching = asyncio.create_task(watch()), asyncio.create_task(pages.follow_store())
    try:
        with site.store.database.hurried():
            yield
    finally:
        for task in watching:
            task.cancel()
        await asyncio.sleep(0.05)  # Guests get their last messages.
        await asyncio.gather(pages.close(), site.engine.close())
        await runner.cleanup()


def run(store: Store, listener: socket.socket, url: str, announce: Callable[[Site], None]) -> None:
    """The owner's server, until Ctrl-C."""
    site = Site(store, listener, url, is_temporary=False)

    async def serve() -> None:
        stop = asyncio.Event()
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        async with serving(site, listener):
            if store.preferences.get(SERVER).get("network") == "yes":
                with suppress(TilenookError):
                    site.use_network(True)
            with suppress(StoreFailed):
                site.keep_origin()
            announce(site)
            compiling = asyncio.create_task(compile_engines(site.engine))
            await stop.wait()
            compiling.cancel()

    sys.setswitchinterval(_SECONDS_A_TURN)
    gc.freeze()  # A collection holds up every thread, and need not look at the program itself.
    try:
        asyncio.run(serve())
    finally:
        site.games.catch_up(wait_for_lock=True)
