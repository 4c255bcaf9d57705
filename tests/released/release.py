"""A released version's source, taken from git history so that it can be run beside today's."""

import compileall
import io
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import pytest

from tests.support import ROOT

COMMITS = {"1": "40356f7", "2": "e612451"}
"""A release's commit is added in the next one, as it cannot name itself."""
FOLDERS = sorted(path.parent for path in (ROOT / "tests" / "released").glob("*/tilenook.db"))
FIRST, SECOND, THIRD = FOLDERS
OLD_LAYOUTS = FIRST, SECOND


def copy_store(release, home):
    home.mkdir(exist_ok=True)
    shutil.copy(release / "tilenook.db", home)
    if (release / "words").exists():
        shutil.copytree(release / "words", home / "words")


def rewrite_as(release, path):
    """Put a closed store of today into a release's layout, less what that had no place for."""
    old = shutil.copy(release / "tilenook.db", path.with_name("old.db"))
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("ATTACH ? AS new", (str(path),))
        tables = db.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            db.execute(f"DELETE FROM main.{table}")
            if table not in ("reviews", "accuracies", "exercises"):
                names = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({table})"))
                db.execute(f"INSERT INTO main.{table} SELECT {names} FROM new.{table}")
    old.replace(path)


def check_out(release, folder, without=(":!*.pack",)):
    """Returns the folder to put on PYTHONPATH. Few tests need 2048's large tables."""
    as_zip = "git", "-C", ROOT, "archive", "--format=zip", "-0"
    archive = subprocess.run([*as_zip, COMMITS[release], "src", *without], capture_output=True)
    if archive.returncode:
        pytest.skip(f"release {release} is not in this checkout's git history")
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    compileall.compile_dir(folder, quiet=1)
    return folder / "src"
