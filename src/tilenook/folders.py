"""Where tilenook keeps things."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import platformdirs

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.text import printable


def home() -> Path:
    """Saves and settings."""
    chosen = os.environ.get("TILENOOK_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("tilenook")


def cache_folder() -> Path:
    """What can be made again. Where the user's cache is read-only, it lasts for this run."""
    folder = platformdirs.user_cache_path("tilenook")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return Path(_stand_in().name)
    return folder


@cache
def _stand_in() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="tilenook-", ignore_cleanup_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, which then takes the place of `path` whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}-{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    """Make one that a user asked for."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{printable(str(folder))} cannot be a folder: {error.strerror}.") from None


def write_file(path: Path, data: bytes) -> None:
    """Write where a user asked. A file that was there survives a failure."""
    try:
        if not path.parent.is_dir():
            raise BadInput(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        with replacing(path.resolve()) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise TilenookError(f"Cannot write {path}: {error.strerror}.") from None
