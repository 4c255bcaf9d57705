"""Compiling the engines while a first-time player is still in the menus."""

import asyncio
import inspect
import os
import sys
from contextlib import suppress
from pathlib import Path

from tilenook import catalog
from tilenook.cache import kernel_folder
from tilenook.core.errors import TilenookError
from tilenook.core.settings import form_defaults
from tilenook.session.engine_client import BackgroundEngine
from tilenook.session.engine_jobs import Compile

_SECONDS_FOR_THE_FIRST_FRAME = 0.7


async def compile_engines(engine: BackgroundEngine) -> None:
    """Any other job goes first, and has the use of what has been compiled so far."""
    await asyncio.sleep(_SECONDS_FOR_THE_FIRST_FRAME)
    # A bot would wait for its engine at once, and a lone player only on asking for a hint.
    for spec in sorted(catalog.GAMES.values(), key=lambda spec: not spec.setup.opponent):
        with suppress(OSError, TilenookError):
            folder = kernel_folder(Path(inspect.getfile(type(spec))).with_name("engine"))
            folder.mkdir(parents=True, exist_ok=True)
            mark = folder / f"ready-{spec.name}-{sys.implementation.cache_tag}"
            if os.access(folder, os.W_OK) and not mark.exists():
                rules = catalog.make_rules(spec.name, form_defaults(spec.settings))
                await engine.ask(rules, Compile())
                mark.touch()
