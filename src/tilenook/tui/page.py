"""What every page has: a title, a body, a message and a footer of keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, cast

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas, words_in, wrapped
from tilenook.drawing.keys import BACK, declared, key, legend, possible, translated
from tilenook.drawing.painted import Painted
from tilenook.drawing.theme import Style, Theme
from tilenook.screens import base
from tilenook.screens.parts import Activity, Message
from tilenook.screens.visitor import Visitor
from tilenook.session.base import Session
from tilenook.session.plan import Plan
from tilenook.tui.footer import Footer

MIN_SIZE = Size(80, 24)
_BAR_WIDTH = 50
_MAX_MESSAGE_ROWS = 4
"""More would cover a rack, so the rest of a message is shown on request."""
_READ_ON = key("ctrl+f", "read_on", N_("read on"))
_ANSWERS = key("y", "yes", N_("yes")), key("n", "no", N_("no"))


class HelpTopic(NamedTuple):
    heading: str
    guide: str
    keys: list[Binding]


_GUIDE = N_(
    "Choose a game and play. Every move is saved as you make it, so you can leave at any time. "
    "When a game ends, press r to have the coach go through it; the mistakes that it finds come "
    "back under Practice. In a game, ? gives that game's rules and keys."
)
_GENERAL_KEYS = [
    legend("↑ ↓ Enter", "", help=N_("Choose and open. The mouse works everywhere too")),
    BACK,
    legend("Ctrl-C", "", help=N_("Quit at once. Nothing is lost")),
]


class Services(Protocol):
    """What pages need of the app: what they share, and the ways that lead round in a circle."""

    visitor: Visitor
    active_theme: Theme
    plan: Plan
    """What the command line asked for."""
    last_session: Session | None

    def send_key(self, name: str) -> None: ...

    def attempt(self, action: Callable[[], object]) -> None: ...

    def apply_settings(self, settings: dict[str, str]) -> None: ...

    def is_first(self, page: "Page") -> bool: ...

    def open(self, page: "Page", *, instead: bool = False) -> None: ...

    def go_back(self, message: str = "") -> None: ...

    def switch_to(self, person: int) -> None: ...

    def show_help(self, topic: HelpTopic) -> None: ...

    def look_up(self, words: Sequence[str]) -> None: ...

    def open_screen(self, address: str) -> base.Screen[Any]: ...

    def go(self, address: str, *, instead: bool = False) -> None: ...

    def set_up(self, game: str, *, again: bool = False) -> None: ...

    def play(self, session: Session, *, instead: bool = False) -> None: ...


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BINDINGS = [key("=", "offer_words")]
    heading = ""
    help_title, guide = N_("Help"), _GUIDE

    def __init__(self) -> None:
        super().__init__()
        self.services = cast(Services, self.app)
        self._said: Message | None = None
        self._question: tuple[Message, dict[str, Callable[[], object]]] | None = None
        self._has_more = self._shows_all = False

    def body(self) -> Iterable[Widget]:
        return [PaintedArea(self.paint_body)]

    def paint_body(self, canvas: Canvas) -> None:
        """For a page whose body is one painted area."""

    def boards(self) -> Iterable[Widget]:
        return ()

    def subheading(self) -> str:
        return ""

    def caption(self) -> Message:
        """What the message line shows when nothing has been said."""
        return Message()

    def key_target(self) -> Widget | None:
        """The widget that is offered each key before the page is."""
        return self.focused

    def help_topic(self) -> HelpTopic:
        keys = [*(_GENERAL_KEYS if self.guide == _GUIDE else ()), *self.own_keys()]
        return HelpTopic(_(self.help_title), _(self.guide), list(dict.fromkeys(keys)))

    def conditions(self) -> Mapping[str, object]:
        """By action, whether its keys work now. Those that are left out always do."""
        return {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.conditions().get(action, True))

    def own_keys(self) -> list[Binding]:
        return declared(type(self))

    def paste(self, text: str) -> None:
        """Take a little pasted text."""

    def reload(self) -> None:
        """Read the store again, as the page above this one may have changed it."""

    def action_back(self) -> None:
        self.services.go_back()

    def look_up(self, words: Sequence[str]) -> None:
        self.services.look_up(words)

    def offer_words(self, text: str) -> None:
        """Look up the words of a text, then those of the message, and then the others in sight."""
        areas = sorted(self.query(Painted), key=lambda area: area.id != "message")
        words = [word for __, word in words_in(text)] + [w for a in areas for w in a.words()]
        self.look_up(list(dict.fromkeys(words)))

    def action_offer_words(self) -> None:
        self.offer_words("")

    def action_help(self) -> None:
        self.services.show_help(self.help_topic())

    async def press(self, name: str) -> None:
        """Act on a key, and return only when all that it does has been done."""
        self._shows_all = self._has_more and name == _READ_ON.key
        if self._shows_all:
            return
        question, self._question, self._said = self._question, None, None
        if question:
            if answer := question[1].get(name.lower()):
                answer()
            return
        for node in filter(None, (self.key_target(), self)):
            for binding in possible(node, name):
                await self.run_binding(binding, node)
                return
            character = " " if name == "space" else name
            take = getattr(node, "type_character", None)
            if len(character) == 1 and take and take(character):
                return

    async def run_binding(self, binding: Binding, node: DOMNode) -> None:
        await self.app.run_action(binding.action, node)

    def say(self, message: str | Message) -> None:
        """Show a message until the next key."""
        self._said = Message(message) if isinstance(message, str) else message
        self.update()

    def drop_remark(self) -> None:
        """What was said is out of date. Only a warning or an error stays until a key."""
        if self._said and self._said.tone not in ("warning", "bad"):
            self._said = None

    def show_error(self, error: Exception) -> None:
        self.say(Message(str(error), "bad"))

    def confirm(
        self, question: str, yes: Callable[[], object], no: Callable[[], object] = lambda: None
    ) -> None:
        """Any key but y and n leaves the question unanswered."""
        self._question = Message(question, "warning"), {"y": yes, "n": no}

    def update(self) -> None:
        """Draw what may have changed."""
        for child in self.children:
            if isinstance(child, Painted) and child.display:
                child.redraw()

    def footer_keys(self) -> list[Binding]:
        nodes = filter(None, (self.key_target(), self))
        found: dict[str, Binding] = {}
        for binding in _ANSWERS if self._question else (b for n in nodes for b in possible(n)):
            found.setdefault(binding.key, translated(binding))
        return list(found.values())

    def compose(self) -> ComposeResult:
        yield PaintedArea(self._paint_title, id="title")
        yield from self.body()
        yield from self.boards()
        yield Footer(self.footer_keys, self.services.send_key)
        yield PaintedArea(self._paint_message, id="message")
        yield PaintedArea(_paint_size_notice, id="size-notice")

    def on_resize(self, event: events.Resize) -> None:
        self.get_child_by_id("size-notice").display = not fits(event.size)
        self.update()

    def _paint_title(self, canvas: Canvas) -> None:
        """The program's name and then the heading give way to a long subheading."""
        theme, x, about = canvas.theme, 1, self.subheading()
        parts = [("tilenook", theme.accent), (_(self.heading), theme.text)]
        room = canvas.width - cell_len(about) - 2
        while parts and sum(cell_len(text) + 2 for text, __ in parts) > room:
            parts.pop(0)
        for text, colour in parts:
            x = canvas.write(x, 0, text, Style(colour, bold=True)) + 2
        canvas.write(x, 0, about, Style(theme.muted), canvas.width - x - 1, "right")

    def _paint_message(self, canvas: Canvas) -> None:
        message = self._question[0] if self._question else self._said or self.caption()
        text, tone, width = message.text, message.tone, canvas.width - 2
        lines = wrapped(text, width)
        self._has_more = len(lines) > _MAX_MESSAGE_ROWS and not self._shows_all
        if self._has_more:
            offer, y = f"  {_READ_ON.key_display} {_(_READ_ON.description)}", _MAX_MESSAGE_ROWS - 1
            lines[y:] = [wrapped(lines[y], width - len(offer) - 1)[0] + "…"]
            x, read_on = canvas.width - 1 - len(offer), partial(self.services.send_key, "ctrl+f")
            canvas.write_button(x, y, offer, Style(canvas.theme.muted, bold=True), read_on)
        self._make_room(max(len(lines), 1))
        style = Style(getattr(canvas.theme, tone), bold=tone not in ("text", "muted"))
        canvas.lines(1, 0, lines, style)

    def _make_room(self, rows: int) -> None:
        self.get_child_by_id("message").styles.height = rows
        for child in self.children:
            if isinstance(child, Painted) and not child.id and child.covered != rows - 1:
                child.covered = rows - 1
                child.redraw()


