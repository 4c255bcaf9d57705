"""The server of one game that is hosted from a terminal."""

import asyncio
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import NamedTuple, TypeAlias

from tilenook.core.match import AnyMatch
from tilenook.net.protocol import Request, RequestRefused, SeatRefused, Snapshot
from tilenook.net.referee import Referee
from tilenook.session.saving import SavedMatch
from tilenook.store import Store
from tilenook.store.friends import Hosting
from tilenook.store.games import SavePoint


class HostStatus(NamedTuple):
    """What the host's own seat is told: its snapshot, and how saving and the invitations stand."""

    snapshot: Snapshot
    game_id: int | None
    trouble: str | None
    hosting: Hosting
    notice: str
    in_browser: frozenset[int]
    """The seats that have a page open."""


ToHost: TypeAlias = HostStatus | RequestRefused | SeatRefused


class ServerThread:
    """The referee has a thread of its own, so that no guest waits on the host's keyboard.

    Requests go in through `submit`, and all that comes out goes to `tell_host`.
    """

    def __init__(
        self,
        match: AnyMatch,
        point: SavePoint | None,
        hosting: Hosting,
        listener: socket.socket,
        tell_host: Callable[[ToHost], None],
        earlier_game: int | None,
    ) -> None:
        """The links of the `earlier_game`, of which this is the rematch, work too."""
        self._tell_host, self._wait_for_lock = tell_host, False
        self._started: Future[asyncio.AbstractEventLoop] = Future()
        self._requests: asyncio.Queue[Request | None] = asyncio.Queue()

        def run() -> None:
            try:
                # SQLite wants a connection for each thread.
                with listener, closing((store := Store()).database):
                    referee = Referee(SavedMatch(store, match, point), hosting)
                    asyncio.run(self._serve(store, referee, listener, earlier_game))
            except Exception as error:
                if self._started.done():
                    tell_host(SeatRefused(f"The game's server has stopped: {error!r}."))
                else:
                    self._started.set_exception(error)

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        self._loop = self._started.result()

    def submit(self, request: Request | None) -> None:
        """None stops the server."""
        with suppress(RuntimeError):  # It has stopped already.
            self._loop.call_soon_threadsafe(self._requests.put_nowait, request)

    def close(self, *, wait_for_lock: bool) -> None:
        self._wait_for_lock = wait_for_lock  # The thread reads it only after the None.
        self.submit(None)
        self._thread.join()

    async def _serve(
        self, store: Store, referee: Referee, listener: socket.socket, earlier_game: int | None
    ) -> None:
        # aiohttp is slow to load, and only a host needs it.
        from tilenook.web.open_games import OpenGames
        from tilenook.web.server import serving
        from tilenook.web.site import Site

        games = OpenGames(store, only=[earlier_game] if earlier_game else [])
        # The site comes first, or the earlier game's port would seem to be another program's.
        site = Site(games, listener, referee.hosting.url, has_owner=False)
        game_id, saved, seat = games.add_referee(referee), referee.saved, referee.host_seat or 0
        if earlier_game and (earlier := games.referee(earlier_game)):
            earlier.note_rematch(saved.game_id)
        async with serving(site, listener, quiet=True) as pages:

            def tell(snapshot: Snapshot) -> None:
                hosting, notice = referee.hosting, store.take_notice()
                seats = frozenset(s for s in hosting.codes if pages.is_in_browser(game_id, s))
                self._tell_host(
                    HostStatus(snapshot, saved.game_id, saved.trouble, hosting, notice, seats)
                )

            referee.arrive(seat, "", tell)
            self._started.set_result(asyncio.get_running_loop())
            while (request := await self._requests.get()) is not None:
                if refusal := referee.handle(seat, request):
                    self._tell_host(refusal)
        referee.depart(tell)
        referee.catch_up(wait_for_lock=self._wait_for_lock)
