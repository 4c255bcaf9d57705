"""A household in a store."""

import sqlite3
from contextlib import closing

from tests.players import start
from tilenook.screens.challenges import challenge
from tilenook.store import Store, schema


def members(*names):
    """A store for each, with the secret of their link as its `key`."""
    stores = []
    for person, secret in (owner := Store()).people.add(names):
        stores.append(owner.as_person(person.id))
        stores[-1].key = secret
    return stores


def game_between(first, second, name="scrabble", **settings):
    """Its id. The first is to move."""
    challenge(second, start(name, **settings), [first.name])
    return first.challenges.answer(first.challenges.open()[-1].id, "accepted")


def rows_of(store):
    """All that the database holds of one person, by table."""
    games = f"SELECT id FROM games WHERE {store.games.visible}"
    conditions = dict.fromkeys(schema.tables_with_person(), f"person = {store.person}")
    conditions |= dict.fromkeys(("events", "messages", "hosted"), f"game_id IN ({games})")
    conditions |= {"games": store.games.visible, "people": f"id = {store.person}"}
    assert conditions.keys() == schema.columns().keys()
    with closing(sqlite3.connect(store.database.path)) as db:
        found = {
            t: db.execute(f"SELECT * FROM {t} WHERE {c}").fetchall() for t, c in conditions.items()
        }
    return {table: rows for table, rows in found.items() if rows}
