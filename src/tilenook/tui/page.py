"""What every screen has: a title, a body, a message and a bar of keys.

The app hands each key straight to the page on top, in order, and a page keeps its state in plain
attributes. So keys that are typed ahead are never lost while a page is still being mounted.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widget import Widget

from tilenook.drawing.board import Key
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.look import Ink
from tilenook.drawing.painted import Painted

if TYPE_CHECKING:
    from tilenook.tui.app import TilenookApp

SMALLEST = Size(80, 24)
BACK = Key("Esc", "back", "escape")
HELP = Key("?", "help", "?")
_MOST_MESSAGE_ROWS = 4


class Message(NamedTuple):
    text: str = ""
    tone: Literal["text", "muted", "accent", "good", "warning", "bad"] = "text"


class Page(Screen[None]):
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self._said: Message | None = None
        self._question: tuple[Message, Callable[[], object]] | None = None

    @property
    def shell(self) -> "TilenookApp":
        return cast("TilenookApp", self.app)

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def subheading(self) -> str:
        return ""

    def caption(self) -> Message:
        """What the message line shows when nothing has been said."""
        return Message()

    def keys(self) -> Sequence[Key]:
        return BACK, HELP

    def handle(self, key: str) -> None:
        """Act on a key. A page that has no use for one passes it on to here."""
        if key in ("escape", "q"):
            self.shell.go_back()
        elif key in ("?", "f1"):
            self.shell.show_help()

    def paste(self, text: str) -> None:
        """Take a little pasted text."""

    def reveal(self) -> None:
        """The page above this one has gone, so what this one shows may be out of date."""

    def press(self, key: str) -> None:
        question, self._question, self._said = self._question, None, None
        if question is None:
            self.handle(key)
        elif key.lower() == "y":
            question[1]()
        self.update()

    def say(self, message: str | Message) -> None:
        """Show a message until the next key."""
        self._said = Message(message) if isinstance(message, str) else message
        self.update()

    def hush(self) -> None:
        """Drop a passing remark, which is out of date. Warnings stay until a key."""
        if self._said and self._said.tone == "text":
            self._said = None

    def complain(self, error: Exception) -> None:
        self.say(Message(str(error), "bad"))

    def confirm(self, question: str, action: Callable[[], object]) -> None:
        self._question = Message(question, "warning"), action

    def update(self) -> None:
        for child in self.children:
            if isinstance(child, Painted) and child.display:
                child.redraw()

    def message(self) -> Message:
        return self._question[0] if self._question else self._said or self.caption()

    def offered_keys(self) -> Sequence[Key]:
        return (Key("y", "yes", "y"), Key("n", "no", "n")) if self._question else self.keys()

    def compose(self) -> ComposeResult:
        yield TitleBar(self)
        yield from self.body()
        yield KeyBar(self)
        yield MessageLine(self)
        yield SizeNotice()

    def on_resize(self, event: events.Resize) -> None:
        self.query_one(SizeNotice).display = not fits(event.size)
        self.update()


def fits(size: Size) -> bool:
    return size.width >= SMALLEST.width and size.height >= SMALLEST.height


class Sheet(Painted):
    """A page's body, painted by a function."""

    def __init__(self, painter: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._painter = painter

    def paint(self, canvas: Canvas) -> None:
        self._painter(canvas)


class _Part(Painted):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page


class TitleBar(_Part):
    def paint(self, canvas: Canvas) -> None:
        look = self.look
        x = canvas.write(1, 0, "tilenook", Ink(look.accent, bold=True))
        x = canvas.write(x + 2, 0, self.page.heading, Ink(look.text, bold=True)) + 2
        canvas.write(x, 0, self.page.subheading(), Ink(look.muted), canvas.width - x - 1, "right")


class MessageLine(_Part):
    def paint(self, canvas: Canvas) -> None:
        text, tone = self.page.message()
        lines = wrapped(text, canvas.width - 2)[:_MOST_MESSAGE_ROWS]
        self.styles.height = max(len(lines), 1)
        ink = Ink(getattr(self.look, tone), bold=tone not in ("text", "muted"))
        for y, line in enumerate(lines):
            canvas.write(1, y, line, ink)


class KeyBar(_Part):
    def paint(self, canvas: Canvas) -> None:
        look, keys = self.look, list(self.page.offered_keys())
        canvas.fill(Region(0, 0, canvas.width, 1), look.surface)
        # The last two, to leave and for help, always stay.
        while sum(len(k.label + k.meaning) + 3 for k in keys) > canvas.width and len(keys) > 2:
            del keys[-3]
        x = 1
        for key in keys:
            end = canvas.write(x, 0, key.label, Ink(look.accent, bold=True))
            end = canvas.write(end + 1, 0, key.meaning, Ink(look.text))
            if key.key:
                canvas.button(Region(x, 0, end - x, 1), partial(self.page.shell.send_key, key.key))
            x = end + 2


class SizeNotice(Painted):
    def paint(self, canvas: Canvas) -> None:
        text = (
            f"The terminal is too small. It needs {SMALLEST.width}x{SMALLEST.height}, and is "
            f"{canvas.width}x{canvas.height}. Enlarge it, or use --plain. Ctrl-C quits."
        )
        width = min(canvas.width - 2, 44)
        top = max((canvas.height - len(wrapped(text, width))) // 2, 0)
        canvas.paragraph((canvas.width - width) // 2, top, text, Ink(self.look.warning), width)
