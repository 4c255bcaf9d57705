"""What guards the store unasked, and what a backup carries."""

import json
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import tracemalloc
from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest

from tests.net.support import until
from tests.players import local_session, new_hosting, play_randomly, start
from tests.released.release import SECOND, copy_store
from tests.support import locked, tilenook
from tilenook import catalog
from tilenook.core.errors import BadInput
from tilenook.games.scrabble import added_lists, wordlists
from tilenook.games.scrabble.tiles import ENGLISH
from tilenook.session.hosting import hosted_match
from tilenook.session.plan import Plan
from tilenook.store import Store, pages, safeguards
from tilenook.store.database import StoreFailed
from tilenook.store.drills import NewDrill, Topic
from tilenook.store.files import read_game_file

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and locks")
EMPTY = "/".join(["15"] * 15)


def modes(*paths):
    return {oct(stat.S_IMODE(path.stat().st_mode)) for path in paths}


@posix_only
@pytest.mark.parametrize("is_new", [True, False])
def test_the_store_and_its_backups_are_private(home, tmp_path, is_new):
    if not is_new:
        copy_store(SECOND, home)
        home.chmod(0o755)
        (home / "tilenook.db").chmod(0o644)
    (store := Store()).games.add(start())
    store.back_up(tmp_path / "copy.db")
    assert modes(home, *filter(lambda path: path.is_dir(), home.iterdir())) == {"0o700"}
    assert modes(*home.glob("tilenook.db*"), *home.glob("backups/*"), tmp_path / "copy.db") == {
        "0o600"
    }


@posix_only
def test_a_folder_that_holds_other_things_too_is_left_open(home):
    home.mkdir(0o755)
    (home / "notes.txt").touch(0o644)
    Store().games.add(start())
    assert modes(home, home / "notes.txt", home / "tilenook.db") == {"0o755", "0o644", "0o600"}


@posix_only
def test_nothing_but_sqlite_opens_the_live_database(home, tmp_path):
    session = local_session(Store(), start())
    (link := tmp_path / "list.txt").hardlink_to(home / "tilenook.db")
    for path in home / "tilenook.db", home / "tilenook.db-shm", link:
        for setting in "lexicon", "tiles", "board":
            with pytest.raises(BadInput, match="store that is in use"):
                catalog.make_rules("scrabble", {setting: str(path)})
        with pytest.raises(BadInput, match=r"store that is in use|is a whole store"):
            read_game_file(path, {})
    # With this program's locks dropped, another would take itself for the last and remove the log.
    tilenook("games")
    assert (home / "tilenook.db-wal").exists()
    session.play("left")
    assert json.loads(tilenook("games", "--json").stdout)[0]["moves"] == 1


def test_moves_reach_the_database_itself_within_seconds(home, monkeypatch):
    monkeypatch.setattr(safeguards, "SECONDS_TO_FLUSH", 0.01)
    local_session(Store(), start()).play("left")
    address = f"{(home / 'tilenook.db').as_uri()}?immutable=1"
    script = f"import sqlite3; print(*sqlite3.connect({address!r}, uri=True).iterdump())"

    def without_the_log():
        return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout

    until(lambda: "'left'" in without_the_log())


def test_a_setting_that_cannot_be_saved_says_so():
    (store := Store()).preferences.update("settings", {"theme": "light"})
    with locked(store), pytest.raises(StoreFailed, match="locked"):
        store.preferences.update("settings", {"theme": "dark"})
    store.preferences.update("settings", {"name": "Ana"})
    assert store.preferences.get("settings") == {"theme": "light", "name": "Ana"}


def test_a_deleted_games_exercises_stay():
    game_id = (store := Store()).games.add(start()).id
    store.drills.add([NewDrill("key", game_id, "2048", "corner", "", b"{}")])
    store.games.delete(game_id)
    assert store.drills.counts("") == {Topic("2048", "corner"): 1}


def on_day(monkeypatch, number):
    class Later(date):
        @classmethod
        def today(cls):
            return date(2030, 1, 1) + timedelta(number)

    monkeypatch.setattr(safeguards, "date", Later)


