"""The page in a real browser, driven through the DevTools protocol."""

import base64
import itertools
import json
import os
import shutil
import signal
import subprocess
from contextlib import suppress

import pytest
from websockets.sync.client import connect

from tests.net.support import PATIENCE, until
from tilenook.store import Store

FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    *("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-port=0"),
    "--window-size=1000,800",
)
FRESH_SCREEN = "\x1b[?1049h"
KEY_CODES = {"Enter": 13, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39}


class Tab:
    def __init__(self, connection):
        self.events = []
        self._unread = b""
        self._connection = connection
        self._numbers = itertools.count(1)
        self._session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Network.enable")
        self.call("Log.enable")

    def call(self, method, **params):
        number = next(self._numbers)
        request = {"id": number, "method": method, "params": params, **self._session}
        self._connection.send(json.dumps(request))
        while (message := self._receive()).get("id") != number:
            pass
        return message["result"]

    def press(self, key):
        for kind in "rawKeyDown", "keyUp":
            code = KEY_CODES[key]
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    def until_sent(self, text):
        """The terminal is drawn on a canvas, so its text is read on the way there."""
        while text.encode() not in self._unread:
            self._receive()
        self._unread = self._unread.partition(text.encode())[2]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def _receive(self):
        message = json.loads(self._connection.recv(PATIENCE))
        self.events.append(message)
        if message.get("method") == "Network.webSocketFrameReceived":
            self._unread += base64.b64decode(message["params"]["response"]["payloadData"])
        return message


@pytest.fixture
def tab(tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed: apt-get install chromium")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = [chromium, *FLAGS, *as_root, f"--user-data-dir={tmp_path / 'profile'}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    browser = subprocess.Popen(command, start_new_session=True, **quiet)
    try:
        note = tmp_path / "profile" / "DevToolsActivePort"
        port, path = until(lambda: note.exists() and note.read_text().split())
        with connect(f"ws://127.0.0.1:{port}{path}", proxy=None, max_size=None) as connection:
            yield Tab(connection)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(browser.pid, signal.SIGKILL)
        browser.wait()


def test_a_move_is_made_and_a_reload_finds_the_game(server, tab):
    store = Store()

    def move():
        before = store.games.summary(1).moves
        for key in "ArrowLeft", "ArrowUp", "ArrowRight":  # One of them must slide a tile.
            tab.press(key)
        until(lambda: store.games.summary(1).moves > before)

    tab.call("Page.navigate", url=server.address)
    for shown in "Daily challenge", "New Game", "Enter: Start":
        tab.until_sent(shown)
        tab.press("Enter")
    tab.until_sent("autoplay")
    move()
    tab.call("Page.reload")
    tab.until_sent(FRESH_SCREEN)
    tab.until_sent("autoplay")
    move()
    assert len(store.games.all()) == 1

    asked = {event["request"]["url"] for event in tab.heard("Network.requestWillBeSent")}
    assert any(url.endswith(".ttf") for url in asked)
    assert all(url.startswith((f"http://127.0.0.1:{server.port}/", "data:")) for url in asked)
    logged = [event["entry"] for event in tab.heard("Log.entryAdded")]
    assert [entry for entry in logged if entry["level"] == "error"] == []
