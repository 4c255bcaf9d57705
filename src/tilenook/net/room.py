"""The referee has a thread of its own, so that no guest waits on the host's keyboard."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from contextlib import closing, suppress

from tilenook.core.match import AnyMatch
from tilenook.net.door import Door
from tilenook.net.inbox import Inbox
from tilenook.net.messages import Request
from tilenook.net.referee import Referee
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import Bookmark
from tilenook.table.local import LocalTable


class Room:
    """SQLite wants a connection for each thread, so this opens the store afresh."""

    def __init__(
        self,
        match: AnyMatch,
        mark: Bookmark | None,
        hosting: Hosting,
        listener: socket.socket,
        inbox: Inbox,
    ) -> None:
        self._match, self._mark, self._hosting = match, mark, hosting
        self._listener, self._inbox = listener, inbox
        self._referee: Future[Referee] = Future()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)

    def open(self) -> Referee:
        self._thread.start()
        return self._referee.result()

    def submit(self, seat: int, request: Request) -> None:
        def handle() -> None:
            if refusal := self._referee.result().handle(seat, request):
                self._inbox.put(refusal)

        self._loop.call_soon_threadsafe(handle)

    def close(self) -> None:
        with suppress(RuntimeError):  # It is closed already.
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    async def _run(self) -> None:
        self._loop = asyncio.get_running_loop()
        with self._listener:
            try:
                store = Store()
                table = LocalTable(store, self._match, self._mark)
                referee = Referee(store, table, self._hosting)
                referee.arrive(table.here[0], "", self._inbox.put)
            except Exception as error:
                self._referee.set_exception(error)
                return
            self._referee.set_result(referee)
            with closing(store.database), closing(table):
                await Door(referee).serve(self._listener, self._closing)
