import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from benchmarks.damage import damage_stores
from benchmarks.faults import kill_in_play, write_at_once
from tests.players import local_session, play_randomly, random_move, start
from tests.support import ROOT, tilenook
from tilenook.store import Store, connecting, database

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX resource limits")


def test_kills_lose_no_move_that_was_shown(home):
    assert kill_in_play(home, kills=4) == 0


def test_random_damage_loses_no_game_that_it_did_not_touch(tmp_path):
    found = damage_stores(tmp_path, stores=30, games=10)
    assert (found["intact games lost"], found["stores that no longer save"]) == (0, 0)
    assert found["intact games"] > 100 and found["stores set aside"] > 5


def test_eight_writers_at_once_lose_nothing(home):
    assert write_at_once(home, writers=8, moves=40) == 0


def test_a_full_disk_warns_and_saving_catches_up_afterwards():
    store = Store()
    session = local_session(store, start(size="6"))
    with store.database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
    for _ in range(400):
        session.play(random_move(session.match))
    assert "the disk is full" in session.save_error
    session.undo()
    db.execute("PRAGMA max_page_count = 100000")
    session.play(random_move(session.match))
    assert session.save_error is None
    assert Store().games.load(session.game_id)[0].record() == session.match.record()


def test_a_home_that_cannot_be_made_still_lets_one_play(home, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    home.write_text("a file is in the way")
    done = tilenook("2048", "--seed", 1, typed="a\n", check=False)
    assert "This game is not being saved" in done.stdout
    assert "Score: 8" in done.stdout
    assert "Saved as" not in done.stdout
    (record,) = tmp_path.glob("tilenook-2048-*.json")
    assert done.returncode == 1 and f"tilenook import {record} --seat 1" in done.stderr
    home.unlink()
    tilenook("import", record, "--seat", 1)
    assert (Store().games.summary(1).scores, Store().games.seats_here(1)) == ((8,), [0])


@posix_only
def test_saved_games_can_be_resumed_where_nothing_can_be_written(home):
    tilenook("2048", "--seed", 1, typed="a\n")
    before = (home / "tilenook.db").read_bytes()
    # No file may grow, which also binds root as permissions do not.
    script = f"ulimit -f 0; trap '' XFSZ; exec {sys.executable} -m tilenook 2048 --resume"
    done = subprocess.run(["sh", "-c", script], input="s\n", capture_output=True, text=True)
    assert done.returncode == 1 and "the moves since its last save are lost" in done.stderr
    assert "not being saved" in done.stdout
    assert "Score: 8" in done.stdout
    assert (home / "tilenook.db").read_bytes() == before


@pytest.mark.parametrize("start_of_damage", [0, 4096])
def test_a_damaged_database_is_set_aside_whole(home, start_of_damage):
    tilenook("2048", typed="a\n")
    path = home / "tilenook.db"
    damaged = path.read_bytes()[:start_of_damage].ljust(path.stat().st_size, b"?")
    path.write_bytes(damaged)
    done = tilenook("2048", "--seed", 1, typed="a\n")
    (aside,) = home.glob("damaged-*/tilenook.db")
    assert aside.read_bytes() == damaged
    assert str(aside.parent) in done.stdout + done.stderr
    assert [game["moves"] for game in json.loads(tilenook("games", "--json").stdout)] == [1]


@posix_only
def test_a_game_is_saved_again_when_another_program_moves_the_database(home):
    session = local_session(Store(), start())
    home.rename(home.with_name("aside"))
    session.play("left")
    assert Store().games.load(session.game_id)[0].record() == session.match.record()


def test_a_newer_database_is_refused_untouched(home):
    tilenook("2048")
    path = home / "tilenook.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    done = tilenook("games", check=False)
    assert (done.returncode, "newer tilenook" in done.stderr) == (1, True)
    assert path.read_bytes() == before
    assert list(home.iterdir()) == [path]


def change(home, statement):
    with closing(sqlite3.connect(home / "tilenook.db")) as db, db:
        db.execute("PRAGMA writable_schema = ON")
        db.execute(statement)


def listing(command):
    done = tilenook(command, "--json")
    return json.loads(done.stdout), done.stderr


def test_an_odd_preference_costs_only_itself(home):
    tilenook("2048", typed="a\n")
    odd = '{"theme":"dark","volume":3}'
    change(home, f"REPLACE INTO preferences VALUES (1, 'settings', '{odd}')")
    store = Store()
    assert (store.preferences.get("settings"), len(store.games.all())) == ({"theme": "dark"}, 1)
    assert "Skipped a preference" in store.take_notice()


@pytest.mark.parametrize(
    ("old", "new"), [("moves", "mover"), ("help", "halp"), ('"2048"', '"2049"'), ("{", "")]
)
def test_a_bad_summary_is_rebuilt_with_its_help_and_its_date(home, old, new):
    tilenook("2048", "--seed", 1, typed="a\ns\nundo\n")
    before = listing("games")
    change(home, f"UPDATE games SET summary = replace(CAST(summary AS TEXT), '{old}', '{new}')")
    assert listing("games") == before
    assert before[0][0]["help"] == ["undo"] and not list(home.glob("damaged-*"))


def test_a_bad_score_is_reported_and_skipped(home):
    for _ in range(2):
        tilenook("2048", typed="resign\n")
    change(home, "UPDATE scores SET entry = replace(entry, '2048', '2049') WHERE id = 1")
    found, complaint = listing("scores")
    assert [score["game_id"] for score in found["scores"]] == [2]
    assert "Skipped 1 entry that could not be read" in complaint


@pytest.mark.parametrize("harm", ["text = 'lift'", "text = x'ff'", "seat = 'x', text = 7"])
@pytest.mark.parametrize(("number", "moves"), [(0, 0), (4, 1), (5, 2)])
def test_a_bad_event_costs_only_what_follows_it(home, harm, number, moves):
    Store().games.add(play_randomly(start(), 2))
    change(home, f"UPDATE events SET {harm} WHERE number = {number}")
    match, point = (store := Store()).games.load(1)
    assert (match.moves, store.take_notice()) == (
        moves,
        "The last moves of game 1 could not be read.",
    )
    local_session(store, match, point).play(random_move(match))
    assert store.games.load(1)[0].record() == match.record()
    assert Store().games.load(1)[1].events == len(match.events)


def test_the_latest_game_is_the_latest_that_can_be_read(home):
    games = Store().games
    for _ in range(4):
        games.add(start())
    change(home, "UPDATE games SET summary = '', header = '' WHERE id > 2")
    assert (games.resumable().id, games.resumable("2048").id, games.find("last")) == (2, 2, 2)


def test_an_unreadable_store_is_not_taken_for_an_empty_one(home, tmp_path):
    (home / "tilenook.db").mkdir(parents=True)  # Unlike a mode, this binds root too.
    (backup := tmp_path / "backup.db").write_text("last week's")
    for command in ["games"], ["backup", backup]:
        done = tilenook(*command, check=False)
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.startswith(f"Cannot read {home / 'tilenook.db'}: ")
    assert backup.read_text() == "last week's"
    assert "This game is not being saved" in tilenook("2048").stdout


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, database.StoreFailed("It is full.")])
def test_an_interrupted_recovery_is_finished_at_the_next_start(home, monkeypatch, interruption):
    with closing((store := Store()).database):
        store.games.add(match := play_randomly(start(), 3))
    change(home, "UPDATE sqlite_master SET sql = replace(sql, 'playable', 'playabke')")
    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Store, "_recover_from_damage", Mock(side_effect=interruption))
        Store()
    store = Store()
    assert "Recovered 1 game" in store.take_notice()
    assert store.games.load(1)[0].record() == match.record()
    assert Store().take_notice() == ""


