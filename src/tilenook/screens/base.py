"""What every screen has. A controller decides, and a front end draws its State."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, get_args
from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.errors import IllegalMove, TilenookError
from tilenook.core.language import _
from tilenook.core.rules import AnyRules
from tilenook.core.text import is_number
from tilenook.screens.parts import Activity, BoardState, Message, Tone
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_jobs import Job, Result

Query: TypeAlias = Mapping[str, str]
"""The named parts of an address's path, and its query."""


class Command(Struct, frozen=True, tag=True, tag_field="do"):
    """What a player asks of a screen."""

    needs_stamp: ClassVar[bool] = True
    """Whether it means something only in the position that the player saw."""
    begins_game: ClassVar[bool] = False
    """Whether it adds a game each time, which no stamp would show."""
    is_repeatable: ClassVar[bool] = False
    """Whether doing it twice is harmless, so that a page's new screen may do it again."""
    is_slow: ClassVar[bool] = False
    """Whether it may replay a game or read a file, so that a server does it in a thread."""


Actions: TypeAlias = tuple[type[Command], ...]


class MakeMove(Command, frozen=True):
    text: str


class Go(Struct, frozen=True):
    """A command's answer, where it leads to another screen."""

    address: str
    replace: bool = False
    """Whether going back from there skips this screen."""


class State(Struct, frozen=True, kw_only=True):
    title: str
    actions: Actions = ()
    """The commands that are possible now."""
    board: BoardState | None = None


Shown = TypeVar("Shown", bound=State)
Sums = TypeVar("Sums")


class Screen(ABC, Generic[Shown]):
    """A controller. It keeps nothing but what its address, its `resume` and the store can give
    back, so a page that reconnects gets a new one and carries on."""

    commands: ClassVar[Any] = None
    """The union of its Commands."""
    is_at_referee: ClassVar[bool] = False
    """Only the event loop may touch a referee. A server opens any other screen in a thread."""

    def __init__(self, visitor: Visitor, query: Query) -> None:
        self.visitor, self.store, self.query = visitor, visitor.store, query
        self.wake: Callable[[], None] = lambda: None
        """It calls this, from any thread, when its state has changed without a command."""
        self._working: Activity | None = None
        """What the player is waiting for."""
        self._messages: list[Message] = []
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._put_off: dict[str, Callable[[], Coroutine[Any, Any, None]]] = {}

    @classmethod
    def open(cls, visitor: Visitor, query: Query) -> "Screen[Any]":
        return cls(visitor, query)

    def state(self) -> Shown:
        return replace(self._state(), actions=self.actions())

    def actions(self) -> Actions:
        """The commands that are possible now. Unless a screen says otherwise, all of them are."""
        return get_args(self.commands) or ((self.commands,) if self.commands else ())

    @property
    def stamp(self) -> str:
        """What a command acts on. One that answers another stamp is not carried out."""
        return ""

    @property
    def resume(self) -> dict[str, object]:
        """What a page adds to its address when it reconnects."""
        return {}

    @property
    def address(self) -> str:
        """What the address has become, where a reload should come back to the same place."""
        return ""

    @property
    def word_list(self) -> Query:
        """The settings, if any, of the list in which a word that is tapped here is looked up."""
        return {}

    def carry_out(self, command: Command) -> Go | None:
        """Raises a TilenookError, and changes nothing, if the command is refused."""
        if type(command) not in self.actions():
            raise IllegalMove(self._refusal(command))
        return self._handle(command)

    async def prepare(self) -> None:
        """Do in a thread what would hold up the next `state`, so that a server never waits."""

    def start_work(self) -> None:
        """Start what it could not while it was being opened in a thread."""
        while self._put_off:
            self._start(*self._put_off.popitem())

    def refresh(self) -> None:
        """The store has changed. Raises a TilenookError if there is nothing left to show."""

    def dice(self) -> Dice:
        """For a choice that the board leaves to chance."""
        return Dice(0)

    def draft(self, board_key: str) -> str:
        """What was half made on a board. Each front end writes it in its own way."""
        return self.store.preferences.draft(self._draft_name(board_key))

    def keep_draft(self, board_key: str, text: str) -> None:
        self.store.preferences.set_draft(self._draft_name(board_key), text)

    def say(self, text: str, tone: Tone = "text") -> None:
        self._messages.append(Message(text, tone))

    def take_messages(self) -> list[Message]:
        taken, self._messages = self._messages, []
        if self.visitor.is_trusted and (notice := self.store.take_notice()):
            taken.append(Message(notice, "warning"))
        return taken

    def close(self) -> None:
        for name in list(self._tasks):
            self._cancel(name)

    @abstractmethod
    def _state(self) -> Shown:
        """All of it but its `actions`."""

    def _handle(self, command: Any) -> Go | None:
        raise NotImplementedError

    def _refusal(self, command: Command) -> str:
        return _("That cannot be done now.")

    def _draft_name(self, board_key: str) -> str:
        return f"{board_key}, in a browser" if self.visitor.server else board_key

    async def _ask_engine(self, rules: AnyRules, job: Job[Result]) -> Result:
        """While the screen is `_working`, that tells how far the job has come."""

        def show(activity: str, share: float) -> None:
            if self._working:
                self._show_work(Activity(_(activity) or _("Thinking"), share))

        return await self.visitor.engine.ask(rules, job, show)

    def _show_work(self, activity: Activity) -> None:
        self._working = activity
        self.wake()

    def _number(self, name: str) -> int:
        text = self.query.get(name, "")
        return min(max(int(text), 0), 2**31) if is_number(text) else 0

    def _start(self, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Do something slow, in place of the last thing of this name, and then draw again."""

        async def run() -> None:
            try:
                await work()
            except TilenookError as error:
                self.say(self.visitor.explain(error), "bad")
            if self._tasks.get(name) is asyncio.current_task():
                del self._tasks[name]
            self.wake()

        self._cancel(name)
        try:
            self._tasks[name] = asyncio.get_running_loop().create_task(run())
        except RuntimeError:
            self._put_off[name] = work

    def _cancel(self, name: str) -> None:
        self._put_off.pop(name, None)
        if (task := self._tasks.pop(name, None)) and task is not asyncio.current_task(
            task.get_loop()
        ):
            task.cancel()


class SummingScreen(Screen[Shown], Generic[Shown, Sums]):
    """One that adds up a whole history, which it does again only when the store has changed."""

    _kept: tuple[object, Sums] | None = None
    """With the version of the store."""
    _is_redrawn = False
    """Anyone's move changes the store, so only the first sums are the visitor's doing."""

    @abstractmethod
    def _add_up(self) -> Sums: ...

    async def prepare(self) -> None:
        if self._kept is None:
            version = self.store.database.version()
            sums = await self.visitor.in_thread(self._add_up, is_free=self._is_redrawn)
            self._kept, self._is_redrawn = (version, sums), True

    def refresh(self) -> None:
        if self._kept and self._kept[0] != self.store.database.version():
            self._kept = None

    @property
    def _sums(self) -> Sums:
        self._kept = self._kept or (self.store.database.version(), self._add_up())
        return self._kept[1]


def possible(commands: Mapping[type[Command], object]) -> Actions:
    """The commands whose conditions hold."""
    return tuple(command for command, holds in commands.items() if holds)


def address(path: str, **query: object) -> str:
    """An address, without the parts of the query that are empty."""
    return f"{path}?{urlencode({k: v for k, v in query.items() if v})}".removesuffix("?")
