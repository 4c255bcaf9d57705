"""The forms for hosting a game and for joining one."""

import asyncio
from collections.abc import Sequence
from functools import partial

from tilenook import catalog
from tilenook.core.settings import Meaning, Setting, form_defaults
from tilenook.core.text import whole_number
from tilenook.drawing.keys import key
from tilenook.net.client import Client, Incoming
from tilenook.net.guest import LAST_JOINED, join_game
from tilenook.net.invitation import LOOPBACK, read_invitation
from tilenook.session.new_game_form import opening_values
from tilenook.session.plan import Plan
from tilenook.tui.form import Form
from tilenook.tui.page import Message, Page
from tilenook.web.host import host_new

_NETWORKED = tuple(sorted(name for name, spec in catalog.GAMES.items() if spec.network))
_GAME = Setting("Game", "The host takes the first seat.", "game", _NETWORKED[0], _NETWORKED)
_PLACES = {"this machine": LOOPBACK, "this network": "0.0.0.0"}
_BIND = Setting(
    "Open to",
    "An address of this machine to listen on.",
    "bind",
    "this machine",
    tuple(_PLACES),
    "ADDRESS",
    meanings=(
        Meaning("this machine", "", "Friends join from this machine, or through an SSH tunnel."),
        Meaning("this network", "", "Phones on this network can join. Nothing is encrypted."),
    ),
)
_PORT = Setting("Port", "Any that is free, or a number.", "port", "any", ("any",), "N")
_INVITATION = Setting(
    "Invitation",
    "Type or paste what the host gave you. The same one takes you back to a game that you left.",
    "invitation",
    metavar="INVITE",
)


def _name_field(default: str) -> Setting:
    return Setting("Your name", "What your friend sees.", "name", default, metavar="NAME")


class HostForm(Form):
    BINDINGS = [key("enter", "accept", "invite")]
    heading = "Host a game"

    def __init__(self) -> None:
        super().__init__()
        last = self.services.store.preferences.get("host")
        last = last if last.get("game") in _NETWORKED else {}
        self._game = last.get("game", _GAME.default)
        self.values = opening_values(catalog.spec(self._game), last)
        self._own_name = _name_field(self.services.names[0])

    def fields(self) -> Sequence[Setting]:
        return [_GAME, self._own_name, *self.offered(self._settings()), _BIND, _PORT]

    def changed(self) -> None:
        """Two games may each have an option of one name."""
        if self.value(_GAME) != self._game:
            self._game, own = self.value(_GAME), {each.name for each in self._settings()}
            others = {name: text for name, text in self.values.items() if name not in own}
            self.values = others | form_defaults(self._settings())

    def action_accept(self) -> None:
        settings = self.chosen(self._settings())
        plan = Plan(self.value(_GAME), settings, names=(self.value(self._own_name),))
        port = self.value(_PORT).strip()
        number = 0 if port in ("", "any") else whole_number(port, "The port", 0, 2**16 - 1)
        place = self.value(_BIND).strip()
        session = host_new(plan, _PLACES.get(place, place), number)
        # Listening on the network is a choice to make each time.
        kept = {name: value for name, value in self.values.items() if name != _BIND.name}
        self.services.store.preferences.remember("host", kept)
        self.services.play(session, instead=True)
        if isinstance(page := self.app.screen, Page):
            page.say(
                Message(
                    "Give your friend the command at the top. Ctrl-O shows a link and a QR code."
                )
            )

    def _settings(self) -> Sequence[Setting]:
        return catalog.spec(self.value(_GAME)).settings


class JoinForm(Form):
    BINDINGS = [key("enter", "accept", "join")]
    heading = "Join a game"

    def __init__(self) -> None:
        super().__init__()
        self.values = self.services.store.preferences.get(LAST_JOINED)
        self._own_name = _name_field(self.services.names[0])
        self._client: Client | None = None

    def fields(self) -> Sequence[Setting]:
        return _INVITATION, self._own_name

    def caption(self) -> Message:
        return Message("Calling the host..." if self._client else "", "muted")

    def action_accept(self) -> None:
        if self._client is None:
            self._client = Client(
                read_invitation(self.value(_INVITATION)), self.value(self._own_name)
            )
            self.app.run_worker(self._await_answer(self._client))

    def on_unmount(self) -> None:
        if self._client:
            self._client.close()

    async def _await_answer(self, client: Client) -> None:
        first = await asyncio.to_thread(client.first_message)
        while self in self.app.screen_stack[:-1]:  # Help is open over the form.
            await asyncio.sleep(0.05)
        if self.app.screen is self:
            self._client = None
            self.services.attempt(partial(self._start_playing, client, first))

    def _start_playing(self, client: Client, first: Incoming) -> None:
        self.services.play(join_game(self.services.store, client, first), instead=True)
