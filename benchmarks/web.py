"""The browser app on loopback: its first page, a key's delay, and a hundred guests at once."""

import asyncio
import json
import re
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from tests.web.support import Server, Visit

GAMES, MOVES, SECONDS_A_MOVE = 50, 20, 0.5
WATCH = """() => {
  window.delays = [];
  let pressed = 0;
  addEventListener("keydown", (event) => { pressed = event.timeStamp; }, true);
  addEventListener("animationstart", () => {
    if (pressed) delays.push(performance.now() - pressed);
    pressed = 0;
  });
}"""
BYTES = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize || 0), 0)"


def in_a_browser(server: Server) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        loads = []
        for _ in range(7):
            page = Visit(browser, server.address, "laptop").page
            page.wait_for_function("() => document.querySelector('.game-card')", polling=5)
            loads.append(page.evaluate(f"[performance.now(), {BYTES}]"))
            page.context.close()
        milliseconds, size = (median(column) for column in zip(*loads, strict=True))
        print(
            f"The first page, with no cache: {size / 1000:.0f} KB, in {milliseconds:.0f} ms (n=7)"
        )
        ui = Visit(browser, server.own(server.begin("2048", seed="1")), "laptop")
        ui.sees("Autoplay")
        ui.page.evaluate(WATCH)
        for key in "asds" * 20:
            ui.page.keyboard.press(key)
            ui.page.wait_for_timeout(250)
        delays = ui.page.evaluate("delays")
        print(f"From a key to its animation: median {median(delays):.0f} ms (n={len(delays)})")


async def guest(server: Server, link: str, number: int, delays: list[float]) -> None:
    """Plays Battleship in the even games, and passes at Scrabble in the odd ones."""
    code = urlsplit(link).path[1:]
    root = re.search('data-root="(.*?)"', server.request(f"/{code}", owner=False)[1])[1]
    address = f"ws://127.0.0.1:{server.port}{root}"
    async with connect(address, subprotocols=["tilenook", code], proxy=None) as page:
        state, moves = {}, 0

        async def receive() -> dict:
            message = json.loads(await page.recv())
            if message["type"] == "Update":
                state.update(message["changes"], stamp=message["stamp"])
            return message

        while moves < MOVES and not state.get("ending"):
            if "MakeMove" not in state.get("actions", ()):
                await receive()
                continue
            await asyncio.sleep(SECONDS_A_MOVE * (0.5 + number / (2 * GAMES)))
            move = f"{moves // 10 + 1} {moves % 10 + 1}" if state["game"] == "battleship" else "-"
            started, command = time.perf_counter(), {"do": "MakeMove", "text": move}
            await page.send(
                json.dumps({"id": moves + 1, "stamp": state["stamp"], "command": command})
            )
            while (message := await receive())["type"] != "Reply":
                pass
            assert message.keys() == {"type", "id"}, message
            delays.append(1000 * (time.perf_counter() - started))
            moves += 1


def under_load(server: Server) -> None:
    sea = {"rules": "classic", "setup": "random"}
    games = (
        server.begin("scrabble", "guests") if n % 2 else server.begin("battleship", "guests", **sea)
        for n in range(GAMES)
    )
    links, delays, peak = [link for game in games for link in server.links(game)], [], 0
    for link in links:
        server.state(link)  # Each guest takes their seat.
    process = psutil.Process(server.process.pid)

    async def play() -> None:
        nonlocal peak
        guests = asyncio.gather(*(guest(server, link, n, delays) for n, link in enumerate(links)))
        while not guests.done():
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
            await asyncio.sleep(0.5)
        await guests

    with server.socket(server.begin("2048", rules="classic")) as owner:
        owner.send("Autoplay", moves_a_second=60)
        owner.until(lambda: len(owner.state["players"][0]["score"]) > 2)
        with ThreadPoolExecutor() as threads:
            playing = threads.submit(asyncio.run, play())
            owner.until(playing.done)
            playing.result()
    print(
        f"{len(links)} guests in {GAMES} games, while the engine autoplays 2048: median "
        f"{median(delays):.1f} ms, 95th percentile {quantiles(delays, n=20)[-1]:.1f} ms "
        f"(n={len(delays):,}); {peak / 1e6:.0f} MB with the engines' processes"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as running:
        in_a_browser(running)
        under_load(running)
