import asyncio
import http.client
import json
import signal
from contextlib import closing
from pathlib import Path

import pytest
from websockets.asyncio.client import connect as connect_in_loop
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.net.support import PATIENCE, Program, until
from tests.tui.driving import in_loop
from tilenook.net.invitation import listen
from tilenook.store import Store
from tilenook.web import server as web_server
from tilenook.web.session import AppProcess


def get(server, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def open_page(server, token=None, **options):
    address = f"ws://127.0.0.1:{server.port}/socket/{token or server.token}?width=80&height=24"
    return connect(address, proxy=None, max_queue=None, **options)


def read_until(page, text):
    shown = b""
    while text.encode() not in shown:
        shown += page.recv(PATIENCE)


def children(server):
    tasks = Path(f"/proc/{server.process.pid}/task")
    if not tasks.exists():
        pytest.skip("Finding a process's children needs /proc")
    return (tasks / str(server.process.pid) / "children").read_text().split()


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def test_only_the_right_token_origin_and_host_get_in(server):
    page = f"/?token={server.token}"
    assert get(server, page) == get(server, page, Host="localhost:8000") == 200
    assert get(server, "/") == get(server, page[:-1]) == get(server, "/?token=%ff") == 403
    assert get(server, page, Host=f"rebound.invalid:{server.port}") == 403
    for wrong in {"token": "0" * 32}, {"origin": "http://127.0.0.1:1"}, {"origin": "null"}:
        with pytest.raises(InvalidStatus, match="403"), open_page(server, **wrong):
            pass
    assert children(server) == []


def test_nonsense_does_no_harm_and_a_closed_page_leaves_no_process(server):
    with open_page(server, origin=f"http://127.0.0.1:{server.port}") as page:
        read_until(page, "Daily challenge")
        for nonsense in "{", "[]", '["stdin", 3]', '["resize", {"width": "x"}]', b"\xff":
            page.send(nonsense)
        page.send(json.dumps(["stdin", "\r"]))
        read_until(page, "New Game")
        (app,) = children(server)
    until(lambda: not is_running(app))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_the_server(name, server):
    with open_page(server) as page:
        read_until(page, "Daily challenge")
        (app,) = children(server)
        server.process.send_signal(getattr(signal, name))
        assert server.status() == {"SIGINT": 130, "SIGTERM": 0, "SIGKILL": -9}[name]
        until(lambda: not is_running(app))


@in_loop
async def test_open_pages_are_capped(monkeypatch):
    async def without_an_app(session, width, height):
        async for _ in session._browser:
            pass

    monkeypatch.setattr(AppProcess, "attend", without_an_app)
    server = web_server.Server(listen("127.0.0.1", 0))
    serving = asyncio.create_task(server._serve())
    address = server.address.replace("http", "ws").replace("?token=", "socket/")
    pages = [await connect_in_loop(address, proxy=None) for _ in range(web_server.MAX_PAGES)]
    with pytest.raises(InvalidStatus, match="503"):
        await connect_in_loop(address, proxy=None)
    await pages.pop().close()
    pages.append(await connect_in_loop(address, proxy=None))
    await asyncio.gather(*(page.close() for page in pages))
    serving.cancel()


def test_a_reload_takes_a_guest_back_to_its_seat(server, tmp_path):
    host = Program(tmp_path / "host", "host", "battleship", "--name", "Al")
    try:
        Store().preferences.set("join", {"invitation": str(host.invitation())})
        with open_page(server) as page:
            read_until(page, "Daily challenge")
            page.send(json.dumps(["stdin", "\x1b[B" * 6 + "\r\r"]))
            read_until(page, "Waiting for Al")
        host.expect("to join again")
        with open_page(server) as page:
            read_until(page, "Waiting for Al")
    finally:
        host.kill()
