"""Learn: the list of lessons, and one lesson on its board."""

from collections.abc import Iterable

from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, declared, key
from tilenook.drawing.theme import Style
from tilenook.screens.base import Message
from tilenook.screens.learn import LearnScreen, LearnState
from tilenook.screens.lesson import LessonScreen, LessonState
from tilenook.tui.list_view import LIST_KEYS, ListView
from tilenook.tui.page import HelpTopic, PaintedArea, describe_progress, paint_progress
from tilenook.tui.screen_page import ScreenPage

_WIDTH, _ROWS_UNDER_A_MESSAGE = 76, 2
_GUIDE = N_(
    "Read what is asked under the board, and make a move as you would in a game. You have two "
    "tries. After the lesson come new positions, which get harder as you solve them."
)


class LearnMenu(ScreenPage[LearnState]):
    BINDINGS = [*LIST_KEYS, key("enter,space", "begin", N_("begin")), BACK, HELP]

    def __init__(self, controller: LearnScreen) -> None:
        super().__init__(controller)
        self._rows, lessons = ListView(self.services.send_key), self.state.lessons
        self._rows.resize(len(lessons))
        self._rows.index = next((at for at, each in enumerate(lessons) if each.is_suggested), 0)

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def caption(self) -> Message:
        return Message(self.state.lessons[self._rows.index].about, "muted")

    def action_choose(self, step: int) -> None:
        self._rows.move(step)

    def action_begin(self) -> None:
        self.services.go(self.state.lessons[self._rows.index].address)

    def _paint(self, canvas: Canvas) -> None:
        left = (canvas.width - _WIDTH) // 2
        top = canvas.paragraph(left + 1, 1, self.state.about, Style(canvas.theme.text), _WIDTH) + 1
        area = Region(left, top, _WIDTH, canvas.height - top - _ROWS_UNDER_A_MESSAGE)
        cells = [(each.game, each.title, each.status) for each in self.state.lessons]
        self._rows.paint(canvas, area, cells.__getitem__, one_click=True)


class LessonPage(ScreenPage[LessonState]):
    BINDINGS = [
        key("enter,space", "NextPosition", N_("next"), N_("Once a position is answered, go on")),
        key("tab", "AskHint", N_("hint"), N_("Hint: the idea, the place, then the move")),
        key("tab", "next_lesson", N_("next lesson")),
        key("ctrl+r", "RestartLesson", help=N_("Take the lesson again")),
        BACK,
        HELP,
    ]

    def __init__(self, controller: LessonScreen) -> None:
        super().__init__(controller)
        self._sheet, self._idle_caption = PaintedArea(self._paint_sheet), ""

    def body(self) -> Iterable[Widget]:
        yield self._sheet

    def show(self, state: LessonState) -> None:
        super().show(state)
        self._sheet.display = not state.board
        self._idle_caption = self.board.caption() if self.board else ""

    def subheading(self) -> str:
        return "  ·  ".join(filter(None, (self.state.topic, self.state.count)))

    def caption(self) -> Message:
        """What is asked gives way to what the board says of a move as it is entered."""
        if self.board and self.state.working:
            return Message(describe_progress(self.state.working), "muted")
        typed = self.board.caption() if self.board and self.board.active else self._idle_caption
        return self.state.comment if typed == self._idle_caption else Message(typed)

    def help_topic(self) -> HelpTopic:
        own = declared(type(self.board)) if self.board else []
        return HelpTopic(_("Help with a lesson"), _(_GUIDE), self.own_keys() + own)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_lesson":
            return bool(self.state.next_lesson and not self.state.working)
        return super().check_action(action, parameters)

    def action_next_lesson(self) -> None:
        assert self.state.next_lesson
        self.services.go(self.state.next_lesson.address, instead=True)

    def _paint_sheet(self, canvas: Canvas) -> None:
        if self.state.working:
            paint_progress(canvas, self.state.topic, self.state.working)
