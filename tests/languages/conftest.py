import pytest

from scripts import catalogues
from tests.languages.pseudo import CODE, write_pseudo_catalogue
from tests.people.push_service import in_a_thread
from tests.web.conftest import visit  # noqa: F401
from tilenook import languages
from tilenook.core.language import CATALOGUE
from tilenook.server import browser_files


@pytest.fixture(scope="session")
def source():
    return catalogues.messages_in_source()


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory):
    """Its messages are Romanian's, which a test holds to the source, and are read more quickly."""
    romanian = catalogues.read(languages.FOLDER / "ro.po")
    source = {each.id: [file for file, _line in each.locations] for each in romanian if each.id}
    write_pseudo_catalogue(folder := tmp_path_factory.mktemp("locale"), source)
    return folder


@pytest.fixture
def pseudo(pseudo_folder, monkeypatch):
    """A further language, which takes nothing but its catalogue. The test then speaks it."""
    monkeypatch.setattr(languages, "FOLDER", pseudo_folder)
    for cached in (kept := (languages.codes, browser_files._files, browser_files._version)):
        cached.cache_clear()
    token = CATALOGUE.set(languages.catalogue(CODE))
    yield
    CATALOGUE.reset(token)
    for cached in kept:
        cached.cache_clear()


@pytest.fixture
def server(pseudo):
    with in_a_thread() as running:
        yield running
