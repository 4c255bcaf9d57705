"""What a socket is sent when its screen changes. Each is made only if there is news."""

from typing import Any

from msgspec.structs import asdict

from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.net.protocol import Snapshot, Update, snapshot_of
from tilenook.screens.bar import bar_of
from tilenook.screens.base import Screen
from tilenook.screens.play import PlayScreen
from tilenook.server.boards import BoardEncoder
from tilenook.session.local import LocalSession


class BrowserFeed:
    def __init__(self, boards: BoardEncoder) -> None:
        self._boards, self._sent, self._place = boards, dict[str, Any](), object()

    def news(self, screen: Screen[Any]) -> Update | None:
        state = screen.state()
        added = {"board": self._boards.encode(screen, state.board), "bar": bar_of(screen.visitor)}
        fields = asdict(state) | added
        changes = {k: v for k, v in fields.items() if k not in self._sent or v != self._sent[k]}
        place, messages = (screen.stamp, screen.address, screen.resume), screen.take_messages()
        if not (changes or messages or place != self._place):
            return None
        self._sent, self._place = fields, place
        return Update(
            type(screen).__name__.removesuffix("Screen").lower(), *place, changes, messages
        )


class TerminalFeed:
    _sent: Snapshot | None = None

    def news(self, screen: Screen[Any]) -> Snapshot | None:
        session = screen.session if isinstance(screen, PlayScreen) else None
        if not (
            isinstance(screen, PlayScreen)
            and isinstance(session, LocalSession)
            and session.referee.hosting
        ):
            raise IllegalMove(_("There is no such page."))
        screen.follow_session()
        before = self._sent
        self._sent = snapshot_of(session, screen.stamp, for_host=screen.visitor.is_trusted)
        screen.take_messages()  # The terminal words its own.
        return self._sent if self._sent != before else None
