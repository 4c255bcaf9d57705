"""The SQLite file: transactions, and what happens when the disk, the file or a row fails."""

import errno
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tilenook.core.errors import TilenookError
from tilenook.core.language import _, ngettext
from tilenook.core.text import sentences
from tilenook.folders import DAMAGED, DATABASE, files_of, home
from tilenook.store import connecting
from tilenook.store.connecting import Corrupt, error_code, is_corruption, is_sound

if TYPE_CHECKING:
    from tilenook.store.safeguards import Safeguards

Result = TypeVar("Result")

BAD_ROW = ValueError, TypeError
"""What reading a damaged value raises. msgspec's errors and BadInput are among them."""

_HURRIED_SECONDS, _BRIEF_SECONDS, LOCK_SECONDS = 0.02, 2, 30
_FAILURES = OSError, sqlite3.Error, UnicodeDecodeError
_FULL_BYTES = 100_000
_UNRECOVERED = "not-yet-recovered"
"""A file in a damaged store's folder, which is there until its games are in the new store."""


class StoreFailed(TilenookError):
    """The disk or the database would not do what was asked."""


class StoreReplaced(StoreFailed):
    """The file was damaged, and a new one has taken its place. It is worth trying again."""


class _OfThread(threading.local):
    """Each thread has a connection of its own, and is to the others as another program is."""

    connection: sqlite3.Connection | None = None
    snapshot: sqlite3.Connection | None = None
    current: sqlite3.Connection | None = None
    file_number: int | None = None
    was_locked = False
    is_hurried = False


