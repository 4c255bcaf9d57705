"""The SQLite file: opening it, transactions, and what happens when it fails."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from tilenook.core.errors import TilenookError
from tilenook.folders import home
from tilenook.store import schema

_PATIENCE_SECONDS = 20
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SIGNS_OF_DAMAGE = ("no such table", "already exists", "unsupported file format", "not decode")
"""SQLite has no code of their own for these."""


class StoreFailed(TilenookError):
    """The disk or the database would not do what was asked."""


class Database:
    def __init__(self) -> None:
        self.path = home() / "tilenook.db"
        self.notice: str | None = None
        """What the user should be told once: that a damaged file was set aside."""
        self.unsaved: str | None = None
        """Why nothing reaches the disk, if this is only a copy in memory."""
        self.generation = 0
        """Counts fresh starts, after which old ids mean nothing."""
        self._opened: int | None = None
        self._connect_or_start_afresh()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside is kept, or none of it."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if self._connection.in_transaction:
            yield self._connection
            return
        if not self.unsaved and self._file_number() != self._opened:
            # Another program has set the file aside, or someone has removed it.
            self._connection.close()
            self.generation += 1
            self._connect_or_start_afresh()
        connection = self._connection
        try:
            with connection:
                connection.execute(begin)
                yield connection
        except (sqlite3.Error, msgspec.DecodeError, UnicodeError) as error:
            if not _is_damage(error):
                raise StoreFailed(f"Cannot use {self.path}: {error}.") from None
            connection.close()
            self._start_afresh()
            notice, self.notice = self.notice, None
            raise StoreFailed(notice or self.unsaved) from None

    def _connect_or_start_afresh(self) -> None:
        try:
            self._connection = self._open()
        except sqlite3.DatabaseError:
            self._start_afresh()

    def _file_number(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _open(self) -> sqlite3.Connection:
        """The file, or failing that a copy of it in memory. Raises DatabaseError for damage."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = self._connect(self.path)
            self._opened = self._file_number()
            return connection
        except (OSError, sqlite3.Error) as error:
            if _is_damage(error):
                raise
            return self._stand_in(error)

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        try:
            self._version(connection)
            _use_write_ahead_log(connection)
            # With that log, a commit survives a killed program without waiting for the disk.
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA foreign_keys = ON")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                _upgrade(connection, self._version(connection))
        except BaseException:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > schema.VERSION:
            raise TilenookError(
                f"{self.path} is from a newer tilenook (layout {version}), and was left as it is. "
                "Upgrade, or set TILENOOK_HOME to another folder."
            )
        return version

    def _stand_in(self, error: Exception) -> sqlite3.Connection:
        reason = getattr(error, "strerror", None) or error
        self.unsaved = f"Cannot write to {self.path}: {reason}."
        memory = self._connect(":memory:")
        with suppress(OSError, sqlite3.Error), self._readable() as saved:
            version = self._version(saved)
            saved.backup(memory)
            _upgrade(memory, version)
        return memory

    @contextmanager
    def _readable(self) -> Iterator[sqlite3.Connection]:
        """SQLite cannot read a log where it may not write, so if there is one, read a copy."""
        if not any(file.stat().st_size for file in self._files() if file.name.endswith("-wal")):
            address = f"{self.path.absolute().as_uri()}?mode=ro&immutable=1"
            with closing(sqlite3.connect(address, uri=True)) as connection:
                yield connection
            return
        with tempfile.TemporaryDirectory() as folder:
            for file in self._files():
                shutil.copyfile(file, Path(folder, file.name))
            with closing(sqlite3.connect(Path(folder, self.path.name))) as connection:
                yield connection

    def _start_afresh(self) -> None:
        self.generation += 1
        try:
            stamp = time.strftime("damaged-%Y-%m-%d-")
            aside = Path(tempfile.mkdtemp(prefix=stamp, dir=self.path.parent))
            for file in self._files():
                file.rename(aside / file.name)
            self.notice = f"The saved games were damaged. They are set aside in {aside}."
            self._connection = self._open()
        except (OSError, sqlite3.Error) as error:
            self._connection = self._stand_in(error)

    def _files(self) -> list[Path]:
        names = (self.path.name + ending for ending in ("", "-wal", "-shm"))
        return [file for file in map(self.path.with_name, names) if file.exists()]


def _is_damage(error: Exception) -> bool:
    if isinstance(error, msgspec.DecodeError | UnicodeError):
        return True
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in _DAMAGE or any(sign in str(error) for sign in _SIGNS_OF_DAMAGE)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait its turn for this switch, as it does for other locks."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    if version < schema.VERSION:
        # executescript would commit, and so let another program in half-way.
        for statement in "".join(schema.STEPS[version:]).split(";"):
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {schema.VERSION}")
