"""A real server, and a browser that is a phone or a laptop. All is on loopback."""

import http.client
import json
import re
import shutil
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from tests.net.support import PATIENCE, Program

CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
"""The first draws the same pages in two thirds of the time."""
_SERIOUS_FAULTS = """async () => {
  const slight = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(slight.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => [id, nodes[0].html]);
}"""
_SINGLE_TAPS = """Object.defineProperty(PointerEvent.prototype, "detail", {
  get() {
    return this.pointerType === "touch" ? 1 : Reflect.get(UIEvent.prototype, "detail", this);
  },
})"""
"""A test taps so quickly that two controls at one place would get a double tap."""
DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1280, "height": 720}},
}
expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, CHROMIUM, more_flags=flags)


def launch(kind, program, host="127.0.0.1", more_flags=()):
    flags = (
        *more_flags,
        "--no-proxy-server",
        f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {host}",
        # An imitated GPU, and the address bar's own pages, take a fifth of these tests' time.
        "--disable-gpu",
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
    )
    return kind.launch(executable_path=program, args=flags)


class Server(Program):
    def __init__(self, home, *flags, **options):
        super().__init__(home, "web", *flags, **options)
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

    def upload(self, setting, name, data):
        return self.request(f"/api/upload?setting={setting}&name={name}", data)[1]

    def begin(self, game, company="here", **values):
        for name, path in (item for item in list(values.items()) if isinstance(item[1], Path)):
            values[name] = self.upload(name, path.name, path.read_bytes())
        with self.socket(f"/new/{game}?{urlencode({'company': company, **values})}") as form:
            reply = form.send("Start")
        assert "go" in reply, reply
        return reply["go"]["address"]

    def bring(self, text, query=""):
        """Import a file. Returns what the page is told."""
        with self.socket(f"/games?{query}") as page:
            page.send("Import", name=self.upload("import", "file", text.encode()))
            page.until(lambda: page.messages)
            return page.messages[0]["text"]

    def state(self, path_or_link):
        with self.socket(path_or_link) as page:
            return page.state

    def own(self, path):
        return f"{self.origin}{path}{'&' if '?' in path else '?'}token={self.token}"

    def links(self, path):
        return [each["link"] for each in self.state(path)["invitations"]]

    @contextmanager
    def socket(self, path_or_link, *, takes_seat=True, key=None):
        """The owner's, unless the path is a guest's or another `key` is given."""
        path, query = urlsplit(path_or_link)[2:4]
        if key is None:
            key = "" if re.match("/[a-z0-9]{12}(/|$)", path) else self.token
        address = f"ws://127.0.0.1:{self.port}{path}?{query}&token={key}"
        origin = f"http://127.0.0.1:{self.port}"
        with connect(address, proxy=None, origin=origin, max_size=None) as connection:
            page = Socket(connection)
            if not (takes_seat and page.screen == "welcome"):
                yield page
                return
            page.send("TakeSeat", name="")
        with self.socket(path_or_link) as page:
            yield page


class Socket:
    """What a page's script does, without a browser. A last word is its state's `reason`."""

    def __init__(self, connection):
        self.connection, self.heard, self.state, self.messages = connection, "", {}, []
        self.count, self.stamp, self.screen = 0, "", ""
        self.until(lambda: self.state)

    def send(self, do, **fields):
        self.count += 1
        request = {"id": self.count, "stamp": self.stamp, "command": {"do": do, **fields}}
        self.connection.send(json.dumps(request))
        while (message := self.receive())["type"] != "Reply":
            pass
        return message

    def until(self, condition):
        while not condition():
            self.receive()

    def receive(self):
        self.heard += (text := self.connection.recv(PATIENCE))
        if (message := json.loads(text))["type"] == "Update":
            self.stamp, self.screen = message["stamp"], message["screen"]
            self.state, self.messages = (
                self.state | message["changes"],
                self.messages + message["messages"],
            )
        elif message["type"] == "Gone":
            self.state = self.state | message
        return message

    @property
    def position(self):
        return self.state["board"]["position"]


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
        self._devtools = page.context.new_cdp_session(page)
        page.add_init_script(_SINGLE_TAPS)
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
            sections = self.page.locator("#top nav a").filter(visible=False)
            if (
                self.is_phone
                and target in sections.all_text_contents()
                and not self.control(target).count()
            ):
                self.control("Menu").tap()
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
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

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
        if not self.page.evaluate("'axe' in window"):
            self._devtools.send("Runtime.evaluate", {"expression": AXE_SCRIPT})
        assert self.page.evaluate(_SERIOUS_FAULTS) == []


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