class Database:
    """Each transaction tries the file afresh, so a failure lasts only as long as its cause."""

    def __init__(
        self,
        notify: Callable[[str], None],
        recover: Callable[[Path], str],
        safeguards: "Safeguards",
    ) -> None:
        """`notify` is told of damage. `recover` adds what a damaged file holds, and says what."""
        self.path, self._safeguards = home() / DATABASE, safeguards
        self.generation = 0
        """Counts the files that this has used, since an id means something in one file only."""
        self._notify, self._recover = notify, recover
        self._own, self._has_outlasted_a_wait = _OfThread(), False
        self._is_in_short_write = False
        """Whether a thread of this program has the lock, and will soon let it go."""
        self._replacing = threading.RLock()
        """Or a second thread would set aside the new file that the first is filling."""
        self._told: set[str] = set()
        self._checked: set[str] = set()

    def version(self) -> object:
        """What changes whenever this program or another writes."""
        with suppress(StoreFailed), self.reading() as db:
            return self.generation, db.total_changes, db.execute("PRAGMA data_version").fetchone()
        return None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN", _BRIEF_SECONDS) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is written inside is kept, or none of it.

        It hardly waits for another program's lock, so that play is not held up.
        """
        self._safeguards.back_up_daily()
        is_hurried = self._own.is_hurried and not self._is_in_short_write
        seconds = 0 if self._own.was_locked else _HURRIED_SECONDS if is_hurried else _BRIEF_SECONDS
        is_outermost = self._own.current is None
        with self._transaction("BEGIN IMMEDIATE", seconds) as db:
            self._own.was_locked = False
            self._is_in_short_write |= is_outermost
            try:
                yield db
            finally:
                self._is_in_short_write &= not is_outermost
        self._safeguards.flush_soon()

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Meanwhile this thread, which others rely on, waits for no long write."""
        self._own.is_hurried = True
        try:
            yield
        finally:
            self._own.is_hurried = False

    def pauses_for_lock(self) -> Iterator[float]:
        """The seconds to sleep, again and again, for a hurried thread to wait as others do."""
        deadline = time.monotonic() + _BRIEF_SECONDS * (not self._has_outlasted_a_wait)
        while self._is_locked():
            if time.monotonic() >= deadline:
                self._has_outlasted_a_wait = True
                return
            yield _HURRIED_SECONDS
        self._has_outlasted_a_wait = False

    def first(self, read: Callable[..., Result], query: str, *values: object) -> Result | None:
        return next(iter(self.select(read, query, *values)), None)

    def retrying(self, work: Callable[[], Result]) -> Result:
        """Do the work, and once more if it found the file damaged."""
        try:
            return work()
        except StoreReplaced:
            return work()

    def write_when_unlocked(self, write: Callable[[], Result]) -> Result:
        """Write in one transaction, however long another program's lock may reasonably last."""

        def attempt() -> Result:
            with self.writing():
                self._is_in_short_write = False
                return write()

        deadline = time.monotonic() + LOCK_SECONDS * (not self._own.is_hurried)
        while True:  # Ctrl-C cannot interrupt SQLite's own waiting.
            try:
                return self.retrying(attempt)
            except StoreFailed:
                if not self._own.was_locked or time.monotonic() > deadline:
                    raise
            time.sleep(0.02)

    def select(self, read: Callable[..., Result], query: str, *parameters: object) -> list[Result]:
        """What `read` makes of each row's columns. One that it refuses is reported and skipped."""

        def fetch() -> list[Any]:
            with self.reading() as db:
                return db.execute(query, parameters).fetchall()

        rows, results = self.retrying(fetch), []
        for row in rows:
            with suppress(*BAD_ROW):
                results.append(read(*row))
        if skipped := len(rows) - len(results):
            message = ngettext(
                "Skipped {n:,} entry that could not be read in {path}.",
                "Skipped {n:,} entries that could not be read in {path}.",
                skipped,
            )
            self.report(message.format(n=skipped, path=self.path))
        return results

    def report(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notify(notice)

    def check(self, table: str) -> None:
        """Have SQLite examine a table, once. Some damage hides rows and raises nothing."""
        if table not in self._checked:
            self._checked.add(table)
            with self.reading() as db:
                if db is self._own.connection and not is_sound(db, f"integrity_check({table})"):
                    raise Corrupt(f"the table {table} is malformed")

    def finish_recovery(self) -> None:
        """Go on with any recovery that was interrupted."""
        with suppress(OSError):
            for marker in self.path.parent.glob(f"{DAMAGED}*/{_UNRECOVERED}"):
                if not self.path.exists():
                    self._move_files(marker.parent)  # Its logs may have been left behind.
                self._recover_from(marker.parent)

    def close(self) -> None:
        self._safeguards.finish()
        self.disconnect()

    def disconnect(self) -> None:
        """Close this thread's connection. Its next transaction opens another."""
        for connection in self._own.connection, self._own.snapshot:
            if connection:
                connection.close()
        self._own.connection = self._own.snapshot = None

    def _is_locked(self) -> bool:
        if self._own.connection is None:  # There may be no store yet, and none is made for this.
            return False
        self._own.was_locked = False
        with suppress(StoreFailed), self._transaction("BEGIN IMMEDIATE", 0):
            pass
        return self._own.was_locked

    @contextmanager
    def _transaction(self, begin: str, seconds: float) -> Iterator[sqlite3.Connection]:
        if self._own.current:
            yield self._own.current
            return
        try:
            connection = self._reader() if begin == "BEGIN" else self._writer(seconds)
            connection.execute(f"PRAGMA busy_timeout = {1000 * seconds}")
        except _FAILURES as error:
            raise self._failure(error) from None
        try:
            with connection:
                connection.execute(begin)
                self._own.current = connection
                try:
                    yield connection
                finally:
                    self._own.current = None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._failure(error) from None

    def _writer(self, seconds: float) -> sqlite3.Connection:
        if self._own.connection and self._own.file_number != _file_number(self.path):
            self.close()  # Another program has set the file aside, or someone has removed it.
            self.generation += 1
        if self._own.connection is None:
            self._own.file_number = _file_number(self.path)
            back_up = self._safeguards.back_up_before_upgrade
            connection = connecting.open_for_writing(self.path, seconds, back_up)
            self.disconnect()
            self._own.connection, self._own.file_number = connection, _file_number(self.path)
        return self._own.connection

    def _reader(self) -> sqlite3.Connection:
        try:
            return self._writer(0 if self._own.snapshot else 0.2)
        except _FAILURES as error:
            if is_corruption(error):
                raise
        try:
            self._own.snapshot = self._own.snapshot or connecting.snapshot(self.path)
        except _FAILURES as error:  # Read without locks, a sound file may look damaged.
            message = _message(error, is_reading=True)
            raise StoreFailed(message.format(path=self.path, reason=_reason(error))) from None
        return self._own.snapshot

    def _failure(self, error: Exception) -> StoreFailed:
        self._own.was_locked = error_code(error) == sqlite3.SQLITE_BUSY
        # A broken index shows itself as a broken constraint.
        suspect = isinstance(error, sqlite3.IntegrityError) and self._own.connection
        if is_corruption(error) or (suspect and not is_sound(suspect)):
            try:
                with self._replacing:
                    return self._replace_damaged_file()
            except OSError as obstacle:
                error = obstacle
                message = _("Cannot use {path}: it is damaged, and cannot be set aside ({reason}).")
        elif self._own.was_locked:
            message = _("Cannot use {path}: another program has locked it.")
        elif error_code(error) == sqlite3.SQLITE_FULL or _is_full(self.path.parent):
            message = _("Cannot use {path}: the disk is full.")
        else:
            message = _message(error)
        return StoreFailed(message.format(path=self.path, reason=_reason(error)))

    def _replace_damaged_file(self) -> StoreReplaced:
        stamp = time.strftime(f"{DAMAGED}%Y-%m-%d-")
        self.generation += 1
        if self._own.file_number != _file_number(self.path):
            self.close()
            return StoreReplaced(_("Another program has replaced the damaged saved games."))
        self.close()
        aside = Path(tempfile.mkdtemp(prefix=stamp, dir=self.path.parent))
        try:
            (aside / _UNRECOVERED).touch()
            self._move_files(aside)
        except OSError:
            with suppress(OSError):
                if not (aside / self.path.name).exists():
                    (aside / _UNRECOVERED).unlink(missing_ok=True)
                    aside.rmdir()
            raise
        return StoreReplaced(self._recover_from(aside))

    def _move_files(self, folder: Path) -> None:
        for file in files_of(self.path):
            file.rename(folder / file.name)

    def _recover_from(self, aside: Path) -> str:
        notice = _("The saved games were damaged. The old file is set aside in {folder}.")
        notice = notice.format(folder=aside)
        try:
            notice = sentences(notice, self._recover(aside / self.path.name))
            (aside / _UNRECOVERED).unlink(missing_ok=True)
        except (TilenookError, OSError) as error:
            again = _("Recovery will be tried again at the next start.")
            notice = sentences(notice, str(error), again)
        self.report(notice)
        return notice


def _message(error: Exception, *, is_reading: bool = False) -> str:
    """Its `path` and `reason` are yet to be filled in."""
    remedy = _("Check its permissions and its folder's, or set TILENOOK_HOME to another folder.")
    number = getattr(error, "errno", None)
    if error_code(error) == sqlite3.SQLITE_READONLY or number == errno.EROFS:
        return sentences(_("Cannot use {path}: it is read-only."), remedy)
    if error_code(error) == sqlite3.SQLITE_CANTOPEN or number == errno.EACCES:
        if is_reading:
            return sentences(_("Cannot read {path}: it cannot be opened."), remedy)
        return sentences(_("Cannot use {path}: it cannot be opened."), remedy)
    return _("Cannot read {path}: {reason}.") if is_reading else _("Cannot use {path}: {reason}.")


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _file_number(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino
    return None


def _is_full(folder: Path) -> bool:
    """SQLite calls a full disk an I/O error when it is the log's index that cannot grow."""
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _FULL_BYTES
    return False
