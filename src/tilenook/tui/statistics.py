"""Scores and statistics, a set of rules at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.core.text import counted
from tilenook.drawing.board import Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.drawing.plot import plot
from tilenook.store.scores import Score, bests
from tilenook.store.summary import local_time
from tilenook.tui.chooser import Choice, Chooser
from tilenook.tui.page import BACK, HELP, Message, Page, Sheet

_WIDTHS = (8, 14, 16, 8, 16, 24, 60)
_NO_ACCURACY = "Review a game, and its accuracy will be plotted here."


class Statistics(Page):
    heading = "Scores"

    def __init__(self) -> None:
        super().__init__()
        groups: dict[tuple[str, str], list[Score]] = defaultdict(list)
        for score in reversed(self.shell.store.scores.history()):
            groups[score.game, score.variant].append(score)
        self._groups = list(groups.values())
        """Each is newest first, and so are they."""
        self._index = 0
        self._accuracies = self.shell.store.reviews.accuracies()
        self._chooser = Chooser([], self.shell.send_key)
        self._turn_to(0)

    def reveal(self) -> None:
        self._accuracies = self.shell.store.reviews.accuracies()
        self._list()

    def body(self) -> Iterable[Widget]:
        yield Sheet(self._paint)

    def subheading(self) -> str:
        return f"{self._index + 1} of {len(self._groups)}" if self._groups else ""

    def caption(self) -> Message:
        helped = self._groups and any(score.help for score in self._groups[self._index])
        return Message("A score marked * had help, and is never a best." if helped else "", "muted")

    def keys(self) -> Sequence[Key]:
        if not self._groups:
            return super().keys()
        turn = Key("←→", "other rules", "right")
        return turn, Key("↑↓", "choose"), Key("Enter", "review", "enter"), BACK, HELP

    def handle(self, key: str) -> None:
        if key in ("left", "right", "h", "l"):
            self._turn_to(self._index + (1 if key in ("right", "l") else -1))
        elif not self._chooser.handle(key):
            super().handle(key)

    def _turn_to(self, index: int) -> None:
        if self._groups:
            self._index, self._chooser.index = index % len(self._groups), 0
            self._list()

    def _list(self) -> None:
        if self._groups:
            self._chooser.replace([self._choice(score) for score in self._groups[self._index]])

    def _choice(self, score: Score) -> Choice:
        against = f"against {', '.join(score.opponents)}" if score.opponents else ""
        accuracy = f"{self._accuracies[score]:.1f} accuracy" if score in self._accuracies else ""
        cells = str(score.score), accuracy, local_time(score.played), score.result, score.player
        return Choice((*cells, score.marks, against), lambda: self._review(score))

    def _review(self, score: Score) -> None:
        if score.game_id:
            self.shell.review(score.game_id)
        else:
            self.say("An imported score has no game to review.")

    def _paint(self, canvas: Canvas) -> None:
        look = canvas.look
        if not self._groups:
            text = "No score yet. Finish a game, and it will be here."
            canvas.write(0, canvas.height // 2, text, Ink(look.muted), canvas.width, "centre")
            return
        scores = self._groups[self._index]
        entry = catalog.entry(scores[0].game)
        title = f"{entry.title}, {scores[0].variant}"
        canvas.write(
            2, 1, f"◂ {title} ▸" if self._groups[1:] else title, Ink(look.accent, bold=True)
        )
        canvas.write(2, 2, _overview(scores, entry.figure), Ink(look.text))
        area = Region(2, 5, canvas.width - 4, (canvas.height - 6) // 2)
        left, right = area.split_vertical(area.width // 2)
        canvas.write(2, 4, f"{entry.figure.capitalize()}, oldest first", Ink(look.muted))
        plot(canvas, left.shrink((0, 3, 0, 0)), [score.score for score in reversed(scores)])
        self._paint_accuracy(canvas, right, scores)
        rows = Region(0, area.bottom + 1, canvas.width, canvas.height - area.bottom - 1)
        self._chooser.paint(canvas, rows, _WIDTHS, clicks=2)

    def _paint_accuracy(self, canvas: Canvas, area: Region, scores: Sequence[Score]) -> None:
        muted = Ink(canvas.look.muted)
        values = [self._accuracies[s] for s in reversed(scores) if s in self._accuracies]
        if values:
            title = f"Accuracy in {counted(len(values), 'review')}, mean {fmean(values):.1f}"
            plot(canvas, area, values, top=100)
        else:
            title = "Accuracy"
            canvas.paragraph(area.x, area.y + 1, _NO_ACCURACY, muted, area.width)
        canvas.write(area.x, area.y - 1, title, muted)


def _overview(scores: Sequence[Score], unit: str) -> str:
    best = [f"best {score.score:,}" for score in bests(scores).values()]
    won = f"{sum(bool(score.won) for score in scores):,} won"
    mean = f"mean {fmean(score.score for score in scores):,.0f} {unit}"
    return "  ·  ".join([counted(len(scores), "game"), won, *best, mean])
