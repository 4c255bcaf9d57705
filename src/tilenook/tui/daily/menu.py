"""A day's puzzles, with the streak, the calendar and the text to share."""

from functools import partial

from textual.geometry import Region

from tilenook.core.language import N_, _
from tilenook.core.text import sentences
from tilenook.drawing.canvas import Canvas, fitted, packed, wrapped
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.theme import Style, inverted
from tilenook.screens.daily import DailyState
from tilenook.screens.parts import Message
from tilenook.tui.page import HelpTopic
from tilenook.tui.screen_page import ScreenPage

_WIDTH, _HEIGHT, _LIST_WIDTH, _DAY_WIDTH = 76, 19, 36, 5


class DailyPuzzles(ScreenPage[DailyState]):
    BINDINGS = [
        legend("↑↓", "choose", N_("choose")),
        key("up,k", "choose(-1)"),
        key("down,j", "choose(1)"),
        key("enter,space", "begin", N_("open"), N_("Play the puzzle, or see its answer again")),
        legend("←→", "turn", N_("day"), N_("Go to another day. PgUp and PgDn go by months")),
        key("left,h", "turn(0)"),
        key("right,l", "turn(1)"),
        key("pageup", "turn_month(0)"),
        key("pagedown", "turn_month(1)"),
        key("c", "copy", N_("copy"), N_("Copy the text to share, if your terminal allows it")),
        BACK,
        HELP,
    ]
    _index, _listed = 0, object()

    def show(self, state: DailyState) -> None:
        if state.puzzles != self._listed:
            following = (at for at, puzzle in enumerate(state.puzzles) if puzzle.is_next)
            self._listed, self._index = state.puzzles, next(following, self._index)
        super().show(state)

    def caption(self) -> Message:
        return Message(self.state.note, "muted")

    def help_topic(self) -> HelpTopic:
        guide = sentences(
            _("Everyone gets the same puzzles each day, with three tries at each."),
            self.state.rule,
            _("You can play any past day too, outside the streak."),
        )
        return HelpTopic(_("Help with the daily puzzles"), guide, self.own_keys())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "copy" or bool(self.state.share)

    def action_choose(self, step: int) -> None:
        self._index = (self._index + step) % len(self.state.puzzles)

    def action_begin(self) -> None:
        self.services.go(self.state.puzzles[self._index].address)

    def action_turn(self, side: int) -> None:
        self.turn_to(self.state.days_beside[side])

    def action_turn_month(self, side: int) -> None:
        self.turn_to(self.state.months_beside[side])

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._share_text)
        self.say(_("Copied, if your terminal allows it. If not, hold Shift and select the text."))

    @property
    def _share_text(self) -> str:
        return self.state.share if self.services.active_theme.unicode else self.state.plain_share

    def _click_puzzle(self, index: int) -> None:
        self._index = index
        self.services.send_key("enter")

    def paint_body(self, canvas: Canvas) -> None:
        theme = canvas.theme
        x, y = (canvas.width - _WIDTH) // 2, max((canvas.height - _HEIGHT) // 2, 0)
        canvas.write(x, y, self.state.day, Style(theme.text, bold=True))
        for index, puzzle in enumerate(self.state.puzzles):
            name, mark, top = Style(theme.text, bold=True), " ", y + 2 + 3 * index
            about = Style(theme.good if puzzle.is_solved else theme.muted)
            if index == self._index:
                name, mark = inverted(theme.accent, theme), "▸"
                about = name._replace(bold=False)
            canvas.write(x, top, f" {mark} {puzzle.title}", name, _LIST_WIDTH)
            lines = wrapped(puzzle.standing, _LIST_WIDTH - 3)
            canvas.lines(x, top + 1, (fitted(f"   {line}", _LIST_WIDTH) for line in lines), about)
            canvas.button(Region(x, top, _LIST_WIDTH, 2), partial(self._click_puzzle, index))
        if text := self._share_text:
            told = _("To share, with nothing given away:")
            canvas.paragraph(x, y + 11, told, Style(theme.muted), _LIST_WIDTH)
            canvas.lines(x, y + 13, text.split("\n"), Style(theme.text))
        self._paint_calendar(canvas, x + _WIDTH - 7 * _DAY_WIDTH, y)

    def _paint_calendar(self, canvas: Canvas, x: int, y: int) -> None:
        theme, width, muted = canvas.theme, 7 * _DAY_WIDTH, Style(canvas.theme.muted)
        canvas.write(x, y, self.state.month, Style(theme.text, bold=True), width, "centre")
        for left, arrow, name in (x, " ◂ ", "pageup"), (x + width - 3, " ▸ ", "pagedown"):
            canvas.write_button(left, y, arrow, muted, partial(self.services.send_key, name))
        for at, name in enumerate(self.state.weekdays):
            canvas.write(x + at * _DAY_WIDTH + 1, y + 2, name, muted)
        for at, day in ((at, day) for at, day in enumerate(self.state.calendar) if day):
            left, top = x + at % 7 * _DAY_WIDTH, y + 3 + at // 7
            mark = "●" if day.counts else "○" if day.solved else "·" if day.was_tried else " "
            colour = theme.good if day.counts else theme.text if day.address else theme.muted
            style = Style(colour, bold=day.counts)
            if day.is_chosen:
                style = inverted(theme.accent, theme)
            turn = partial(self.turn_to, day.address)
            canvas.write_button(left, top, f"{day.number:>3}{mark}", style, turn)
        marks = "● " + _("on its day"), "○ " + _("later"), "· " + _("tried")
        y = canvas.lines(x + 1, y + 9, packed(marks, width - 1, "   "), muted)
        canvas.paragraph(x + 1, y + 1, self.state.streak, Style(theme.accent, bold=True), width - 1)
