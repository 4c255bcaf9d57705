"""The app as one page sees it. The server runs this, and talks to it through its pipes."""

import os

from textual.drivers.web_driver import WebDriver

from tilenook.session.base import Session
from tilenook.store import Store
from tilenook.tui.app import TilenookApp
from tilenook.tui.friends import JoinForm

_BOOKMARK = "web"
_AT_A_FRIENDS = "joined"


class _Driver(WebDriver):
    def run_input_thread(self) -> None:
        """Input ends when the page closes or the server dies. Every move is saved already."""
        super().run_input_thread()
        if not self.exit_event.is_set():
            os._exit(0)


class WebApp(TilenookApp):
    """This app remembers the game that is open, so that a reload finds it."""

    CSS_PATH = "../tui/app.tcss"

    def on_mount(self) -> None:
        # Textual runs the handler that this overrides afterwards, and that opens the home menu.
        self.call_later(self.attempt, self._reopen)

    def play(self, session: Session, *, instead: bool = False) -> None:
        self.store.preferences.set(_BOOKMARK, {"game": str(session.game_id or _AT_A_FRIENDS)})
        super().play(session, instead=instead)

    def leave(self, session: Session) -> None:
        self.store.preferences.set(_BOOKMARK, {})
        super().leave(session)

    def _reopen(self) -> None:
        game = self.store.preferences.get(_BOOKMARK).get("game", "")
        self.store.preferences.set(_BOOKMARK, {})
        if game == _AT_A_FRIENDS:
            self.open(JoinForm(at_once=True))
        elif game:
            self.resume(int(game))


if __name__ == "__main__":
    app = WebApp(Store())
    app.driver_class = _Driver
    app.run()
    if app.last_session:
        app.last_session.close(wait_for_lock=True)
