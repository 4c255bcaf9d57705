"""A few moves of each game in WebKit, which is Safari's engine, and in Firefox.

Playwright cannot drive Debian's builds, so this speaks WebDriver and WebDriver BiDi.
"""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection

import aiohttp
import pytest

from tests.net.support import PATIENCE, until
from tilenook.store import Store

NAMED = """[...document.querySelectorAll("main :is(button, [role=gridcell])")].find((each) =>
  !each.disabled && (each.getAttribute("aria-label") ?? each.textContent).startsWith(%s))"""
MIDDLE = """((found) => {
  found?.scrollIntoView({ block: "center" });
  const box = found?.getBoundingClientRect();
  return box?.width ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null;
})(%s)"""
LOOK = """((found) => found?.getBoundingClientRect().width > 10
  ? getComputedStyle(found).backgroundColor : null)(document.querySelector(%s))"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, port, folder, **environment):
    """A browser or its driver, with its own home. All that it starts ends with it."""
    inherited = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment |= {"HOME": str(folder), "TMPDIR": str(folder)}
    with subprocess.Popen(command, env=inherited | environment, start_new_session=True) as process:
        try:
            until(lambda: is_listening(port))
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Browser:
    """A subclass has `open(address)`, `evaluate(script)` and `perform(actions)`."""

    def press(self, *names):
        """Click each control or cell whose name begins so, once it is there and enabled."""
        for name in names:
            self.click(NAMED % json.dumps(name))

    def click(self, element):
        """Click what this script finds, with a real pointer."""
        x, y = until(lambda: self.evaluate(MIDDLE % element), lambda: element)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def colour(self, selector):
        """The background of an element, once it has a size."""
        return until(lambda: self.evaluate(LOOK % json.dumps(selector)), lambda: selector)


class WebKit(Browser):
    def __init__(self, port, proxy):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.path = "/session"
        self.path += (
            "/" + self.post("", capabilities={"alwaysMatch": {"proxy": proxy}})["sessionId"]
        )

    def post(self, command, **body):
        self.connection.request("POST", self.path + command, json.dumps(body))
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def open(self, address):
        self.post("/url", url=address)

    def evaluate(self, script):
        return self.post("/execute/sync", script=f"return {script}", args=[])

    def perform(self, actions):
        self.post("/actions", actions=actions)


class Firefox(Browser):
    def __init__(self, run, connection):
        self.run, self.connection = run, connection
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.run(self.connection.send_json({"id": 1, "method": method, "params": params}))
        reply = self.run(self.connection.receive_json(timeout=PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address):
        self.call("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def evaluate(self, script):
        target, text = {"context": self.context}, f"JSON.stringify({script})"
        reply = self.call("script.evaluate", expression=text, target=target, awaitPromise=False)
        return json.loads(reply["result"]["value"])

    def perform(self, actions):
        self.call("input.performActions", context=self.context, actions=actions)


@pytest.fixture
def dead_end():
    """A port that refuses every call. As a proxy, it keeps a browser on loopback."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield unheard.getsockname()[1]


@pytest.fixture
def webkit(tmp_path, dead_end):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("WebKit is not installed: apt-get install webkit2gtk-driver xvfb xauth")
    port, nowhere = free_port(), f"127.0.0.1:{dead_end}"
    proxy = {
        "proxyType": "manual",
        "httpProxy": nowhere,
        "sslProxy": nowhere,
        "noProxy": ["127.0.0.1"],
    }
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with running(command, port, tmp_path, WEBKIT_DISABLE_COMPOSITING_MODE="1"):
        browser = WebKit(port, proxy)
        yield browser
        browser.connection.close()


@pytest.fixture
def firefox(tmp_path, dead_end):
    if not shutil.which("firefox-esr"):
        pytest.skip("Firefox is not installed: apt-get install firefox-esr")
    settings = {
        "network.proxy.type": 1,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": dead_end,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (tmp_path / "user.js").write_text("".join(lines))
    port = free_port()
    command = [
        "firefox-esr",
        "--headless",
        "--profile",
        tmp_path,
        f"--remote-debugging-port={port}",
    ]

    async def connect():
        session = aiohttp.ClientSession()
        return session, await session.ws_connect(f"ws://127.0.0.1:{port}/session")

    with running(command, port, tmp_path), asyncio.Runner() as runner:
        session, connection = runner.run(connect())
        yield Firefox(runner.run, connection)
        runner.run(session.close())


def moves(game_id):
    return Store().games.load(game_id)[0].moves


@pytest.mark.parametrize("name", ["webkit", "firefox"])
def test_each_board_is_drawn_and_played(request, server, name):
    browser = request.getfixturevalue(name)

    browser.open(server.own("/new/2048"))
    browser.press("Start")
    assert browser.colour(".slot") == "rgb(221, 210, 190)"
    browser.press("Slide left", "Slide up", "Slide right", "Slide down")
    until(lambda: moves(1) >= 2)

    browser.open(server.own("/new/battleship"))
    browser.press("Start")
    assert browser.colour(".movable") == "rgb(207, 229, 243)"
    browser.press("Ready")
    assert browser.colour(".own-sea .hull") == "rgb(207, 229, 243)"
    until(lambda: "Your turn" in browser.evaluate("document.body.textContent"))
    browser.press("B2,")
    until(lambda: Store().games.load(2)[0].view(0).shots)

    browser.open(server.own("/new/scrabble"))
    browser.press("Start")
    assert browser.colour(".triple-word") == "rgb(236, 143, 132)"
    browser.press("H8,")
    browser.click('document.querySelector(".rack button:last-child")')  # Not a blank.
    assert browser.colour(".letter.laid") == "rgb(255, 255, 255)"
    browser.press("Recall")
    # The hint is a word or an exchange, and has up to three steps.
    play = 'document.querySelector(":is(.hand, dialog) .primary:enabled")'
    told = 'document.querySelector(".told .message.good")?.textContent ?? ""'
    while not browser.evaluate(f"!!{play}"):
        before = browser.evaluate(told)
        browser.click('document.querySelector(".below .tools button[data-hint]")')
        until(lambda: browser.evaluate(told) not in ("", before))  # noqa: B023
    browser.click(play)
    until(lambda: moves(3))
