"""Copying the store to one file, without losing what that file held."""

from itertools import count
from pathlib import Path

from tilenook.core.errors import BadInput
from tilenook.core.text import counted, printable
from tilenook.folders import writing_file
from tilenook.store import connecting
from tilenook.store.database import Database
from tilenook.store.puzzles import steps_of
from tilenook.store.salvage import read_rows


def back_up(database: Database, path: Path) -> str:
    """Returns what was done."""
    with writing_file(path) as draft:
        draft.touch()  # SQLite would not say which of its two files it could not open.
        games = database.retrying(lambda: database.copy_to(draft))
        done = f"Backed up {counted(games, 'game')} to {path}."
        if not (path.exists() and path.stat().st_size):
            return done
        name, old = printable(str(path)), path.resolve()
        if connecting.is_live(old):
            raise BadInput(f"{name} is a live database, so it was kept. Name another file.")
        if not connecting.is_store(old):
            raise BadInput(f"{name} is not a tilenook backup, so it was kept. Name another file.")
        if _contents(old) <= _contents(draft):
            return done
        if not games:
            raise BadInput(
                f"{name} holds games, scores or puzzles that this store lacks, so it was kept. "
                f"To add them, run `tilenook recover {name}`. To back up, name another file."
            )
        names = (old.with_stem(f"{old.stem}-{number}") for number in count(1))
        kept = old.rename(next(free for free in names if not free.exists()))
        return f"{done} The earlier one holds what this store lacks, so it is kept as {kept}."


def _contents(path: Path) -> set[tuple[object, ...]]:
    """Each game's header, event and score, and how far each puzzle went."""
    rows = read_rows(path)
    games, puzzles = (game[:3] for game in rows["games"]), steps_of(rows["puzzles"])
    return {*games, *rows["events"], *rows["scores"], *puzzles}
