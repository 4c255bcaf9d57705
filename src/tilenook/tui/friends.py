"""The forms for hosting a game and for joining one."""

import asyncio
from collections.abc import Sequence
from functools import partial

from tilenook import catalog
from tilenook.core.language import N_, _
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import whole_number
from tilenook.drawing.keys import key
from tilenook.net.client import Client, Incoming
from tilenook.net.guest import LAST_JOINED, join_game
from tilenook.net.invitation import LOOPBACK, read_invitation
from tilenook.screens.forms import NAME, Field, SetValue, field_of, fields_of
from tilenook.screens.parts import Message
from tilenook.screens.setup import SetupScreen
from tilenook.server.host import Listening, host_new
from tilenook.tui.form import Form
from tilenook.tui.page import Page

_NETWORKED = tuple(sorted(name for name, spec in catalog.GAMES.items() if spec.network))
_GAME = Setting(
    N_("Game"),
    N_("The host takes the first seat."),
    "game",
    _NETWORKED[0],
    meanings=tuple(Meaning(name, catalog.spec(name).title) for name in _NETWORKED),
)
_PLACES = {"this machine": LOOPBACK, "this network": "0.0.0.0"}
_BIND = Setting(
    N_("Open to"),
    N_("An address of this machine to listen on."),
    "bind",
    "this machine",
    metavar="ADDRESS",
    meanings=(
        Meaning(
            "this machine",
            N_("This machine"),
            N_("Friends join from this machine, or through an SSH tunnel."),
        ),
        Meaning(
            "this network",
            N_("This network"),
            N_("Phones on this network can join. Nothing is encrypted."),
        ),
    ),
)
_PORT = Setting(
    N_("Port"),
    N_("Any that is free, or a number."),
    "port",
    "any",
    metavar="N",
    meanings=(Meaning("any", N_("Any free port")),),
)
_INVITATION = Setting(
    N_("Invitation"),
    N_(
        "Type or paste what the host gave you. The same one takes you back to a game that you left."
    ),
    "invitation",
    metavar="INVITE",
)


class HostForm(Form):
    """The form for a new game, between the choice of game and the place to listen."""

    BINDINGS = [key("enter", "accept", N_("invite"))]
    heading = N_("Host a game")

    def __init__(self) -> None:
        super().__init__()
        last = self.services.visitor.store.preferences.get("host")
        self.values = {"port": last.get("port", _PORT.default), "bind": _BIND.default}
        self.set_value("game", last["game"] if last.get("game") in _NETWORKED else _GAME.default)

    def fields(self) -> Sequence[Field]:
        own = fields_of((_BIND, _PORT), self.values)
        return [field_of(_GAME, self.values), *self._setup.state().fields, *own]

    def set_value(self, name: str, value: str) -> None:
        if name in (_GAME.name, _BIND.name, _PORT.name, NAME.name):
            self.values[name] = value
        if name == _GAME.name:
            named = {key: text for key, text in self.values.items() if key == NAME.name}
            query = {"game": value, **named}
            self._setup = SetupScreen(self.services.visitor, query, is_hosting=True)
        elif name not in (_BIND.name, _PORT.name):
            self._setup.carry_out(SetValue(name, value))

    def action_accept(self) -> None:
        store = self.services.visitor.store
        port, place = (self.values[n].strip() for n in ("port", "bind"))
        number = 0 if port in ("", "any") else whole_number(port, N_("The port"), 0, 2**16 - 1)
        session = host_new(store, self._setup.plan(), Listening(_PLACES.get(place, place), number))
        self._setup.remember()
        # Listening on the network is a choice to make each time.
        store.preferences.remember("host", {"game": self.values["game"], "port": port})
        self.services.play(session, instead=True)
        if isinstance(page := self.app.screen, Page):
            told = _("Give your friend the command at the top. Ctrl-O shows a link and a QR code.")
            page.say(told)


class JoinForm(Form):
    BINDINGS = [key("enter", "accept", N_("join"))]
    heading, settings = N_("Join a game"), (_INVITATION, NAME)

    def __init__(self) -> None:
        super().__init__()
        visitor = self.services.visitor
        self.values = {NAME.name: visitor.names[0]} | visitor.store.preferences.get(LAST_JOINED)
        self._client: Client | None = None

    def caption(self) -> Message:
        return Message(_("Calling the host...") if self._client else "", "muted")

    def action_accept(self) -> None:
        if self._client is None:
            invitation = read_invitation(self.values.get(_INVITATION.name, ""))
            self._client = Client(invitation, self.values[NAME.name])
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
        self.services.play(join_game(self.services.visitor.store, client, first), instead=True)