def test_each_day_of_play_begins_with_a_backup_and_a_few_are_kept(home, monkeypatch):
    (home / "backups").mkdir(parents=True)
    for path in (own := [home / "backups/2020-01-01.db", home / "backups/.notes"]):
        path.touch()
        os.utime(path, (1, 1))
    for day in range(6):
        on_day(monkeypatch, day)
        with closing((store := Store()).database):
            for game in range(2):
                store.games.add(start(seed=2 * day + game))
    kept = safeguards.dated_backups(home / "tilenook.db")
    assert list(map(safeguards.date_of, kept)) == ["2030-01-06", "2030-01-05", "2030-01-04"]
    assert store.recover(kept[1]).known_games in (8, 9, 10) and all(path.exists() for path in own)


def test_what_damage_destroys_comes_back_from_the_dated_backup_but_not_what_was_deleted(
    home, monkeypatch
):
    games = [play_randomly(start(seed=seed), 40) for seed in (1111, 2222, 3333)]
    with closing((store := Store()).database):
        for match in games[:2]:
            store.games.add(match, [0])
        on_day(monkeypatch, 1)
        store.preferences.update("settings", {"name": "Ana"})
        store.database.close()
        store.games.add(games[2], [0])
        store.games.delete(2)
    data = (home / "tilenook.db").read_bytes().replace(b'"seed":1111', b"?" * 11)
    (home / "tilenook.db").write_bytes(data.replace(b"playable", b"playabke"))
    store = Store()
    assert "The backup of 2030-01-02 gave back 1 game" in store.take_notice()
    assert {each.id: store.games.load(each.id)[0].record() for each in store.games.all()} == {
        1: games[0].record(),
        3: games[2].record(),
    }


def backed_up_with_two_scores(monkeypatch):
    with closing((store := Store()).database):
        for seed in 1, 2:
            store.games.add(play_randomly(start(seed=seed, size="3"), 9999), [0])
        on_day(monkeypatch, 1)
        store.preferences.update("settings", {"name": "Ana"})
    return store


@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_a_store_that_is_emptied_or_gone_comes_back_from_its_backup(home, monkeypatch, lose):
    backed_up_with_two_scores(monkeypatch)
    lose(home / "tilenook.db")
    assert "gave back 2 games and 2 scores" in Store().take_notice()


def test_a_restore_that_is_cut_short_is_finished_at_the_next_start(home, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    backed_up_with_two_scores(monkeypatch)
    (home / "tilenook.db").unlink()
    with monkeypatch.context() as patch:
        patch.setattr("tilenook.store.recovery._Merger.run", interrupt)
        with pytest.raises(KeyboardInterrupt):
            Store()
    assert (home / "tilenook.db").stat().st_size
    assert "gave back 2 games and 2 scores" in Store().take_notice()
    assert not Store().take_notice()


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("vocabulary", (0, "en", "QI", 0)),
        ("preferences", (0, "scoresheets", b'{"/scoresheet": "8H QI"}')),
        ("preferences", (0, "analysis lines", b'{"/analysis": "8H QI"}')),
    ],
)
def test_work_without_a_game_is_backed_up_and_its_only_copy_kept(
    table, row, home, tmp_path, monkeypatch
):
    store, path = Store(), tmp_path / "backup.db"
    with store.database.writing() as db:
        db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    store.back_up(path)
    on_day(monkeypatch, 1)
    with closing(store.database):
        store.preferences.update("settings", {"name": "Bo"})
    assert len(safeguards.dated_backups(home / "tilenook.db")) == 1
    with Store().database.writing() as db:
        db.execute(f"DELETE FROM {table}")
    with pytest.raises(BadInput, match="holds something that this store lacks"):
        Store().back_up(path)


def test_an_old_store_with_only_puzzles_is_backed_up_before_its_upgrade(home):
    copy_store(SECOND, home)
    with closing(sqlite3.connect(home / "tilenook.db")) as db, db:
        for table in "games", "events", "scores", "drills":
            db.execute(f"DELETE FROM {table}")
    Store().games.all()
    assert safeguards.dated_backups(home / "tilenook.db")


def test_an_upgrade_whose_backup_fails_says_so(home, capsys):
    copy_store(SECOND, home)
    (home / "backups").write_text("A file is in the folder's way.")
    assert Store().games.all()
    assert "upgraded with no backup" in capsys.readouterr().err


def test_a_store_with_members_and_no_game_has_its_daily_backup(home, monkeypatch):
    with closing((store := Store()).database):
        store.people.add(["Ana"])
        on_day(monkeypatch, 1)
        store.preferences.update("settings", {"name": "Bo"})
    assert len(safeguards.dated_backups(home / "tilenook.db")) == 1


