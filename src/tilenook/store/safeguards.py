"""What guards the store unasked: a dated backup each day, and writes flushed to the disk.

Both run in threads of their own, so that a move need not wait for them.
"""

import shutil
import sqlite3
import sys
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from threading import Thread, Timer

from tilenook.core.language import _
from tilenook.folders import BACKUPS, PRIVATE_FILE, make_private_folder, replacing_durably
from tilenook.store import connecting
from tilenook.store.backup import copy_store, is_worth_keeping

BACKUPS_KEPT = 3
SECONDS_TO_FLUSH = 2
_SECONDS_OF_HEAD_START = 0.02
_DAY = 86_400
_PREFIX = "auto-"
"""It tells them from the backups that a user puts in the same folder."""
_FAILURES = OSError, sqlite3.Error, UnicodeDecodeError


class Safeguards:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._backed_up_on: date | None = None
        self._backup: Thread | None = None
        self._flush: Timer | None = None

    def back_up_daily(self) -> None:
        """Call this before a write."""
        if self._backed_up_on != date.today():
            self._backed_up_on = date.today()
            if not self._todays_backup.exists():
                self._backup = Thread(target=self._back_up)
                self._backup.start()
                self._backup.join(_SECONDS_OF_HEAD_START)

    def back_up_before_upgrade(self) -> None:
        if self._backup:
            self._backup.join()
        if not self._back_up():
            told = _(
                "The saved games are upgraded with no backup, as none could be written to {folder}."
            )
            print(told.format(folder=self._database.parent / BACKUPS), file=sys.stderr)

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

    @property
    def _todays_backup(self) -> Path:
        return self._database.parent / BACKUPS / f"{_PREFIX}{date.today()}.db"

    def _checkpoint(self) -> None:
        self._flush = None
        with suppress(*_FAILURES), closing(connecting.connect_again(self._database)) as db:
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _back_up(self) -> bool:
        """False if today's is needed and missing, as when the store is damaged or crowded."""
        path = self._todays_backup
        with suppress(*_FAILURES), closing(connecting.connect_again(self._database)) as db:
            db.execute("BEGIN")
            if path.exists() or not is_worth_keeping(db):
                return True
            if shutil.disk_usage(self._database).free < 3 * self._database.stat().st_size:
                return False
            make_private_folder(path.parent)
            with replacing_durably(path, PRIVATE_FILE) as draft:
                copy_store(db, draft)
            drafts = path.parent.glob(f".*-{_PREFIX}????-??-??.db*")
            abandoned = (each for each in drafts if time.time() - each.stat().st_mtime > _DAY)
            for old in *dated_backups(self._database)[BACKUPS_KEPT:], *abandoned:
                old.unlink()
            return True
        return False


def dated_backups(database: Path) -> list[Path]:
    """The latest first."""
    return sorted((database.parent / BACKUPS).glob(f"{_PREFIX}????-??-??.db"), reverse=True)


def date_of(backup: Path) -> str:
    return backup.stem.removeprefix(_PREFIX)