def test_a_damaged_column_name_is_damage_and_the_games_come_through(home):
    tilenook("2048", "--seed", 1, typed="a\n")
    change(home, "UPDATE sqlite_master SET sql = replace(sql, 'playable', 'playabke')")
    done = tilenook("2048", "--resume", typed="s\n")
    assert "damaged" in done.stdout + done.stderr and "Saved as game 1" in done.stdout
    assert [game["moves"] for game in listing("games")[0]] == [2]


def test_a_table_of_the_users_own_is_no_damage(home):
    tilenook("2048")
    change(home, "CREATE TABLE mine (note)")
    assert listing("games")[1] == ""


def test_damage_during_a_game_neither_loses_nor_doubles_it(home):
    session = local_session(Store(), start())
    session.play("left")
    with Store().database.reading() as db:
        db.execute("COMMIT")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'games_by_recency'"
        ).fetchone()
    with (home / "tilenook.db").open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"?" * 8)
    assert "damaged" in listing("games")[1]
    session.play("down")
    (saved,) = Store().games.all()
    assert Store().games.load(saved.id)[0].record() == session.match.record()


@pytest.mark.parametrize("layout", ["today's", "release 1's"])
def test_under_another_programs_lock_games_are_read_and_saving_catches_up(
    home, layout, monkeypatch
):
    if layout == "today's":
        tilenook("2048")
    else:
        home.mkdir()
        shutil.copy(ROOT / "tests/released/1/tilenook.db", home)
    monkeypatch.setattr(database, "_BRIEF_SECONDS", 0)
    with closing(sqlite3.connect(home / "tilenook.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        before = len((store := Store()).games.all())
        session = local_session(store, start())
        session.play("left")
        assert before and "another program has locked it" in session.save_error
    session.try_again()
    assert session.save_error is None and len(store.games.all()) == before + 1
    assert Store().games.load(session.game_id)[0].record() == session.match.record()


def test_saving_begins_once_the_home_can_be_made(home):
    home.write_text("a file is in the way")
    session = local_session(Store(), start())
    assert session.save_error
    home.unlink()
    session.play("left")
    assert Store().games.load(session.game_id)[0].moves == 1


@pytest.mark.parametrize(
    "kind", ["ext4", "nfs4", "gpfs", "beegfs", "vboxsf", "virtiofs", "davfs", "fuse", "unheard-of"]
)
def test_there_is_a_write_ahead_log_only_where_it_is_known_to_be_safe(home, monkeypatch, kind):
    with closing((store := Store()).database):
        store.games.add(start(seed=2))
    monkeypatch.setattr(connecting, "_mounts", lambda: [[str(home.parent), kind]])
    (session := local_session(Store(), start())).play("left")
    assert (home / "tilenook.db-wal").exists() == (kind == "ext4")
    assert ([saved.moves for saved in Store().games.all()], session.save_error) == ([1, 0], None)


def test_mounts_are_read_as_psutil_reads_them(tmp_path, monkeypatch):
    own = connecting._mounts()
    monkeypatch.setattr(connecting, "_MOUNTS", listing := tmp_path / "mounts")
    assert connecting._mounts() == own
    listing.write_bytes(
        b"a / ext4 rw 0 0\nb /my\\040d\xc3\xa9 ext4 rw 0 0\nc /my\\040d\xc3\xa9 nfs4 rw 0 0\n"
    )
    assert connecting.is_on_local_disk(Path("/my/a.db"))
    assert not connecting.is_on_local_disk(Path("/my dé/a.db"))
