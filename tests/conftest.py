import asyncio
import gc
import sys
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import settings

from tests.support import WAS_ACCEPTED
from tests.warm import server as warm
from tilenook.cores import shorten_idle_spinning, usable_cores
from tilenook.games.scrabble import wordlists
from tilenook.store.unsaved import UNSAVED

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")
# The tests go back and forth between more lists and tiles than a household does.
wordlists._shipped_words = cache(wordlists._shipped_words.__wrapped__)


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


@pytest.fixture(scope="session")
def running_browser():
    from tests.web.support import CHROMIUM, chromium

    if not CHROMIUM:
        pytest.skip("Chromium is not installed: apt-get install chromium-headless-shell")
    # No page lives long enough to gain from more processes, or from optimised scripts.
    thrift = "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"
    with chromium(*thrift, "--js-flags=--no-opt --no-maglev --single-threaded") as running:
        yield running
        asyncio._set_running_loop(running._loop)


@pytest.fixture
def browser(running_browser):
    """Playwright leaves its loop marked as running, and other tests could then run none."""
    asyncio._set_running_loop(running_browser._loop)
    yield running_browser
    asyncio._set_running_loop(None)


def pytest_xdist_auto_num_workers():
    """More than the cores, since a sixth of the tests' time is spent waiting."""
    return usable_cores() * 3 // 2


def pytest_configure(config):
    """Without `-n`, every program is a real Python."""
    shorten_idle_spinning()
    if hasattr(config, "workerinput"):
        warm.start_engines_warm()
    elif config.getoption("numprocesses", None) and sys.platform == "linux":
        (stack := ExitStack()).enter_context(warm.running())
        config.add_cleanup(stack.close)


def pytest_collection_modifyitems(items):
    """One worker begins with all the tests that wait the most, beside those that compute."""
    items.sort(key=lambda item: item.path.parent.name not in ("arena", "net", "web"))


def pytest_collection_finish():
    """Or the garbage collector goes through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
