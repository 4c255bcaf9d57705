import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.players import local_session, play_randomly, random_move, start
from tests.support import ROOT, tilenook
from tilenook.core.errors import BadInput, TilenookError
from tilenook.session.open_games import OpenGames
from tilenook.store import Store
from tilenook.store.pages import scan_rows

RELEASED = ROOT / "tests" / "released" / "1"


def everything():
    return [json.loads(tilenook(command, "--json").stdout) for command in ("games", "scores")]


def tables(home):
    with closing(sqlite3.connect(home / "tilenook.db")) as db:
        names = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone() for name in names}


@pytest.mark.parametrize("stored", ["tilenook.db", "friends/host.db", "friends/guest.db"])
def test_a_backup_recovers_into_an_empty_store_as_it_was_and_only_once(stored, home, tmp_path):
    home.mkdir()
    shutil.copy(RELEASED / stored, home / "tilenook.db")
    before = everything(), tables(home)
    tilenook("backup", tmp_path / "copy.db")
    shutil.rmtree(home)
    for source in tmp_path / "copy.db", tmp_path / "copy.db", RELEASED / stored:
        tilenook("recover", source)
        assert (everything(), tables(home) | {"sqlite_sequence": 0}) == (
            before[0],
            before[1] | {"sqlite_sequence": 0},
        )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy.db", "home"]


def test_a_backup_in_mid_game_is_one_whole_file(home, tmp_path):
    session = local_session(Store(), start())
    session.play("left")
    tilenook("backup", tmp_path / "copy.db")
    session.play("down")
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT text FROM events WHERE seat = 0").fetchall() == [("left",)]


def test_a_game_that_went_on_elsewhere_gains_its_moves_and_its_score(home, tmp_path, monkeypatch):
    match, store = play_randomly(start(size="3"), 4), Store()
    store.games.add(start(seed=9))
    store.games.add(match, [0])
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "other"))
    other = Store()
    other.games.add(play_randomly(match), [0])
    other.games.add(play_randomly(start(size="3", seed=2)), [0])
    other.scores.add_file("2048", "course 4x4", [8, 8])
    monkeypatch.setenv("TILENOOK_HOME", str(home))
    told = store.recover(tmp_path / "other")
    assert (told.games, told.scores, told.known_games) == (2, 4, 0)
    assert store.games.load(2)[0].record() == match.record()
    for score in store.scores.history()[:2]:
        assert store.games.summary(score.game_id).scores == (score.score,)
    assert str(store.recover(tmp_path / "other")) == (
        "Recovered 0 games and 0 scores. Left out 2 games that this store has already."
    )


@pytest.fixture
def backed_up(tmp_path):
    """A game of five moves, with a backup of it."""
    session = local_session(Store(), play_randomly(start(size="3"), 5))
    Store().back_up(tmp_path / "copy.db")
    return session


def moves_and_help():
    return [(saved.moves, saved.help) for saved in Store().games.all()]


def test_an_older_copy_reverses_no_undo(backed_up, tmp_path):
    backed_up.ask_hint()
    backed_up.undo()
    backed_up.undo()
    assert Store().recover(tmp_path / "copy.db").known_games == 1
    assert moves_and_help() == [(3, ("hint", "undo"))]


def test_moves_that_were_undone_come_back_only_as_a_helped_game(backed_up, tmp_path):
    backed_up.undo()
    match = backed_up.match
    backed_up.play(next(m for m in match.view().legal_moves if m != random_move(match)))
    Store().recover(tmp_path / "copy.db")
    assert moves_and_help() == [(5, ("undo",))] * 2


@pytest.mark.parametrize("helped", ["here", "there"])
def test_help_on_either_side_is_kept(helped, backed_up, tmp_path, monkeypatch):
    here = Store()
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "there"))
    (there := Store()).recover(tmp_path / "copy.db")
    hinted, longer = (here, there) if helped == "here" else (there, here)
    hinted.games.note_help(1, "hint")
    match, point = longer.games.load(1)
    longer.games.save(play_randomly(match), point)
    monkeypatch.setenv("TILENOOK_HOME", str(here.database.path.parent))
    here.recover(tmp_path / "there")
    assert [(saved.moves, saved.help) for saved in here.games.all()] == [(match.moves, ("hint",))]
    assert [score.help for score in here.scores.history()] == [("hint",) * (helped == "here")]


def test_the_folder_of_a_killed_program_is_read_with_its_log(home, tmp_path, monkeypatch):
    session = local_session(Store(), start())
    session.play("left")
    copy = shutil.copytree(home, tmp_path / "copy")
    with (copy / "tilenook.db").open("r+b") as file:
        file.write(b"not SQLite")
    assert (None, (1, 2, 0, "left", "")) in scan_rows(copy / "tilenook.db")
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "new"))
    assert json.loads(tilenook("recover", copy, "--json").stdout)["games"] == 1
    assert Store().games.load(1)[0].record() == session.match.record()


