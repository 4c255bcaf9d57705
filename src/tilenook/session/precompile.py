"""A child process that compiles the engines while a first-time player is still in the menus."""

import inspect
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from tilenook import catalog
from tilenook.cache import kernel_folder
from tilenook.child_streams import take_streams
from tilenook.core.settings import form_defaults
from tilenook.game_spec import AnySpec


@contextmanager
def compiling_engines() -> Iterator[None]:
    """It starts after a pause, so as not to hold up the first frame."""
    children = []

    def start() -> None:
        with suppress(OSError):
            if any(map(_is_due, catalog.GAMES.values())):
                command, nowhere = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
                children.append(
                    subprocess.Popen(command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere)
                )

    (timer := threading.Timer(0.7, start)).start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        for child in children:
            child.kill()
            child.communicate()


def _mark(spec: AnySpec) -> Path:
    engine = Path(inspect.getfile(type(spec))).with_name("engine")
    return kernel_folder(engine) / f"ready-{spec.name}-{sys.implementation.cache_tag}"


def _is_due(spec: AnySpec) -> bool:
    """Raises OSError if the cache cannot be written, since nothing would then be kept."""
    _mark(spec).parent.mkdir(parents=True, exist_ok=True)
    return os.access(_mark(spec).parent, os.W_OK) and not _mark(spec).exists()


def _warm_up(spec: AnySpec) -> None:
    catalog.make_engine(catalog.make_rules(spec.name, form_defaults(spec.settings))).warm_up()


def compile_all() -> None:
    # A bot would wait for its engine at once, and a lone player only on asking for a hint.
    for spec in sorted(catalog.GAMES.values(), key=lambda spec: not spec.setup.opponent):
        if _is_due(spec):
            (spec.programs.compile_engine or partial(_warm_up, spec))()
            _mark(spec).touch()


if __name__ == "__main__":
    from_parent, _ = take_streams()
    if hasattr(os, "nice"):
        os.nice(10)
    # The parent is gone, however it went.
    threading.Thread(target=lambda: os._exit(len(from_parent.read())), daemon=True).start()
    compile_all()
    os._exit(0)
