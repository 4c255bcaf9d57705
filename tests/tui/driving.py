"""The real app, driven by keys without a terminal."""

import asyncio
import functools
from contextlib import asynccontextmanager

from textual import events

from tilenook.store import Store
from tilenook.tui.app import TilenookApp


def in_loop(test):
    @functools.wraps(test)
    def run(*arguments, **keywords):
        asyncio.run(test(*arguments, **keywords))

    return run


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.page

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        """All at once, as when they are typed ahead."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def press_quickly(self, *keys):
        """Without waiting for the screen to be drawn."""
        for key in keys:
            await self.app.on_event(events.Key(key, None))

    async def click(self, text):
        """On the first place that shows this text."""
        for y, line in enumerate(self.text.split("\n")):
            if text in line:
                await self.pilot.click(offset=(line.index(text), y))
                return await self.settle()
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    async def settle(self):
        for _ in range(3):
            await self.pilot.pause(0.001)

    async def until(self, wanted):
        """Wait for a text to be shown, or a function to be true. An engine may have to compile."""
        for _ in range(15_000):
            assert self.app.return_code is None, "The app has ended."
            if wanted() if callable(wanted) else wanted in self.text:
                return await self.settle()
            await asyncio.sleep(0.02)
        raise AssertionError(f"Gave up waiting for {wanted!r}:\n{self.text}")


@asynccontextmanager
async def running(plan=None, session=None, store=None, size=(80, 24)):
    store = store or Store()
    store.preferences.remember(
        "settings", {"animation": "off", **store.preferences.get("settings")}
    )
    async with TilenookApp(store, plan, session).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver
