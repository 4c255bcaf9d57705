"""The last reply to each page, so that a command that comes again is not carried out again."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.net import protocol
from tilenook.net.protocol import Reply
from tilenook.screens.base import Go
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.preferences import REPLIES

_KEPT_IN_MEMORY = 2000
_TURNS = WeakValueDictionary[object, asyncio.Lock]()


class _Beginning(Struct, frozen=True, tag=True):
    """It stands in for a reply while a game is being added, as the server may die half-way."""

    id: int
    newest_game: int


class LastReply:
    """One page's. It outlives the socket, and the server too if it leads to another screen."""

    def __init__(self, store: Store, page: str, replies: dict[object, Reply]) -> None:
        """All pages share the `replies`."""
        self._store, self._page, self._replies = store, page, replies
        self._key = store.person, page
        self.turn = _TURNS.setdefault((id(replies), self._key), asyncio.Lock())
        """Held from `get` to `set`, since a page may come back while its command is under way."""

    def get(self) -> Reply:
        if self._key not in self._replies:
            self.set(self._stored(), must_last=False)
        return self._replies[self._key]

    def note_beginning(self, request_id: int) -> None:
        with suppress(StoreFailed):
            self._write(_Beginning(request_id, self._store.games.newest_id()))

    def set(self, reply: Reply, *, must_last: bool) -> None:
        self._replies.pop(self._key, None)
        self._replies[self._key] = reply
        if len(self._replies) > _KEPT_IN_MEMORY:
            del self._replies[next(iter(self._replies))]
        if must_last:
            self._write(reply)

    def _write(self, kept: Reply | _Beginning) -> None:
        self._store.preferences.set_draft(self._page, protocol.write(kept), REPLIES)

    def _stored(self) -> Reply:
        with suppress(BadInput, StoreFailed):
            text = self._store.preferences.draft(self._page, REPLIES)
            kept: Reply | _Beginning = protocol.read(text, Reply | _Beginning)
            if isinstance(kept, Reply):
                return kept
            if begun := self._store.games.where("id > ?", kept.newest_game):
                return Reply(kept.id, go=Go(f"/game/{begun[-1].id}"))
        return Reply(None)
