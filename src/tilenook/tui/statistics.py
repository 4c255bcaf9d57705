"""Scores and statistics, a set of rules at a time."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from statistics import fmean
from typing import Any

from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.core.text import counted
from tilenook.drawing.board import Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.drawing.plot import plot
from tilenook.store.database import StoreFailed
from tilenook.store.scores import Score, Totals
from tilenook.store.summary import local_time
from tilenook.tui.chooser import Choice, Chooser
from tilenook.tui.page import BACK, HELP, Message, Page, Sheet

_WIDTHS = (8, 14, 16, 8, 16, 24, 60)
_NO_ACCURACY = "Review a game, and its accuracy will be plotted here."
_PAGE_ROWS = _PLOTTED = 200


class _Rows(Sequence[Choice]):
    """A variant's scores, newest first. They are read a page at a time, as they come in sight."""

    def __init__(self, count: int, read_page: Callable[[int], list[Choice]]) -> None:
        self._count, self._read_page = count, lru_cache(maxsize=4)(read_page)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        page, place = divmod(index, _PAGE_ROWS)
        rows = self._read_page(page)
        return rows[place] if place < len(rows) else Choice(("?",), lambda: None)


class Statistics(Page):
    heading = "Scores"

    def __init__(self) -> None:
        super().__init__()
        self._groups = self.shell.store.scores.totals()
        self._index = 0
        self._chooser = Chooser([], self.shell.send_key)
        self._turn_to(0)

    def reveal(self) -> None:
        if self._groups:
            store, totals = self.shell.store, self._groups[self._index]
            self._accuracies = store.reviews.accuracies(totals.game, totals.variant)
            self._best = store.scores.best(totals.game, totals.variant)
            self._trend = store.scores.trend(totals, _PLOTTED)
            self._chooser.replace(_Rows(totals.count, partial(self._read_page, totals)))

    def body(self) -> Iterable[Widget]:
        yield Sheet(self._paint)

    def subheading(self) -> str:
        return f"{self._index + 1} of {len(self._groups)}" if self._groups else ""

    def caption(self) -> Message:
        helped = self._groups and self._groups[self._index].helped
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
            self.reveal()

    def _read_page(self, totals: Totals, page: int) -> list[Choice]:
        with suppress(StoreFailed):
            latest = self.shell.store.scores.latest
            rows = latest(totals.game, totals.variant, page * _PAGE_ROWS, _PAGE_ROWS)
            return [self._choice(score, self._accuracies.get(id_)) for id_, score in rows]
        return []

    def _choice(self, score: Score, mark: float | None) -> Choice:
        against = f"against {', '.join(score.opponents)}" if score.opponents else ""
        accuracy = "" if mark is None else f"{mark:.1f} accuracy"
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
        totals = self._groups[self._index]
        entry = catalog.entry(totals.game)
        title = f"{entry.title}, {totals.variant}"
        canvas.write(
            2, 1, f"◂ {title} ▸" if self._groups[1:] else title, Ink(look.accent, bold=True)
        )
        canvas.write(2, 2, _overview(totals, self._best, entry.figure), Ink(look.text))
        area = Region(2, 5, canvas.width - 4, (canvas.height - 6) // 2)
        left, right = area.split_vertical(area.width // 2)
        canvas.write(2, 4, f"{entry.figure.capitalize()}, oldest first", Ink(look.muted))
        plot(canvas, left.shrink((0, 3, 0, 0)), self._trend)
        self._paint_accuracy(canvas, right)
        rows = Region(0, area.bottom + 1, canvas.width, canvas.height - area.bottom - 1)
        self._chooser.paint(canvas, rows, _WIDTHS, clicks=2)

    def _paint_accuracy(self, canvas: Canvas, area: Region) -> None:
        muted = Ink(canvas.look.muted)
        values = list(self._accuracies.values())
        if values:
            title = f"Accuracy in {counted(len(values), 'review')}, mean {fmean(values):.1f}"
            plot(canvas, area, values, top=100)
        else:
            title = "Accuracy"
            canvas.paragraph(area.x, area.y + 1, _NO_ACCURACY, muted, area.width)
        canvas.write(area.x, area.y - 1, title, muted)


def _overview(totals: Totals, best: int | None, unit: str) -> str:
    bests = [] if best is None else [f"best {best:,}"]
    mean = f"mean {totals.mean:,.0f} {unit}"
    return "  ·  ".join([counted(totals.count, "game"), f"{totals.won:,} won", *bests, mean])
