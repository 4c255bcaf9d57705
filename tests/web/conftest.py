import os
import shutil
import subprocess

import pytest

from tests.web.support import Server, Visit


@pytest.fixture
def server(home):
    with Server(home) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Open an address in a browser of its own. No page may fail, or call on another site."""
    visits = []

    def open_address(address, device="laptop", browser=browser, **options):
        visits.append(Visit(browser, address, device, **options))
        return visits[-1]

    yield open_address
    for each in visits:
        each.page.context.close()
    assert [fault for each in visits for fault in each.faults] == []


@pytest.fixture
def network():
    """Two namespaces that are joined to each other, and to nothing else."""
    names = [f"tilenook-{side}-{os.getpid()}" for side in ("host", "phone")]

    def ip(text, check=True):
        return subprocess.run(["ip", *text.split()], capture_output=True, check=check).returncode

    if not shutil.which("ip") or ip(f"netns add {names[0]}", check=False):
        pytest.skip("It needs iproute2, and the right to make network namespaces.")
    ip(f"netns add {names[1]}")
    ip(f"-n {names[0]} link add lan type veth peer name lan netns {names[1]}")
    for number, name in enumerate(names, 1):
        for step in (
            f"address add 192.168.77.{number}/24 dev lan",
            "link set lan up",
            "link set lo up",
        ):
            ip(f"-n {name} {step}")
    yield [("ip", "netns", "exec", name) for name in names]
    for name in names:
        ip(f"netns delete {name}")
