"""Opening the SQLite file to write in, or where that fails, a copy of it to read."""

import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

import psutil

from tilenook.core.errors import TilenookError
from tilenook.store import schema

_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afs", "afpfs", "9p", "ceph", "lustre", "fuse.")
_MAX_LAYOUT = 200
"""A higher number than this is damage, and no later version."""


class Corrupt(sqlite3.DatabaseError):
    """Damage for which SQLite raises nothing of its own."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def error_code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_corruption(error: BaseException) -> bool:
    if isinstance(error, UnicodeDecodeError):  # SQLite's complaint quoted a damaged definition.
        return True
    damaged = error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return damaged or str(error) == "unsupported file format"


def connect(target: Path | str, seconds: float = 0) -> sqlite3.Connection:
    """`target` is a file, or an address such as ":memory:". It waits `seconds` for a lock."""
    address = target.absolute().as_uri() if isinstance(target, Path) else target
    # A host is not reached by a file: address, but a path that begins with one is.
    address = address.replace("file://", "file:////", not address.startswith("file:///"))
    connection = sqlite3.connect(address, seconds, isolation_level=None, uri=True)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def open_for_writing(path: Path, seconds: float) -> sqlite3.Connection:
    """The file at today's layout. It takes no write lock unless the layout must change."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = connect(path, seconds)
    try:
        with connection:
            connection.execute("BEGIN")
            version = _checked_version(connection, path)
        _choose_journal(connection, path, seconds)
        connection.execute("PRAGMA foreign_keys = ON")
        if version < schema.VERSION:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                schema.upgrade(connection, _checked_version(connection, path))
    except BaseException:
        connection.close()
        raise
    return connection


def snapshot(path: Path) -> sqlite3.Connection:
    """The store in memory, at today's layout. It is empty only if there is no file."""
    memory = connect(":memory:")
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()
        with open_unchanged(path) as saved:
            saved.backup(memory)
    schema.upgrade(memory, _checked_version(memory, path))
    return memory


@contextmanager
def open_unchanged(path: Path) -> Iterator[sqlite3.Connection]:
    """Read a database without its locks, and without writing anything beside it."""
    with tempfile.TemporaryDirectory() if _has_log(path) else nullcontext() as folder:
        if folder:  # SQLite cannot read a log where it may not write.
            for file in files_of(path):
                shutil.copyfile(file, Path(folder, file.name))
        unlocked = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
        with closing(connect(Path(folder, path.name) if folder else unlocked)) as connection:
            yield connection


def files_of(path: Path) -> list[Path]:
    """The database, with any logs that belong to it."""
    names = (path.name + ending for ending in ("", "-wal", "-shm", "-journal"))
    return [file for file in map(path.with_name, names) if file.exists()]


def is_store(path: Path) -> bool:
    """Whether the file is marked as a store or a backup."""
    return _header(path)[68:72] == schema.APPLICATION_ID.to_bytes(4)


def is_live(path: Path) -> bool:
    """Whether a database has a log, or is set to use one, as a store is and a backup is not."""
    return _header(path)[18:19] == b"\2" or len(files_of(path)) > 1


def refuse_newer(version: int, path: Path) -> None:
    if schema.VERSION < version <= _MAX_LAYOUT:
        raise TilenookError(
            f"{path} is from a newer tilenook (layout {version}), and was left as it is. "
            "Upgrade, or set TILENOOK_HOME to another folder."
        )


def is_on_network(path: Path) -> bool:
    path = path.resolve()
    if sys.platform == "win32":  # A drive letter for a share resolves to the share's own name.
        return path.drive.startswith("\\\\")
    mounts = [m for m in psutil.disk_partitions(all=True) if path.is_relative_to(m.mountpoint)]
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return bool(nearest and nearest.fstype.startswith(_NETWORK_FILE_SYSTEMS))


def _header(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():  # A pipe can be read only once.
            with path.open("rb") as file:
                return file.read(100)
    return b""


def _has_log(path: Path) -> bool:
    return any(f.stat().st_size for f in files_of(path) if f.name.endswith(("-wal", "-journal")))


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    refuse_newer(version, path)
    if not schema.is_whole(connection, version):
        raise Corrupt("its tables are not as they were made")
    return version


def _choose_journal(connection: sqlite3.Connection, path: Path, seconds: float) -> None:
    """With a write-ahead log a commit need not wait for the disk, and readers need not wait for
    writers. But it works through shared memory, which machines on a network do not have."""
    mode, waits = ("TRUNCATE", "FULL") if is_on_network(path) else ("WAL", "NORMAL")
    connection.execute(f"PRAGMA synchronous = {waits}")
    deadline = time.monotonic() + seconds
    while True:  # SQLite does not wait its turn for this switch, as it does for other locks.
        try:
            connection.execute(f"PRAGMA journal_mode = {mode}")
        except sqlite3.OperationalError as error:
            if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
