"""Running the app in a terminal, and leaving the terminal as it was however the app ends."""

import asyncio
import os
import signal
import sys
from contextlib import suppress

from tilenook.core.text import printable
from tilenook.languages import system_languages
from tilenook.session.base import Session
from tilenook.session.plan import Plan
from tilenook.session.precompile import compile_engines
from tilenook.session.wording import format_last_try, format_parting
from tilenook.store import Store
from tilenook.tui.app import TilenookApp

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


def run_app(
    store: Store, plan: Plan | None = None, session: Session | None = None, address: str = "/"
) -> None:
    app = TilenookApp(store, plan, session, address)
    # A game that is open already has its own engine to compile.
    asyncio.run(_run(app, compiles=not session))
    while app.next_person:
        if app.last_session:
            app.last_session.close(wait_for_lock=True)
        (store := store.as_person(app.next_person)).use_own_locale(system_languages())
        asyncio.run(_run(app := TilenookApp(store), compiles=True))
    if session := app.last_session:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            if session.save_error:
                _say(format_last_try())
            session.close(wait_for_lock=True)
        finally:
            _say(format_parting(session))
    if app.return_code:
        sys.exit(app.return_code)


def _say(text: str) -> None:
    with suppress(OSError):
        print(printable(text), flush=True)


async def _run(app: TilenookApp, *, compiles: bool) -> None:
    loop = asyncio.get_running_loop()

    def end(number: int, frame: object = None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(app.exit, None, 128 + number)

    for name in _ENDING_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
    watcher = asyncio.create_task(_watch_terminal()) if os.isatty(0) else None
    compiling = asyncio.create_task(compile_engines(app.visitor.engine)) if compiles else None
    await app.run_async()
    for task in filter(None, (watcher, compiling)):
        task.cancel()


async def _watch_terminal() -> None:
    """With its terminal closed, Textual may spin or wait for ever. Every move is saved already."""
    while os.isatty(0):
        await asyncio.sleep(0.5)
    os._exit(1)
