"""Where tilenook keeps things."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.text import printable


def home() -> Path:
    """Saves and settings."""
    chosen = os.environ.get("TILENOOK_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("tilenook")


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


@contextmanager
def writing_file(path: Path) -> Iterator[Path]:
    """Give a draft of the file that a user asked for. One that was there survives a failure."""
    try:
        path = path.expanduser()
        if not path.parent.is_dir():
            raise BadInput(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.exists() and not path.is_file():
            yield path
            return
        with replacing(path.resolve()) as draft:
            yield draft
    except OSError as error:
        raise TilenookError(f"Cannot write {path}: {error.strerror}.") from None


def write_file(path: Path, data: bytes) -> None:
    with writing_file(path) as draft:
        draft.write_bytes(data)
