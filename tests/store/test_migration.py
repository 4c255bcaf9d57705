"""Stores of earlier layouts: opened, damaged, read-only and recovered from."""

import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.players import start
from tests.released.release import FIRST, OLD_LAYOUTS, SECOND, copy_store, rewrite_as
from tests.stats.support import duel, keep, slid, worded
from tests.support import tilenook
from tilenook.stats.overview import overview
from tilenook.store import Store, migration, schema
from tilenook.store.database import StoreFailed
from tilenook.store.dates import today
from tilenook.store.drills import NewDrill, Topic
from tilenook.store.puzzles import Work

each_release = pytest.mark.parametrize("release", OLD_LAYOUTS, ids=lambda each: each.name)


def run(home, statement):
    with closing(sqlite3.connect(home / "tilenook.db")) as db, db:
        return db.execute(statement).fetchall()


def progress(store):
    found = [overview(store, game) for game in ("2048", "scrabble", "battleship")]
    return found, store.games.all(), store.scores.history(), store.scores.totals()


@each_release
def test_every_row_is_kept_and_becomes_the_owners(release, home):
    copy_store(release, home)
    old_tables = {name for (name,) in run(home, "SELECT name FROM sqlite_master")}
    kept = old_tables & schema.columns().keys() - {"reviews", "score_index", "preferences"}
    before = {table: run(home, f"SELECT * FROM {table}") for table in kept}
    assert before["games"] and before["events"] and before["scores"]
    drills = "key, game_id, game, topic, level, drill, streak, due, person"
    Store().database.close()
    for table, rows in before.items():
        person = () if table in ("events", "hosted") else (schema.OWNER,)
        columns = drills if table == "drills" else "*"
        assert run(home, f"SELECT {columns} FROM {table}") == [(*row, *person) for row in rows]
    assert run(home, "SELECT * FROM people") == []
    tables = run(home, "SELECT name FROM sqlite_master WHERE type = 'table'")
    assert {name for (name,) in tables} == {*schema.columns(), "sqlite_sequence"}
    assert run(home, "PRAGMA foreign_key_check") == run(home, "SELECT * FROM reviews") == []
    assert run(home, "PRAGMA freelist_count") == [(0,)]


@each_release
@pytest.mark.parametrize("way", ["opened", "damaged", "recovered", "locked"])
def test_progress_is_the_same_however_an_old_store_arrives(release, way, home, tmp_path):
    with closing((store := Store()).database):
        for match in worded("AEINRST", "8H RETAINS"), slid(1, 20), duel(won=True):
            keep(store, match)
        keep(store, slid(2, 90), "hint")
        store.preferences.update("web", {"port": "4000"})
        before = progress(store)
    rewrite_as(release, path := home / "tilenook.db")
    with closing(sqlite3.connect(path)) as other:
        if way == "damaged":
            path.write_bytes(b"x" * 100 + path.read_bytes()[100:])
        elif way == "recovered":
            old = shutil.move(path, tmp_path / "old.db")
            Store().recover(old)
        elif way == "locked":
            other.execute("BEGIN IMMEDIATE")
        store = Store()
        assert progress(store) == before
        assert store.preferences.get("web") == {"port": "4000"}


@each_release
def test_a_deleted_games_id_is_not_used_again(release, home):
    copy_store(release, home)
    ((last,),) = run(home, "SELECT max(id) FROM games")
    for table, column in ("events", "game_id"), ("seats_here", "game_id"), ("games", "id"):
        run(home, f"DELETE FROM {table} WHERE {column} = {last}")
    assert Store().games.add(start()).id == last + 1


def test_a_game_that_cannot_be_replayed_costs_only_its_own_records(home, monkeypatch, capsys):
    with closing((store := Store()).database):
        for move in "8H RETAINS", "8H RAT":
            keep(store, worded("AEINRST", move))
    rewrite_as(FIRST, home / "tilenook.db")
    run(home, "UPDATE events SET text = 'damaged' WHERE game_id = 1")
    monkeypatch.setattr(migration, "_QUICK_REPLAYS", 2)
    records = {
        best.code: (best.value, best.game_id) for best in overview(Store(), "scrabble").records
    }
    assert (records["word"], records["score"][1]) == ((6, 2), 1)
    assert "Finding the records" in capsys.readouterr().err


def test_what_is_retired_is_told_once_and_is_in_the_backup(home):
    copy_store(FIRST, home)
    assert ["are retired" in tilenook("games").stderr for _ in range(2)] == [True, False]
    (backup,) = home.glob("backups/*.db")
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT accuracy FROM accuracies").fetchall() == [(68.8,)]


