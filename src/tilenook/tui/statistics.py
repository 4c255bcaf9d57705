"""Scores and statistics, a variant at a time."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from statistics import fmean

from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.coach.levels import chosen_level
from tilenook.core.text import counted
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.plot import plot
from tilenook.drawing.theme import Style
from tilenook.store.database import StoreFailed
from tilenook.store.dates import local_time
from tilenook.store.scores import HELPED, Score
from tilenook.tui.list_view import LIST_KEYS, ListView, paint_headings
from tilenook.tui.page import Message, Page, PaintedArea

_HEADINGS = ("Review", "Played", "Result", "Player", "Marks", "Opponents")
_WIDTHS = (8, 14, 16, 8, 16, 24, 60)
_NO_ACCURACY = "Review a game, and its accuracy will be plotted here."
_BLOCK = _MAX_PLOTTED = 200


class Statistics(Page):
    BINDINGS = [
        legend("←→", "turn", "other rules"),
        key("left,h", "turn(-1)"),
        key("right,l", "turn(1)"),
        *LIST_KEYS,
        key("enter,space", "review", "review"),
        key("d,delete", "remove", "remove", "Take a wrong score out, after a question"),
        BACK,
        HELP,
    ]
    heading = "Scores"

    def __init__(self) -> None:
        super().__init__()
        self._variants, self._index = self.services.store.scores.totals(), 0
        self._rows = ListView(self.services.send_key)
        self.reload()

    def reload(self) -> None:
        if self._variants:
            store, totals = self.services.store, self._variants[self._index]
            about = totals.game, totals.variant, chosen_level(store)
            self._accuracies = store.reviews.accuracies(*about, helped=True)
            self._plotted = list(store.reviews.accuracies(*about, helped=False).values())
            self._best = store.scores.best(totals.game, totals.variant)
            self._trend = store.scores.trend(totals, _MAX_PLOTTED)
            self._block = lru_cache(maxsize=4)(self._read_block)
            self._rows.resize(totals.count)

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def subheading(self) -> str:
        return f"{self._index + 1} of {len(self._variants)}" if self._variants else ""

    def caption(self) -> Message:
        helped = self._variants and self._variants[self._index].helped
        return Message(HELPED if helped else "", "muted")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._variants) or action in ("back", "help")

    def action_turn(self, step: int) -> None:
        self._index, self._rows.index = (self._index + step) % len(self._variants), 0
        self.reload()

    def action_choose(self, step: int) -> None:
        self._rows.move(step)

    def action_review(self) -> None:
        for _, score in self._score_at(self._rows.index):
            if score.game_id:
                self.services.review(score.game_id)
            else:
                self.say("An imported score has no game to review.")

    def action_remove(self) -> None:
        def remove(score_id: int) -> None:
            scores = self.services.store.scores
            scores.remove(score_id)
            shown, self._variants = self._variants[self._index], scores.totals()
            kinds = [(each.game, each.variant) for each in self._variants]
            self._index = kinds.index(kind) if (kind := (shown.game, shown.variant)) in kinds else 0
            self.reload()
            self.say("The score is removed.")

        for score_id, score in self._score_at(self._rows.index):
            question = f"Take the score of {score.score:,} out of your history, records and rating?"
            self.confirm(question, partial(remove, score_id))

    def _score_at(self, index: int) -> list[tuple[int, Score]]:
        """The score with its id, newest first, or nothing if it cannot be read."""
        return self._block(index // _BLOCK)[index % _BLOCK :][:1]

    def _read_block(self, block: int) -> list[tuple[int, Score]]:
        totals, scores = self._variants[self._index], self.services.store.scores
        with suppress(StoreFailed):
            return scores.latest(totals.game, totals.variant, block * _BLOCK, _BLOCK)
        return []

    def _cells(self, index: int) -> tuple[str, ...]:
        for score_id, score in self._score_at(index):
            mark = self._accuracies.get(score_id)
            return (
                *(str(score.score), "" if mark is None else f"{mark:.1f} accuracy"),
                *(local_time(score.played), score.result, score.player, score.marks),
                ", ".join(score.opponents),
            )
        return ("?",)

    def _paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        if not self._variants:
            text = "No score yet. Finish a game, and it will be here."
            canvas.write(0, canvas.height // 2, text, Style(theme.muted), canvas.width, "centre")
            return
        totals = self._variants[self._index]
        spec = catalog.spec(totals.game)
        title = f"{spec.title}, {spec.scoring.name_variant(totals.variant)}"
        title = f"◂ {title} ▸" if self._variants[1:] else title
        canvas.write(2, 1, title, Style(theme.accent, bold=True))
        overview = [counted(totals.count, "game"), f"{totals.won:,} won"]
        overview += [] if self._best is None else [f"best {self._best:,}"]
        overview += (
            [] if totals.mean is None else [f"mean {totals.mean:,.0f} {spec.scoring.metric}"]
        )
        canvas.write(2, 2, "  ·  ".join(overview), Style(theme.text))
        area = Region(2, 5, canvas.width - 4, (canvas.height - 6) // 2)
        left, right = area.split_vertical(area.width // 2)
        metric, which = spec.scoring.metric.capitalize(), " to win" * spec.scoring.fewer_is_better
        canvas.write(2, 4, f"{metric}{which}, oldest first", Style(theme.muted))
        plot(canvas, left.shrink((0, 3, 0, 0)), self._trend)
        self._paint_accuracy(canvas, right)
        rows = Region(0, area.bottom + 2, canvas.width, canvas.height - area.bottom - 2)
        paint_headings(canvas, rows.y - 1, (metric, *_HEADINGS), _WIDTHS)
        self._rows.paint(canvas, rows, self._cells, _WIDTHS)

    def _paint_accuracy(self, canvas: Canvas, area: Region) -> None:
        muted, title = Style(canvas.theme.muted), "Accuracy"
        if values := self._plotted:
            title = f"Accuracy in {counted(len(values), 'review')}, mean {fmean(values):.1f}"
            plot(canvas, area, values, top=100)
        else:
            canvas.paragraph(area.x, area.y + 1, _NO_ACCURACY, muted, area.width)
        canvas.write(area.x, area.y - 1, title, muted)
