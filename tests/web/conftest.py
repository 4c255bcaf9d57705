import shutil

import pytest

from tests.web.support import Server, Visit, chromium


@pytest.fixture
def server(home):
    with Server(home) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed: apt-get install chromium")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Open an address in a browser of its own. No page may fail, or call on another site."""
    visits = []

    def open_address(address, device="laptop", **options):
        visits.append(Visit(browser, address, device, **options))
        return visits[-1]

    yield open_address
    for each in visits:
        each.page.context.close()
    assert [fault for each in visits for fault in each.faults] == []
