"""Scores and statistics, a variant at a time."""

from functools import partial

from textual.geometry import Region

from tilenook.core.language import N_, _
from tilenook.core.text import sentences
from tilenook.drawing.canvas import Canvas, packed
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.plot import plot
from tilenook.drawing.theme import Style
from tilenook.screens.parts import Message
from tilenook.screens.scores import RemoveScore, ScoreRow, ScoresState
from tilenook.tui.list_pages import LongListPage
from tilenook.tui.list_view import LIST_KEYS

_HEADINGS = N_("Accuracy"), N_("Played"), N_("Result"), N_("Player"), N_("Marks"), N_("Opponents")


class Statistics(LongListPage[ScoresState, ScoreRow]):
    BINDINGS = [
        legend("←→", "turn", N_("other rules")),
        key("left,h", "turn(-1)"),
        key("right,l", "turn(1)"),
        *LIST_KEYS,
        key("enter,space", "review", N_("review")),
        key("d,delete", "remove", N_("remove"), N_("Take a wrong score out, after a question")),
        BACK,
        HELP,
    ]

    def subheading(self) -> str:
        number, count = self.state.chosen + 1, len(self.state.variants)
        return _("{number} of {count}").format(number=number, count=count) if count else ""

    def caption(self) -> Message:
        opponents = self.chosen.opponents if self.chosen else ""
        against = opponents and _("Against {names}.").format(names=opponents)
        return Message(sentences(against, self.state.note), "muted")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.state.variants) or action in ("back", "help")

    def action_turn(self, step: int) -> None:
        variants, self.list.index = self.state.variants, 0
        self.turn_to(variants[(self.state.chosen + step) % len(variants)].address)

    def action_review(self) -> None:
        if self.chosen and self.chosen.review_address:
            self.services.go(self.chosen.review_address)
        else:
            self.say(_("This score has no game to review."))

    def action_remove(self) -> None:
        if row := self.chosen:
            question = _("Take the score of {score:,} out of your history, records and rating?")
            self.confirm(question.format(score=row.score), partial(self.send, RemoveScore(row.id)))

    def paint_body(self, canvas: Canvas) -> None:
        theme, state, muted = canvas.theme, self.state, Style(canvas.theme.muted)
        if not state.variants:
            text = _("No score yet. Finish a game, and it will be here.")
            canvas.centred(canvas.height // 2, text, muted)
            return
        title = state.variants[state.chosen].label
        title, width = f"◂ {title} ▸" if state.variants[1:] else title, canvas.width - 4
        y = canvas.paragraph(2, 1, title, Style(theme.accent, bold=True), width)
        figures = (f"{name} {figure}" for name, figure in state.figures.items() if figure != "-")
        y = canvas.lines(2, y, packed(figures, width), Style(theme.text)) + 1
        titles = enumerate((state.trend_title, _("Accuracy in reviewed games")))
        y = max(
            canvas.paragraph(2 + n * width // 2, y, t, muted, width // 2 - 1) for n, t in titles
        )
        area = Region(2, y, width, (canvas.height - 6) // 2 + 5 - y)
        left, right = area.split_vertical(width // 2)
        plot(canvas, left.shrink((0, 3, 0, 0)), state.trend)
        if state.accuracies:
            plot(canvas, right, state.accuracies, top=100)
        else:
            text = _("Review a game, and its accuracy will be plotted here.")
            canvas.paragraph(right.x, right.y + 1, text, muted, right.width)
        rows = Region(0, area.bottom + 1, canvas.width, canvas.height - area.bottom - 1)
        self.paint_rows(canvas, rows, _cells, (state.metric, *map(_, _HEADINGS)), spare=1)


def _cells(row: ScoreRow) -> tuple[str, ...]:
    about = row.accuracy, row.played, row.result, row.player, row.marks, row.opponents
    return f"{row.score}", *about
