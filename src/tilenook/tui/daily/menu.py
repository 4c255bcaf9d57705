"""A day's puzzles, with the streak, the calendar and the text to share."""

from calendar import Calendar
from collections.abc import Iterable
from datetime import date, timedelta
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from tilenook.coach.daily import days
from tilenook.coach.daily.days import FIRST_DAY, GAMES, Day
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.theme import Style
from tilenook.store.dates import today
from tilenook.store.puzzles import Streaks, Work
from tilenook.tui.daily.page import PuzzlePage
from tilenook.tui.page import HelpTopic, Message, Page, PaintedArea

_WIDTH, _HEIGHT, _LIST_WIDTH, _DAY_WIDTH = 76, 19, 39, 5
_GUIDE = (
    f"Everyone gets the same puzzles each day, with {days.TRIES} tries at each. "
    f"{days.STREAK_RULE} You can play any past day too, outside the streak."
)


class DailyPuzzles(Page):
    BINDINGS = [
        legend("↑↓", "choose", "choose"),
        key("up,k", "choose(-1)"),
        key("down,j", "choose(1)"),
        key("enter,space", "begin", "open", "Play the puzzle, or see its answer again"),
        legend("←→", "turn", "day", "Go to another day. PgUp and PgDn go by months"),
        key("left,h", "turn(-1)"),
        key("right,l", "turn(1)"),
        key("pageup", "turn_month(-1)"),
        key("pagedown", "turn_month(1)"),
        key("c", "copy", "copy", "Copy the text to share, if your terminal allows it"),
        BACK,
        HELP,
    ]
    heading = "Daily puzzles"

    def __init__(self, day: date | None = None) -> None:
        super().__init__()
        self._day, self._index = Day(day or today(), {}), 0
        self._month: dict[date, dict[str, Work]] = {}
        self._streaks = Streaks(0, 0)

    def on_compose(self) -> None:
        self.services.attempt(self.reload)

    def reload(self) -> None:
        puzzles, day = self.services.store.puzzles, self._day.day
        self._month = puzzles.between(day.replace(day=1), day + timedelta(31))
        self._day, self._streaks = Day(day, self._month.get(day, {})), puzzles.streaks()
        self._index = list(GAMES).index(self._day.left[0]) if self._day.left else self._index

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def caption(self) -> Message:
        if self._day.day != today():
            return Message(
                "This day is past, so playing it now does not change your streak.", "muted"
            )
        if not self._day.left:
            return Message(
                "New puzzles come at midnight. Until then, ← goes to past days.", "muted"
            )
        return Message(
            "Solve any one of today's puzzles, and today counts for your streak.", "muted"
        )

    def help_topic(self) -> HelpTopic:
        return HelpTopic("Help with the daily puzzles", _GUIDE, self.own_keys())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "copy" or bool(self._share_text)

    def action_choose(self, step: int) -> None:
        self._index = (self._index + step) % len(GAMES)

    def action_begin(self) -> None:
        self.services.open(PuzzlePage(list(GAMES)[self._index], self._day.day))

    def action_turn(self, step: int) -> None:
        self._go_to(self._day.day + timedelta(step))

    def action_turn_month(self, step: int) -> None:
        middle = self._day.day.replace(day=15) + timedelta(30 * step)
        self._go_to(middle.replace(day=min(self._day.day.day, 28)))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._share_text)
        self.say("Copied, if your terminal allows it. If not, hold Shift and select the text.")

    @property
    def _share_text(self) -> str:
        return self._day.share_text(self._streaks, squares=self.services.active_theme.unicode)

    def _go_to(self, day: date) -> None:
        self._day = Day(min(max(day, FIRST_DAY), today()), {})
        self.reload()

    def _click_puzzle(self, index: int) -> None:
        self._index = index
        self.services.send_key("enter")

    def _paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        x, y = (canvas.width - _WIDTH) // 2, max((canvas.height - _HEIGHT) // 2, 0)
        canvas.write(x, y, self._day.title, Style(theme.text, bold=True))
        for index, (game, spec) in enumerate(GAMES.items()):
            is_solved = self._day.work.get(game, Work()).is_solved
            name, about = (
                Style(theme.text, bold=True),
                Style(theme.good if is_solved else theme.muted),
            )
            if is_chosen := index == self._index:
                name = Style(theme.accent, theme.background, bold=True, reverse=True)
                about = name._replace(bold=False)
            top = y + 2 + 3 * index
            canvas.write(
                x, top, f" {'▸' if is_chosen else ' '} {spec.title}", name, _LIST_WIDTH - 3
            )
            canvas.write(x, top + 1, f"   {self._day.standing(game)}", about, _LIST_WIDTH - 3)
            canvas.button(Region(x, top, _LIST_WIDTH - 3, 2), partial(self._click_puzzle, index))
        if text := self._share_text:
            canvas.write(x, y + 12, "To share, with nothing given away:", Style(theme.muted))
            for row, line in enumerate(text.split("\n"), y + 14):
                canvas.write(x, row, line, Style(theme.text))
        self._paint_calendar(canvas, x + _WIDTH - 7 * _DAY_WIDTH, y)

    def _paint_calendar(self, canvas: Canvas, x: int, y: int) -> None:
        theme, chosen, width = canvas.theme, self._day.day, 7 * _DAY_WIDTH
        muted = Style(theme.muted)
        canvas.write(x, y, f"{chosen:%B %Y}", Style(theme.text, bold=True), width, "centre")
        for left, arrow, name in (x, " ◂ ", "pageup"), (x + width - 3, " ▸ ", "pagedown"):
            canvas.write(left, y, arrow, muted)
            canvas.button(Region(left, y, 3, 1), partial(self.services.send_key, name))
        for at, day in enumerate(Calendar().itermonthdates(chosen.year, chosen.month)):
            left, top = x + at % 7 * _DAY_WIDTH, y + 3 + at // 7
            if at < 7:
                canvas.write(left + 1, y + 2, f"{day:%a}"[:2], muted)
            if day.month != chosen.month:
                continue
            shown = Day(day, self._month.get(day, {}))
            mark = "●" if shown.counts else "○" if shown.solved else "·" if shown.work else " "
            colour = theme.good if shown.counts else theme.muted if day > today() else theme.text
            style = Style(colour, bold=shown.counts)
            if day == chosen:
                style = Style(theme.accent, theme.background, bold=True, reverse=True)
            canvas.write(left, top, f"{day.day:>3}{mark}", style)
            canvas.button(
                Region(left, top, 4, 1), partial(self.services.attempt, partial(self._go_to, day))
            )
        canvas.write(x + 1, y + 9, "● on its day   ○ later   · tried", muted)
        told, style = days.tell_streaks(self._streaks), Style(theme.accent, bold=True)
        canvas.paragraph(x + 1, y + 11, told, style, width - 1)
