"""The forms for hosting a game and for joining one."""

import asyncio
from collections.abc import Sequence
from functools import partial

from tilenook import catalog
from tilenook.core.settings import Setting
from tilenook.core.text import whole_number
from tilenook.net.call import Call
from tilenook.net.guest import LAST_JOINED, take_seat
from tilenook.net.host import host_new
from tilenook.net.inbox import News
from tilenook.net.invitation import read_invitation
from tilenook.net.listening import LOOPBACK
from tilenook.table.plan import Plan
from tilenook.tui.form import Form
from tilenook.tui.page import Message

_GAME = Setting(
    "game", "Game", "The host takes the first seat.", "battleship", ("battleship", "scrabble")
)
_BIND = Setting(
    "bind",
    "Listen on",
    f"{LOOPBACK}: this machine, or an SSH tunnel. 0.0.0.0: your network, with no encryption.",
    LOOPBACK,
    (LOOPBACK, "0.0.0.0"),
    "ADDRESS",
)
_PORT = Setting("port", "Port", "Any that is free, or a number.", "any", ("any",), "N")
_INVITATION = Setting(
    "invitation",
    "Invitation",
    "Type or paste what the host gave you. The same one takes you back to a game that you left.",
    metavar="INVITE",
)


def _name_field(default: str) -> Setting:
    return Setting("name", "Your name", "What your friend sees.", default, metavar="NAME")


class HostForm(Form):
    heading = "Host a game"
    verb = "Invite"

    def __init__(self) -> None:
        super().__init__({})
        self.values = self.shell.store.preferences.get("host")
        self._own_name = _name_field(self.shell.names[0])

    def fields(self) -> Sequence[Setting]:
        return [_GAME, self._own_name, *self._settings(), _BIND, _PORT]

    def accept(self) -> None:
        settings = {s.name: self.values[s.name] for s in self._settings() if s.name in self.values}
        plan = Plan(self.value(_GAME), settings, names=(self.value(self._own_name),))
        port = self.value(_PORT).strip()
        number = 0 if port in ("", "any") else whole_number(port, "The port", 0, 2**16 - 1)
        table = host_new(plan, self.value(_BIND).strip(), number)
        # Opening the door to the network is a choice to make each time.
        kept = {name: value for name, value in self.values.items() if name != _BIND.name}
        self.shell.store.preferences.set("host", kept)
        self.shell.sit(table, instead=True)
        if page := self.shell.page:
            page.say(Message(f"Give your friend the command at the top. {table.directions}"))

    def _settings(self) -> list[Setting]:
        return self.offered(catalog.entry(self.value(_GAME)).settings)


class JoinForm(Form):
    heading = "Join a game"
    verb = "Join"

    def __init__(self, *, at_once: bool = False) -> None:
        """`at_once` takes up the last invitation again."""
        super().__init__({})
        self.values = self.shell.store.preferences.get(LAST_JOINED)
        self._own_name = _name_field(self.shell.names[0])
        self._call: Call | None = None
        if at_once:
            self.shell.call_later(self.shell.attempt, self.accept)

    def fields(self) -> Sequence[Setting]:
        return _INVITATION, self._own_name

    def caption(self) -> Message:
        return Message("Calling the host..." if self._call else "", "muted")

    def accept(self) -> None:
        if self._call is None:
            self._call = Call(read_invitation(self.value(_INVITATION)), self.value(self._own_name))
            self.shell.run_worker(self._await_answer(self._call))

    def on_unmount(self) -> None:
        if self._call:
            self._call.close()

    async def _await_answer(self, call: Call) -> None:
        news = await asyncio.to_thread(call.first_news)
        if self.shell.page is self:
            self._call = None
            self.shell.attempt(partial(self._sit, call, news))

    def _sit(self, call: Call, news: News) -> None:
        self.shell.sit(take_seat(self.shell.store, call, news), instead=True)