def test_pages_give_the_rows_that_sqlite_does(tmp_path):
    rows = [(n, -(7**n), n / 3, "é" * 9 * n**2, bytes(2000 * n), None) for n in range(1, 22)]
    with closing(sqlite3.connect(path := tmp_path / "any.db")) as db, db:
        db.execute("CREATE TABLE with_ids (a, b, c, d, e, f)")
        db.execute("CREATE TABLE no_ids (a PRIMARY KEY, b, c, d, e, f) WITHOUT ROWID")
        for table in "with_ids", "no_ids":
            db.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?)", rows)
    assert {(row[0], row) for row in rows} | {(None, row) for row in rows} <= set(scan_rows(path))


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("recover", "missing.db", "missing.db: No such file"),
        ("recover", "notes.txt", "can be read as a tilenook store"),
        ("recover", "home", "is the store that is in use"),
        ("backup", "home/tilenook.db", "the store that is in use"),
        ("backup", "home", "is not a file"),
        ("backup", "no/such.db", "there is no folder"),
        ("backup", "notes.txt", "is not a tilenook backup"),
        ("recover", ".", "holds no tilenook.db"),
        ("recover", "", "name is empty"),
        ("backup", "", "name is empty"),
        ("import", RELEASED / "tilenook.db", "run `tilenook recover "),
    ],
)
def test_what_cannot_be_done_is_explained(command, name, cause, tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary")
    done = tilenook(command, name and tmp_path / name, check=False)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert (tmp_path / "notes.txt").read_text() == "Dear diary"


def test_a_backup_is_replaced_only_if_nothing_in_it_is_lost(backed_up, tmp_path):
    store, path = Store(), tmp_path / "copy.db"
    backed_up.play(random_move(backed_up.match))
    store.games.add(start(seed=2))
    assert store.back_up(path) == f"Backed up 2 games to {path}."
    for number, lose in enumerate([backed_up.undo, lambda: store.games.delete(2)], 1):
        before, kept = path.read_bytes(), tmp_path / f"copy-{number}.db"
        lose()
        assert store.back_up(path).endswith(f"kept as {kept}.")
        assert kept.read_bytes() == before != path.read_bytes()


@pytest.mark.parametrize(
    ("name", "advice"), [("copy.db", "tilenook recover"), ("home/tilenook.db", "live database")]
)
def test_a_new_machine_overwrites_no_games(name, advice, backed_up, tmp_path, monkeypatch):
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "new"))
    before = (tmp_path / name).read_bytes()
    with pytest.raises(BadInput, match=advice):
        Store().back_up(tmp_path / name)
    assert (tmp_path / name).read_bytes() == before


def test_a_backup_that_cannot_be_written_does_not_blame_the_store(tmp_path):
    with pytest.raises(TilenookError, match=r"^Cannot write"):
        Store().back_up(tmp_path / ("x" * 250))  # Unlike a mode, a long name binds root too.


def test_a_read_only_store_is_told_with_a_remedy(backed_up, tmp_path):
    with (store := Store()).database.reading() as db:
        db.execute("PRAGMA query_only = ON")
    with pytest.raises(TilenookError, match=r"it is read-only\. Check its permissions"):
        store.recover(tmp_path / "copy.db")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("is_game_lost", [False, True])
@pytest.mark.parametrize("text", ["won", "played", "help", "Player 1", "3x3"])
def test_a_garbled_copy_doubles_no_score(text, is_game_lost, order, tmp_path, monkeypatch):
    store, copies = Store(), [tmp_path / "good.db", tmp_path / "garbled.db"]
    for seed in range(3):
        store.games.add(play_randomly(start(size="3", seed=seed)), [0])
    for copy in copies:
        store.back_up(copy)
    with closing(sqlite3.connect(copies[1])) as db, db:
        query = "UPDATE scores SET entry = CAST(replace(entry, ?, ?) AS BLOB) WHERE id = 1"
        db.execute(query, (text, f"#{text[1:]}"))
        db.execute("UPDATE games SET header = x'00' WHERE id = 1 AND ?", (is_game_lost,))
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "new"))
    new = Store()
    for copy in copies[::order]:
        new.recover(copy)
    found = new.scores.history()
    assert [replace(score, game_id=n) for n, score in enumerate(found, 1)] == store.scores.history()
    assert all(new.games.summary(score.game_id).scores == (score.score,) for score in found)
    assert new.scores.totals() == store.scores.totals()


def test_a_recovered_games_comments_are_not_given_to_another(tmp_path, monkeypatch):
    local_session(Store(), start(seed=1)).set_comments(True)
    Store().back_up(tmp_path / "copy.db")
    monkeypatch.setenv("TILENOOK_HOME", str(tmp_path / "other"))
    (store := Store()).games.add(start(seed=2), [0])
    store.recover(tmp_path / "copy.db")
    assert len(store.games.all()) == 2 and not OpenGames(store).session(1).is_commenting
