"""What many tests need: the real command, and the optional data beside the checkout."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.warm import server as warm
from tilenook.core.errors import BadInput

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "tilenook"]
WAS_ACCEPTED = set()


def tilenook(*arguments, typed="", check=True):
    """Run the command with some lines on its input."""
    done = subprocess.run(
        [*warm.python(), "-m", "tilenook", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == 0 or not check, done.stderr
    return done


def accepted(read, *arguments):
    """What `read` gives, or None if it refuses. A test in which it only refuses fails."""
    WAS_ACCEPTED.add(False)
    with suppress(BadInput):
        found = read(*arguments)
        WAS_ACCEPTED.add(True)
        return found
    return None


@contextmanager
def locked(store):
    """Hold the store's write lock, as another program might."""
    with (
        closing(sqlite3.connect(store.database.path, check_same_thread=False)) as other,
        patch("tilenook.store.database._BRIEF_SECONDS", 0),
    ):
        other.execute("BEGIN IMMEDIATE")
        yield other


def outside_data(name):
    """A file that is other people's, and so is not in the repository."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is not in ../shared/data")
    return path
