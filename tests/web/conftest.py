import pytest

from tests.net.support import Program


@pytest.fixture
def server(home):
    program = Program(home, "web")
    found = program.expect(r"http://127\.0\.0\.1:(\d+)/\?token=(\w+)")
    program.address, program.port, program.token = found[0], int(found[1]), found[2]
    yield program
    program.kill()
