"""Learn: the list of lessons, and one lesson on its board."""

from textual.geometry import Region

from tilenook.core.language import N_
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.screens.learn import LearnScreen, LearnState
from tilenook.screens.lesson import LessonState
from tilenook.screens.parts import Message
from tilenook.tui.drill_page import DrillPage
from tilenook.tui.list_pages import ListPage
from tilenook.tui.list_view import LIST_KEYS
from tilenook.tui.page import paint_progress

_WIDTH, _ROWS_UNDER_A_MESSAGE = 76, 2


class LearnMenu(ListPage[LearnState]):
    BINDINGS = [*LIST_KEYS, key("enter,space", "begin", N_("begin")), BACK, HELP]

    def __init__(self, controller: LearnScreen) -> None:
        super().__init__(controller)
        suggested = (at for at, each in enumerate(self.state.lessons) if each.is_suggested)
        self.list.index = next(suggested, 0)

    def count_rows(self, state: LearnState) -> int:
        return len(state.lessons)

    def caption(self) -> Message:
        return Message(self.state.lessons[self.list.index].about, "muted")

    def action_begin(self) -> None:
        self.services.go(self.state.lessons[self.list.index].address)

    def paint_body(self, canvas: Canvas) -> None:
        left = (canvas.width - _WIDTH) // 2
        top = canvas.paragraph(left + 1, 1, self.state.about, Style(canvas.theme.text), _WIDTH) + 1
        area = Region(left, top, _WIDTH, canvas.height - top - _ROWS_UNDER_A_MESSAGE)
        cells = [(each.game, each.title, each.status) for each in self.state.lessons]
        self.list.paint(canvas, area, cells.__getitem__, one_click=True)


class LessonPage(DrillPage[LessonState]):
    help_title = N_("Help with a lesson")
    guide = N_(
        "Read what is asked under the board, and make a move as you would in a game. You have two "
        "tries. After the lesson come new positions, which get harder as you solve them."
    )
    BINDINGS = [
        key("enter,space", "NextPosition", N_("next"), N_("Once a position is answered, go on")),
        key("tab", "AskHint", N_("hint"), N_("Hint: the idea, the place, then the move")),
        key("tab", "next_lesson", N_("next lesson")),
        key("ctrl+r", "RestartLesson", help=N_("Take the lesson again")),
        BACK,
        HELP,
    ]

    def subheading(self) -> str:
        return "  ·  ".join(filter(None, (self.state.topic, self.state.count)))

    def conditions(self) -> dict[str, object]:
        return {"next_lesson": self.state.next_lesson and not self.state.working}

    def action_next_lesson(self) -> None:
        assert self.state.next_lesson
        self.services.go(self.state.next_lesson.address, instead=True)

    def paint_body(self, canvas: Canvas) -> None:
        if self.state.working:
            paint_progress(canvas, self.state.topic, self.state.working)
