"""Opens each page of both apps, and prints that it opened or why it did not."""

import asyncio
import os

from tests.tui.driving import running
from tests.web.support import Server
from tilenook.core.errors import BadInput

PATHS = (
    *("/", "/today", "/games", "/scores", "/progress", "/progress?game=nim", "/practice"),
    *("/practice/round", "/daily", "/settings", "/new/nim", "/game/2", "/game/1/review"),
)


async def in_a_terminal():
    async with running() as ui:
        for path in PATHS:
            try:
                ui.app.go(path)
                await ui.press("down")
                print(f"{path}: opens")
            except BadInput as error:
                print(f"{path}: {error}")


if __name__ == "__main__":
    with Server(os.environ["TILENOOK_HOME"]) as server:
        for path in PATHS:
            print(f"{path}: {server.state(path).get('reason', 'opens')}")
    asyncio.run(in_a_terminal())
