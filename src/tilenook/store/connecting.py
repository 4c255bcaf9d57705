"""Opening the SQLite file to write in, or where that fails, a copy of it to read."""

import codecs
import errno
import os
import re
import shutil
import sqlite3
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.folders import files_of, is_live_database, keep_home_private, make_private_folder
from tilenook.store import migration, schema

_LOCAL_FILE_SYSTEMS = re.compile(
    "apfs|bcachefs|btrfs|exfat|ext[234]|f2fs|ffs|hfs|jfs|ntfs3?|overlay|ramfs|reiserfs|tmpfs|ufs"
    "|vfat|xfs|zfs"
)
_MOUNTS = Path("/proc/self/mounts")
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
    address = _address(target) if isinstance(target, Path) else target
    connection = sqlite3.connect(address, seconds, isolation_level=None, uri=True)
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.create_function("unpacked", 1, unpacked, deterministic=True)
    return connection


def unpacked(data: bytes) -> bytes:
    """What zlib made of a value, or any other value as it is."""
    with suppress(zlib.error):
        return zlib.decompress(data)
    return data


def connect_again(path: Path) -> sqlite3.Connection:
    """Another thread's connection, which makes no file where there is none."""
    return connect(f"{_address(path)}?mode=rw", 2)


def unchanging(path: Path) -> str:
    """The address at which a database is read without its locks or its log."""
    return f"{_address(path)}?mode=ro&immutable=1"


def open_for_writing(
    path: Path, seconds: float, before_upgrade: Callable[[], None]
) -> sqlite3.Connection:
    """The file at today's layout. It takes no write lock unless the layout must change."""
    make_private_folder(path.parent)
    connection = connect(path, seconds)
    try:
        with connection:
            connection.execute("BEGIN")
            version = _checked_version(connection, path)
        keep_home_private()  # The logs, which come next, take the database's permissions.
        _choose_journal(connection, path, seconds)
        if version < schema.VERSION:
            _upgrade(connection, path, before_upgrade)
        connection.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def snapshot(path: Path) -> sqlite3.Connection:
    """The live store in memory, at today's layout. It is empty only if there is no file."""
    memory = connect(":memory:")
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()
        with_log = f"{_address(path)}?mode=ro&readonly_shm=1"
        with closing(connect(with_log if _has_log(path) else unchanging(path))) as saved:
            saved.execute("BEGIN")
            saved.execute("PRAGMA user_version")  # A copy would wait for ever for a lock.
            saved.backup(memory)
    migration.upgrade(memory, _checked_version(memory, path))
    return memory


@contextmanager
def open_unchanged(path: Path) -> Iterator[sqlite3.Connection]:
    """Read a database other than the live one, without writing anything beside it."""
    with tempfile.TemporaryDirectory() if _has_log(path) else nullcontext() as folder:
        if folder:  # SQLite cannot read a log where it may not write.
            for file in files_of(path):
                shutil.copyfile(file, Path(folder, file.name))
        with closing(
            connect(Path(folder, path.name) if folder else unchanging(path))
        ) as connection:
            yield connection


def is_sound(connection: sqlite3.Connection, check: str = "integrity_check") -> bool:
    try:
        return bool(connection.execute(f"PRAGMA {check}").fetchone()[0] == "ok")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return not is_corruption(error)


def is_store(path: Path) -> bool:
    """Whether the file is a store or a backup."""
    return is_live_database(path) or _header(path)[68:72] == schema.APPLICATION_ID.to_bytes(4)


def is_live(path: Path) -> bool:
    """Whether a database has a log, or is set to use one, as a store is and a backup is not."""
    return len(files_of(path)) > 1 or _header(path)[18:19] == b"\2"


def refuse_newer(version: int, path: Path) -> None:
    if schema.VERSION < version <= _MAX_LAYOUT:
        message = _(
            "{path} is from a newer tilenook (layout {version}), and was left as it is. "
            "Upgrade, or set TILENOOK_HOME to another folder."
        )
        raise TilenookError(message.format(path=path, version=version))


def is_on_local_disk(path: Path) -> bool:
    """Whether the file system is one that is known to share memory between programs."""
    path = path.resolve()
    if sys.platform == "win32":  # A drive letter for a share resolves to the share's own name.
        return not path.drive.startswith("\\\\")
    kinds = {Path(point): kind for point, kind in _mounts()}
    nearest = next((kinds[folder] for folder in (path, *path.parents) if folder in kinds), "")
    return bool(_LOCAL_FILE_SYSTEMS.fullmatch(nearest))


def _mounts() -> list[list[str]]:
    """Each one's folder and kind. Linux is asked directly, since psutil is a tenth of a start."""
    with suppress(OSError):
        rows = (line.split(b" ")[1:3] for line in _MOUNTS.read_bytes().splitlines())
        return [[os.fsdecode(codecs.escape_decode(part)[0]) for part in row] for row in rows]
    import psutil

    return [[each.mountpoint, each.fstype] for each in psutil.disk_partitions(all=True)]


def _address(path: Path) -> str:
    address = path.absolute().as_uri()
    # A host is not reached by a file: address, but a path that begins with one is.
    return address if address.startswith("file:///") else address.replace("file://", "file:////", 1)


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
    if not migration.is_whole(connection, version):
        raise Corrupt(_("its tables are not as they were made"))
    return version


def _upgrade(connection: sqlite3.Connection, path: Path, back_up: Callable[[], None]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version, size = _checked_version(connection, path), path.stat().st_size
        if is_old := 0 < version < schema.VERSION:  # Another program may have been first.
            if shutil.disk_usage(path).free < size:
                raise OSError(errno.ENOSPC, _("the disk has no room to upgrade it"))
            if not is_sound(connection):  # Rows that damage hides would be lost for good.
                raise Corrupt("it is malformed")
            migration.announce(connection, size)
            back_up()
        migration.upgrade(connection, version)
    if is_old:
        with suppress(sqlite3.OperationalError):  # It needs room, and only gives room back.
            connection.execute("VACUUM")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _choose_journal(connection: sqlite3.Connection, path: Path, seconds: float) -> None:
    """With a write-ahead log a commit need not wait for the disk, and readers need not wait for
    writers. But it works through shared memory, which networks and shared folders lack."""
    mode, waits = ("WAL", "NORMAL") if is_on_local_disk(path) else ("TRUNCATE", "FULL")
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
