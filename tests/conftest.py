import gc
import sys
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.support import WAS_ACCEPTED
from tests.warm import server as warm
from tilenook.cores import usable_cores
from tilenook.store.unsaved import UNSAVED

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has saves and settings of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TILENOOK_HOME", str(folder))
    yield folder
    UNSAVED.clear()


@pytest.fixture(autouse=True)
def something_is_accepted():
    WAS_ACCEPTED.clear()
    yield
    assert {False} != WAS_ACCEPTED, "Every input was refused, so nothing was checked."


def pytest_xdist_auto_num_workers():
    """More than the cores, since a sixth of the tests' time is spent waiting."""
    return usable_cores() * 3 // 2


def pytest_configure(config):
    """Without `-n`, every program is a real Python."""
    if hasattr(config, "workerinput"):
        warm.start_engines_warm()
    elif config.getoption("numprocesses", None) and sys.platform == "linux":
        (stack := ExitStack()).enter_context(warm.running())
        config.add_cleanup(stack.close)


def pytest_collection_finish():
    """Or the garbage collector goes through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
