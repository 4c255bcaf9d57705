"""What guards the store unasked: a dated backup each day, and writes flushed to the disk.

Both run in threads of their own, so that a move need not wait for them.
"""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from threading import Thread, Timer

from tilenook.folders import BACKUPS, PRIVATE_FILE, make_private_folder, replacing_durably
from tilenook.store import connecting, schema
from tilenook.store.backup import copy_store

BACKUPS_KEPT = 3
SECONDS_TO_FLUSH = 2
_SECONDS_OF_HEAD_START = 0.02
_DAY = 86_400
_PREFIX = "auto-"
"""It tells them from the backups that a user puts in the same folder."""
_WORTH_KEEPING = {"games", "scores", "puzzles", "drills", "people"}
_FAILURES = OSError, sqlite3.Error, UnicodeDecodeError


class Safeguards:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._backed_up_on: date | None = None
        self._backup: Thread | None = None
        self._flush: Timer | None = None

    def back_up_daily(self, seconds: float | None = _SECONDS_OF_HEAD_START) -> None:
        """Call this before a write. It waits so many seconds for the backup, or else until done."""
        if self._backed_up_on != (today := date.today()):
            self._backed_up_on = today
            path = self._database.parent / BACKUPS / f"{_PREFIX}{today}.db"
            if not path.exists():
                self._backup = Thread(target=self._back_up, args=(path,))
                self._backup.start()
                self._backup.join(seconds)

    def flush_soon(self) -> None:
        """Call this after a write. A commit reaches only the system, and a checkpoint the disk."""
        if self._flush is None:
            # Two threads may be here at once, and each must start its own.
            self._flush = flush = Timer(SECONDS_TO_FLUSH, self._checkpoint)
            flush.daemon = True
            flush.start()

    def finish(self) -> None:
        if self._backup:
            self._backup.join()
        if flush := self._flush:
            flush.cancel()
            flush.join()
            self._checkpoint()

    def _checkpoint(self) -> None:
        self._flush = None
        with suppress(*_FAILURES), closing(connecting.connect_again(self._database)) as db:
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _back_up(self, path: Path) -> None:
        """A store that is empty or damaged, or that a copy would crowd, gets none."""
        with suppress(*_FAILURES), closing(connecting.connect_again(self._database)) as db:
            db.execute("BEGIN")
            tables = _WORTH_KEEPING & schema.definitions_in(db).keys()
            is_empty = not any(db.execute(f"SELECT 1 FROM {each}").fetchone() for each in tables)
            if (
                is_empty
                or shutil.disk_usage(self._database).free < 3 * self._database.stat().st_size
            ):
                return
            make_private_folder(path.parent)
            with replacing_durably(path, PRIVATE_FILE) as draft:
                copy_store(db, draft)
            drafts = path.parent.glob(f".*-{_PREFIX}????-??-??.db*")
            abandoned = (each for each in drafts if time.time() - each.stat().st_mtime > _DAY)
            for old in *dated_backups(self._database)[BACKUPS_KEPT:], *abandoned:
                old.unlink()


def dated_backups(database: Path) -> list[Path]:
    """The latest first."""
    return sorted((database.parent / BACKUPS).glob(f"{_PREFIX}????-??-??.db"), reverse=True)


def date_of(backup: Path) -> str:
    return backup.stem.removeprefix(_PREFIX)
