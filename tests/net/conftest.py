import pytest

from tests.net.support import Program
from tilenook.server.host import host_new
from tilenook.session.plan import Plan
from tilenook.store import Store


@pytest.fixture
def run(tmp_path):
    """Start tilenook as some user, each of whom has saves of their own."""
    started = []

    def start(user, *arguments):
        started.append(Program(tmp_path / user, *arguments))
        return started[-1]

    yield start
    for program in started:
        program.kill()


@pytest.fixture
def store_of(tmp_path, monkeypatch):
    def open_store(user):
        with monkeypatch.context() as patch:
            patch.setenv("TILENOOK_HOME", str(tmp_path / user))
            return Store()

    return open_store


@pytest.fixture
def hosting():
    """Host a game in this process."""
    sessions = []

    def host(game="battleship", seed=1, **settings):
        sessions.append(host_new(Store(), Plan(game, settings, names=("Al",), seed=seed)))
        return sessions[-1]

    yield host
    for session in sessions:
        session.close()
