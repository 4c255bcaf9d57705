"""One open page, and the process that runs its app."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec import json
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from tilenook.core.text import is_number

_MAX_SIDE = 500
_SECONDS_TO_END = 2


class AppProcess(AppService):
    def __init__(self, browser: web.WebSocketResponse) -> None:
        super().__init__(
            "tilenook.web.app",
            write_bytes=self._show,
            write_str=browser.send_str,
            close=self._hang_up,
            download_manager=DownloadManager(),
        )
        self._browser = browser

    async def attend(self, width: str, height: str) -> None:
        """Serve the page until it closes or the app ends."""
        try:
            await self.start(_side(width), _side(height))
            async for message in self._browser:
                if message.type == WSMsgType.TEXT:
                    with suppress(ValueError, RecursionError):
                        await self._pass_on(json.decode(message.data))
        finally:
            await self.end()

    async def run(self) -> None:
        await super().run()
        await self._hang_up()

    async def end(self) -> None:
        """The app ends with its input. Every move is saved already."""
        if process := self._process:
            self.stdin.close()
            try:
                await asyncio.wait_for(process.wait(), _SECONDS_TO_END)
            except TimeoutError:
                process.kill()
                await process.wait()

    async def _pass_on(self, message: object) -> None:
        match message:
            case ["stdin", str(keys)]:
                await self.send_bytes(keys.encode())
            case ["resize", {"width": int(width), "height": int(height)}]:
                await self.set_terminal_size(_side(str(width)), _side(str(height)))

    async def _show(self, data: bytes) -> None:
        with suppress(ConnectionError):
            await self._browser.send_bytes(data)

    async def _hang_up(self) -> None:
        await self._browser.close()

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """textual-serve would go through a shell, and a kill would then reach only the shell."""
        environment = self._build_environment(width, height) | {"PYTHONIOENCODING": "utf-8"}
        for name in ("LC_ALL", "NO_COLOR"):  # They describe the server's terminal.
            environment.pop(name, None)
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", self.command),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the server.
        )
        self._stdin = self._process.stdin
        return self._process


def _side(cells: str) -> int:
    return min(max(int(cells), 1), _MAX_SIDE) if is_number(cells) else 80
