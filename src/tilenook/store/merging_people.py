"""Which person here each person of a backup or a damaged store is."""

import sqlite3
from collections import Counter
from itertools import chain, count

from tilenook.store import schema
from tilenook.store.people import MAX_NAME_LENGTH, name_key
from tilenook.store.salvage import rows_of
from tilenook.store.schema import NOBODY, OWNER

_MAX_ID, _ROWS_OF_A_REAL_PERSON = 2**20, 3


def merge_people(
    db: sqlite3.Connection, source: sqlite3.Connection, unasked: bool
) -> tuple[dict[int, int | None], int]:
    """Add those who are not here, with no link: one may have been renewed since.

    Returns each one's id here by their old id, and how many were added. Someone who was removed
    comes back only when that is asked for, and otherwise has None.
    """
    offered = {row[0]: row for row in rows_of(source, "people") if OWNER < row[0] < _MAX_ID}
    for lost in _unlisted(source) - offered.keys():
        offered[lost] = lost, "", f"Person {lost}", "", False
    here = {row[0]: row for row in db.execute("SELECT * FROM people")}
    ids: dict[int, int | None] = {OWNER: OWNER, NOBODY: NOBODY if offered else OWNER}
    by_identity, added = {row[1]: id_ for id_, row in here.items() if row[1]}, 0
    for old, identity, name, __, was_removed in offered.values():
        # A dated backup is this store's own, so it can tell who a person with a lost row was.
        is_nameless = unasked and old in here and not here[old][1]
        known = old if is_nameless else by_identity.get(identity)
        if known and not is_nameless and (was_removed or unasked or not here[known][4]):
            ids[old] = None if here[known][4] else known
            continue
        new = known or (old if old not in here else max(*here, *offered) + 1)
        taken = {name_key(row[2]) for id_, row in here.items() if id_ != new}
        names = chain([name], (f"{name[: MAX_NAME_LENGTH - 4]} {n}" for n in count(2)))
        name = "" if was_removed else next(each for each in names if name_key(each) not in taken)
        here[new] = new, identity, name, "", was_removed
        db.execute("REPLACE INTO people VALUES (?, ?, ?, ?, ?)", here[new])
        ids[old] = None if was_removed else new
        added += not (was_removed or is_nameless)
    return ids, added


def _unlisted(source: sqlite3.Connection) -> set[int]:
    """Those whom several rows name. One row alone may be garbled."""
    counts = Counter[object]()
    for table in schema.tables_with_person():
        counts.update(dict(source.execute(f"SELECT person, count(*) FROM {table} GROUP BY 1")))
    real = (who for who, rows in counts.items() if rows >= _ROWS_OF_A_REAL_PERSON)
    return {who for who in real if isinstance(who, int) and OWNER < who < _MAX_ID}