class PaintedArea(Painted):
    """A part of a page that a function paints."""

    def __init__(self, painter: Callable[[Canvas], None], id: str | None = None) -> None:
        super().__init__(id=id)
        self._painter = painter

    def paint(self, canvas: Canvas) -> None:
        self._painter(canvas)


def fits(size: Size) -> bool:
    return size.width >= MIN_SIZE.width and size.height >= MIN_SIZE.height


def describe_progress(activity: Activity) -> str:
    filled = round(10 * activity.share)
    return f"{activity.text}  {'█' * filled}{'░' * (10 - filled)} {activity.share:.0%}"


def paint_progress(canvas: Canvas, title: str, activity: Activity) -> None:
    theme, y, filled = canvas.theme, canvas.height // 2, round(_BAR_WIDTH * activity.share)
    canvas.centred(y - 2, title, Style(theme.text, bold=True))
    x = canvas.write((canvas.width - _BAR_WIDTH) // 2, y, "█" * filled, Style(theme.accent))
    canvas.write(x, y, "░" * (_BAR_WIDTH - filled), Style(theme.muted))
    told = f"{activity.text}: {activity.share:.0%}"
    canvas.centred(y + 2, told, Style(theme.muted))


def _paint_size_notice(canvas: Canvas) -> None:
    text = _(
        "The terminal is too small. It needs {least}, and is "
        "{now}. Enlarge it, or use --plain. Ctrl-C quits."
    ).format(least=f"{MIN_SIZE.width}x{MIN_SIZE.height}", now=f"{canvas.width}x{canvas.height}")
    width = min(canvas.width - 2, 44)
    top = max((canvas.height - len(wrapped(text, width))) // 2, 0)
    canvas.paragraph((canvas.width - width) // 2, top, text, Style(canvas.theme.warning), width)