def test_damage_brings_back_no_score_or_list_that_was_removed(home, monkeypatch, tmp_path):
    (path := tmp_path / "club.txt").write_text("zo")
    wordlists.add_list("Club", str(path), ENGLISH, skip_capitalised=False)
    with closing((store := backed_up_with_two_scores(monkeypatch)).database):
        store.scores.remove(1)
        added_lists.remove("Club")
    (home / "tilenook.db").write_bytes(b"x" * 16 + (home / "tilenook.db").read_bytes()[16:])
    assert ([s.game_id for s in Store().scores.history()], added_lists.names()) == ([2], [])


def test_a_store_is_backed_up_as_it_was_before_its_layout_changes(home):
    copy_store(SECOND, home)
    Store().games.all()
    (backup,) = safeguards.dated_backups(home / "tilenook.db")
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
        assert db.execute("SELECT count(*) FROM files").fetchone() == (2,)


def test_a_store_moves_with_its_lists_and_settings_by_backup_and_recover_alone(home, tmp_path):
    (added := tmp_path / "club.txt").write_text("zo\nzos")
    (file := tmp_path / "mine.txt").write_text("word,score\noz,1\nsoz,2")
    tilenook("words", "add", "Club", added)
    for lexicon, move in ("Club", "8H ZO"), (file, "8H OZ"):
        flags = "--lexicon", lexicon, "--position", f"{EMPTY} OZ/S 0/0 0", "--vs", "human"
        tilenook("scrabble", *flags, typed=f"{move}\n")
    Store().preferences.update("settings", {"name": "Ana", "level": "expert"})
    tilenook("backup", tmp_path / "copy.db")
    shutil.rmtree(home)
    for path in added, file:
        path.unlink()
    for lists in 2, 0:
        told = json.loads(tilenook("recover", tmp_path / "copy.db", "--json").stdout)
        assert told["word_lists"] == lists
    for game_id, move in (1, "8H ZOS"), (2, "8G SOZ"):
        tilenook("scrabble", "--resume", game_id, typed=f"\n{move}\n")
    assert [game.moves for game in Store().games.all()] == [2, 2]
    assert Store().preferences.get("settings") == {"name": "Ana", "level": "expert"}


def test_a_list_whose_name_is_taken_comes_back_under_another_and_its_game_finds_it(home, tmp_path):
    def add_club(words):
        (path := tmp_path / "club.txt").write_text(words)
        wordlists.add_list("Club", str(path), ENGLISH, skip_capitalised=False)

    add_club("zo")
    with closing((store := Store()).database):
        store.games.add(start("scrabble", lexicon="Club"), [0])
        store.back_up(tmp_path / "copy.db")
    shutil.rmtree(home)
    add_club("cat")
    assert [Store().recover(tmp_path / "copy.db").word_lists for _ in range(2)] == [1, 0]
    assert Store().games.load(1)[0].rules.lexicon.words == {"ZO"}
    assert start("scrabble", lexicon="Club").rules.lexicon.words == {"CAT"}


def test_a_revoked_token_and_a_deleted_games_link_stay_revoked(home, tmp_path):
    store, match = Store(), hosted_match(Plan("battleship"))
    store.preferences.update("web", {"token": "a" * 32, "port": "4000", "network": "yes"})
    store.friends.save_hosting(
        store.games.add(match, [0]).id, old := new_hosting(match), match.header
    )
    store.back_up(tmp_path / "copy.db")
    store.games.delete(1)
    store.recover(tmp_path / "copy.db")
    assert store.friends.hosting(1).codes[1] != old.codes[1]
    store.database.close()
    shutil.rmtree(home)
    (new := Store()).recover(tmp_path / "copy.db")
    assert (new.preferences.get("web"), new.friends.hosting(1)) == ({"port": "4000"}, old)


def test_a_second_backup_reads_neither_file_into_memory(tmp_path):
    store, match = Store(), play_randomly(start(size="5"), 200)
    with store.database.writing():
        for _ in range(100):
            store.games.add(match)
    store.back_up(tmp_path / "copy.db")
    tracemalloc.start()
    told = store.back_up(tmp_path / "copy.db")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "kept" not in told and peak < (tmp_path / "copy.db").stat().st_size / 4


def test_random_bytes_are_refused_without_a_search(tmp_path, monkeypatch):
    (path := tmp_path / "noise.db").write_bytes(Random(1).randbytes(3_000_000))
    monkeypatch.delattr(pages, "_read_cell")
    with pytest.raises(BadInput, match="can be read as a tilenook store"):
        Store().recover(path)
