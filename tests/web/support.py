"""A real server, and a browser that is a phone or a laptop. All is on loopback."""

import http.client
import json
import re
import shutil
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from tests.net.support import PATIENCE, Program

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1280, "height": 720}},
}
expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def chromium():
    flags = (
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        # An imitated GPU, and the address bar's own pages, take a fifth of these tests' time.
        "--disable-gpu",
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


class Server(Program):
    def __init__(self, home, *flags):
        super().__init__(home, "web", *flags)
        found = self.expect(r"(https?://\S+?(?::(\d+))?)/\?token=(\w+)")
        self.address, self.origin, self.token = found[0], found[1], found[3]
        self.port = int(found[2] or 0)

    def request(self, path, body=None, *, owner=True, **headers):
        """The status and the text. With a body, it is a POST."""
        if owner:
            headers.setdefault("Authorization", f"Bearer {self.token}")
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET" if body is None else "POST", path, data, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def begin(self, game, company="here", **values):
        for name, path in (item for item in list(values.items()) if isinstance(item[1], Path)):
            address = f"/api/upload?setting={name}&name={path.name}"
            values[name] = json.loads(self.request(address, path.read_bytes())[1])
        status, text = self.request(f"/api/begin/{game}", {"values": values, "company": company})
        assert status == 200, text
        return f"/game/{text}"

    def own(self, path):
        return f"{self.origin}{path}?token={self.token}"

    def links(self, path):
        with self.socket(path) as page:
            return [each["link"] for each in page.state["hosted"]["invitations"]]

    @contextmanager
    def socket(self, path_or_link, kind="play"):
        path = urlsplit(path_or_link).path
        query = f"?token={self.token}" * path.startswith("/game/")
        address = f"ws://127.0.0.1:{self.port}{path}/api/{kind}{query}"
        with connect(
            address, proxy=None, origin=f"http://127.0.0.1:{self.port}", max_size=None
        ) as connection:
            yield Socket(connection)


class Socket:
    """What a page's script does, without a browser."""

    def __init__(self, connection):
        self.connection, self.heard, self.state = connection, "", None
        self.until(lambda: self.state)

    def send(self, do, **details):
        self.connection.send(json.dumps({"id": 1, "do": do, **details}))
        while "reply" not in (message := self.receive()):
            pass
        return message

    def until(self, condition):
        while not condition():
            self.receive()

    def receive(self):
        self.heard += (text := self.connection.recv(PATIENCE))
        self.state = (message := json.loads(text)).get("state", self.state)
        return message


class Visit:
    def __init__(self, browser, address, device, **options):
        self.is_phone, self.faults = device == "phone", []
        self.page = page = browser.new_context(**DEVICES[device], **options).new_page()
        origin = "/".join(address.split("/")[:3])
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_policy)
        page.on(
            "request", lambda r: r.url.startswith((origin, "data:")) or self.faults.append(r.url)
        )
        self._touch = page.context.new_cdp_session(page)
        page.goto(address)

    def _note_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def control(self, name):
        roles = (
            self.page.get_by_role(role, name=name, exact=True)
            for role in ("button", "link", "radio")
        )
        first, second, third = roles
        return first.or_(second).or_(third).last

    def press(self, *targets):
        """Tap or click each control, by its name, or each locator."""
        for target in targets:
            found = self.control(target) if isinstance(target, str | re.Pattern) else target
            found.tap() if self.is_phone else found.click()

    def cell(self, grid, name):
        return self.page.locator(f'[aria-label="{grid}"] [aria-label^="{name},"]')

    def drag(self, start, end):
        """From the middle of a locator, to another or by some pixels."""
        start.scroll_into_view_if_needed()
        x, y = middle(start)
        to = (x + end[0], y + end[1]) if isinstance(end, tuple) else middle(end)
        path = [(x + (to[0] - x) * n / 3, y + (to[1] - y) * n / 3) for n in range(4)]
        if self.is_phone:
            self.touch([[point] for point in path])
            return
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(*to, steps=3)
        self.page.mouse.up()

    def touch(self, frames):
        """Each frame has a point for each finger."""
        for number, points in enumerate([*frames, []]):
            kind = "touchEnd" if not points else "touchMove" if number else "touchStart"
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            if (
                not points
            ):  # A finger that lifts while moving flings, and that swallows the next tap.
                self.page.wait_for_timeout(100)
            self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def sees(self, text):
        expect(
            self.page.locator("main, #offline").get_by_text(text).filter(visible=True).first
        ).to_be_visible()

    def check_page(self):
        """It fits the screen's width, and axe-core finds nothing serious."""
        assert (
            self.page.evaluate("document.documentElement.scrollWidth")
            <= self.page.viewport_size["width"]
        )
        found = Axe().run(self.page).response["violations"]
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
