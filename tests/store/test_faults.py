import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.faults import kill_in_play, write_at_once
from tests.players import random_move, start
from tests.support import tilenook
from tilenook.store import Store
from tilenook.table.local import LocalTable

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX resource limits")


def test_kills_lose_no_move_that_was_shown(home):
    assert kill_in_play(home, kills=4) == 0


def test_eight_writers_at_once_lose_nothing(home):
    assert write_at_once(home, writers=8, moves=40) == 0


def test_a_full_disk_warns_and_saving_catches_up_afterwards():
    store = Store()
    table = LocalTable(store, start(size="6"))
    with store.database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
    for _ in range(400):
        table.play(random_move(table.match))
    assert "not being saved" in table.warning
    assert "full" in table.warning
    table.undo()
    db.execute("PRAGMA max_page_count = 100000")
    table.play(random_move(table.match))
    assert table.warning is None
    assert Store().games.load(table.game_id)[0].record() == table.match.record()


def test_a_home_that_cannot_be_made_still_lets_one_play(home):
    home.write_text("a file is in the way")
    done = tilenook("2048", "--seed", 1, typed="a\n")
    assert "This game is not being saved" in done.stdout
    assert "Score: 8" in done.stdout
    assert "Saved as" not in done.stdout


@posix_only
def test_saved_games_can_be_resumed_where_nothing_can_be_written(home):
    tilenook("2048", "--seed", 1, typed="a\n")
    before = (home / "tilenook.db").read_bytes()
    # No file may grow, which also binds root as permissions do not.
    script = f"ulimit -f 0; trap '' XFSZ; exec {sys.executable} -m tilenook 2048 --resume"
    done = subprocess.run(["sh", "-c", script], input="s\n", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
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
    table = LocalTable(Store(), start())
    home.rename(home.with_name("aside"))
    table.play("left")
    assert Store().games.load(table.game_id)[0].record() == table.match.record()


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
