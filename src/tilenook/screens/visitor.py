"""Who is at a screen, and what all of a program's screens share."""

import asyncio
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tilenook import catalog
from tilenook.core.engine import Progress
from tilenook.core.errors import IllegalMove, TilenookError, UnreadableMove, without_tip
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.session.engine_client import EngineClient
from tilenook.session.open_games import OpenGames
from tilenook.store import Store
from tilenook.store.preferences import SETTINGS

if TYPE_CHECKING:
    from tilenook.coach.review import Review
    from tilenook.screens.uploads import Uploads


class InvitationText(Protocol):
    @property
    def link(self) -> str: ...

    @property
    def command(self) -> str: ...

    @property
    def qr(self) -> str: ...


class Server(Protocol):
    """What screens need of the server that carries them."""

    uploads: "Uploads"
    is_temporary: bool
    """Whether it is a terminal's, and ends with its one game."""

    @property
    def network_choice(self) -> bool | None:
        """Whether the local network is let in, or None if the command's flags have settled that."""

    def use_network(self, wanted: bool) -> None: ...

    def invitation(self, code: str) -> InvitationText: ...


class Guest(NamedTuple):
    """Someone with one seat at one game."""

    game_id: int
    seat: int
    root: str
    """The address of that game, as they know it."""


@dataclass(frozen=True)
class Visitor:
    store: Store
    games: OpenGames
    engine: EngineClient
    reviewer: EngineClient
    """A server's is a second process, so that no bot waits for a review."""
    server: Server | None = None
    guest: Guest | None = None
    """None for the store's owner."""
    given_names: tuple[str, ...] = ()
    """From the command line."""
    reviews: dict[object, tuple["asyncio.Task[Review]", list[Progress]]] = field(
        default_factory=dict
    )
    """Those being made, each with the screens that wait for it."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.given_names or (self.store.preferences.get(SETTINGS).get("name", ""),)

    def has_board(self, game: str) -> bool:
        """Whether this front end can draw the game. One that none can is played in line mode."""
        spec = catalog.spec(game)
        return bool(spec.browser if self.server else spec.terminal)

    def game_address(self, game_id: int) -> str:
        return self.guest.root if self.guest else f"/game/{game_id}"

    def explain(self, error: TilenookError) -> str:
        """What the rules say is for anyone. Other failures may name the host's files."""
        if self.guest and not isinstance(error, IllegalMove | UnreadableMove):
            return _("The host could not do that. Its word list or its saves may have changed.")
        return printable(without_tip(error) if self.server else str(error))
