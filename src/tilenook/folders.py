"""The store's folder, what is in it, and replacing a file whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

DATABASE = "tilenook.db"
WORDS, BACKUPS, DAMAGED = "words", "backups", "damaged-"
"""Folders in the store's. The last is followed by a date."""
PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700

_DATABASE_ENDINGS = "", "-wal", "-shm", "-journal"


def home() -> Path:
    """The store's folder."""
    chosen = os.environ.get("TILENOOK_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("tilenook")


def make_private_folder(folder: Path) -> None:
    """Make the store's folder, or one inside it, that only this user can enter."""
    if folder != home() and folder.is_relative_to(home()):
        make_private_folder(folder.parent)
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)


def keep_home_private() -> None:
    """Shut other users out of the store. A folder that holds other things too is left open."""
    with suppress(OSError):
        entries = list(home().iterdir())
        own = [path for path in entries if _is_store_name(path.name)]
        for path in [home(), *own] if own == entries else own:
            if path.stat().st_mode & 0o077:
                path.chmod(path.stat().st_mode & 0o700)


def files_of(database: Path) -> list[Path]:
    """An SQLite file, with any logs that belong to it."""
    names = (database.name + ending for ending in _DATABASE_ENDINGS)
    return [file for file in map(database.with_name, names) if file.exists()]


def is_live_database(path: Path) -> bool:
    """Whether this is the store's database or its log, by any link.

    Only SQLite may open those: closing any other handle drops this process's locks on them.
    """
    with suppress(OSError, ValueError):
        return any(map(path.samefile, files_of(home() / DATABASE)))
    return False


def is_in_store(path: Path) -> bool:
    """Whether a path leads to one of the store's own files, or to where one would be."""
    path = path.resolve()
    for part in path, *path.parents:
        with suppress(OSError):
            if _is_store_name(part.name.lower()) and _is_home(part.parent):
                return True
    return is_live_database(path)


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


@contextmanager
def replacing_durably(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """As `replacing`, for what cannot be made again: a power cut leaves the old or the new."""
    with replacing(path) as draft:
        draft.touch(mode)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())


def keep_in_store(path: Path, data: bytes) -> None:
    """Write one of the store's own files."""
    make_private_folder(path.parent)
    with replacing_durably(path, PRIVATE_FILE) as draft:
        draft.write_bytes(data)


def _is_home(folder: Path) -> bool:
    return folder == home().resolve() or folder.samefile(home())


def _is_store_name(name: str) -> bool:
    is_database = name in (DATABASE + ending for ending in _DATABASE_ENDINGS)
    return is_database or name in (WORDS, BACKUPS) or name.startswith(DAMAGED)