@pytest.mark.parametrize("cause", ["interrupted", "full"])
def test_an_upgrade_that_cannot_finish_changes_nothing(cause, home, monkeypatch):
    def interrupt(db):
        raise KeyboardInterrupt

    copy_store(SECOND, home)
    before = run(home, "SELECT * FROM scores")
    if cause == "interrupted":
        monkeypatch.setattr(migration, "_add_missing_feats", interrupt)
        with pytest.raises(KeyboardInterrupt):
            Store()
    else:
        monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=200_000))
        store = Store()
        assert len(store.scores.history()) == len(before)
        with pytest.raises(StoreFailed, match="no room to upgrade"):
            store.games.add(start())
    assert (run(home, "PRAGMA user_version"), run(home, "SELECT * FROM scores")) == ([(2,)], before)


KILLED_AT_STATEMENT = """
import itertools, os, signal, sys
from tilenook.store import Store, migration

def upgrade(db, version, whole=migration.upgrade, counted=itertools.count(1)):
    db.execute("PRAGMA cache_size = 1")  # So that half-done work reaches the disk.
    last = int(sys.argv[1])
    db.set_trace_callback(lambda _: next(counted) == last and os.kill(os.getpid(), signal.SIGKILL))
    whole(db, version)
    print(next(counted) - 1)

migration.upgrade = upgrade
Store()
"""


@each_release
def test_an_upgrade_that_is_killed_loses_nothing(release, tmp_path, monkeypatch):
    def upgraded(last):
        monkeypatch.setenv("TILENOOK_HOME", str(home := tmp_path / str(last)))
        copy_store(release, home)
        command = [sys.executable, "-c", KILLED_AT_STATEMENT, str(last)]
        done = subprocess.run(command, capture_output=True)
        assert done.returncode == (-signal.SIGKILL if last else 0), done.stderr
        Store().database.close()
        return done.stdout, {
            table: run(home, f"SELECT * FROM {table}") for table in schema.columns()
        }

    statements, whole = upgraded(0)
    assert whole["games"]
    for share in 0.1, 0.5, 1:
        assert upgraded(int(share * int(statements)))[1] == whole


def test_an_old_backup_is_replaced_only_if_nothing_in_it_is_lost(home, tmp_path):
    copy_store(SECOND, home)
    store = Store()
    for is_kept in False, True:
        shutil.copy(*home.glob("backups/*.db"), tmp_path / "copy.db")
        assert ("it is kept" in store.back_up(tmp_path / "copy.db")) == is_kept
        run(home, "DELETE FROM puzzles")


def test_another_persons_rows_are_not_read_and_do_not_collide(home):
    def play(seed):
        keep(store, slid(seed, 20))
        store.scores.add_file("2048", "course 4x4", [8])
        store.drills.add([NewDrill("key", None, "2048", "corner", "", b"{}")])
        store.puzzles.save(today(), "2048", Work(is_over=True))
        store.preferences.update("settings", {"name": "Ana"})

    def seen():
        found = overview(store, "2048")
        return (
            *(found.games, len(found.records), len(store.scores.history())),
            *(
                store.drills.counts("").get(Topic("2048", "corner"), 0),
                len(store.puzzles.on(today())),
            ),
            *(len(store.preferences.get("settings")), len(store.reviews.unassessed(""))),
        )

    store = Store()
    play(1)
    before = seen()
    for table, columns in schema.columns().items():
        if any(column.name == "person" for column in columns):
            run(home, f"UPDATE {table} SET person = 2")
    assert all(before) and not any(seen())
    play(2)
    assert seen() == before
    assert run(home, "SELECT person FROM drills ORDER BY person") == [(1,), (2,)]


@pytest.mark.parametrize(("streak", "days"), [(1, 1), (3, 7), (5, 60), (9, 180)])
def test_a_drill_goes_on_from_the_interval_that_it_had_reached(home, streak, days):
    copy_store(SECOND, home)
    due = int(time.time())
    run(home, f"UPDATE drills SET streak = {streak}, due = {due}")
    store, ((key,), *__) = Store(), run(home, "SELECT key FROM drills")
    assert run(home, "SELECT DISTINCT due, stability FROM drills") == [(due, days * 86400)]
    store.drills.note_attempt(key, "solved")
    ((later,),) = run(home, f"SELECT due FROM drills WHERE key = '{key}'")
    assert 1.8 * days < (later - due) / 86400 < 7 * days
