"""Going through a saved game: a plain replay, or with the coach's review."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.coach import keeping, wording
from tilenook.coach.practice import exercises_from, play_on
from tilenook.coach.review import Review
from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.drawing.board import AnyBoard, Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.table.local import LocalTable
from tilenook.tui.engine_work import describe_progress
from tilenook.tui.page import BACK, HELP, SMALLEST, Message, Page, Sheet
from tilenook.tui.practice import PracticePage
from tilenook.tui.review.cursor import Cursor
from tilenook.tui.review.help import review_help
from tilenook.tui.review.summary import Summary
from tilenook.tui.review.words import comment, place
from tilenook.tui.review.work import Reviewing, open_saved

_STRIP_ROWS = 7
_JUMPS = {"up": False, "k": False, "down": True, "j": True}
_STEP = Key("←→", "step", "right")
_REVIEW = Key("r", "review", "r")
_PLAY_ON = Key("p", "play on", "p")
_BOARD_KEYS = Key("↑↓", "mistakes", "down"), Key("Tab", "graph", "tab"), Key("t", "retry", "t")
_SUMMARY_KEYS = (
    *(Key("↑↓", "choose"), Key("Enter", "show", "enter")),
    *(_STEP, Key("t", "retry mistakes", "t")),
)


class ReviewPage(Page):
    def __init__(self, game_id: int, *, judged: bool = True) -> None:
        super().__init__()
        self.match, self._game_id, self._people = open_saved(self.shell, game_id)
        game = self.match.game
        self.entry = catalog.entry(game.name)
        self.names = [player.name for player in self.match.header.players]
        self.cursor = Cursor(self.match, self._people[0] if len(self._people) == 1 else None)
        self._must_ask = keeping.would_help(self.match)
        self.review: Review | None = None
        self.summary: Summary | None = None
        self._reviewing: Reviewing | None = None
        self._on_board, self._is_tall = True, False
        self._boards: list[AnyBoard] = [
            self.entry.part("widget").Board(game, self.match.view(seat), self.names, self)
            for seat in range(game.seats)
        ]
        for board in self._boards:
            board.in_review = True
        self._sheet, self._strip = Sheet(self._paint_sheet), Sheet(self._paint_strip)
        self._strip.styles.height = _STRIP_ROWS
        if judged:
            self._as_help(self._start_review)
        self._show()

    def body(self) -> Iterable[Widget]:
        return self._strip, *self._boards, self._sheet

    def on_resize(self, event: events.Resize) -> None:
        self._is_tall = event.size.height >= SMALLEST.height + _STRIP_ROWS
        self._show()

    def subheading(self) -> str:
        return place(self) if self._shows_board else self.match.game.variant

    def caption(self) -> Message:
        if self._reviewing and self._shows_board:
            progress = describe_progress(self._reviewing.activity, self._reviewing.share)
            return Message(progress, "muted")
        if self._shows_board:
            return comment(self)
        warnings = wording.warnings(self.match, self.review) if self.review else []
        return Message(" ".join(warnings), "warning")

    def keys(self) -> Sequence[Key]:
        if self._curtained:
            return Key("Enter", "replay", "enter"), _REVIEW, BACK, HELP
        others = [Key("s", "seat", "s")] if self.names[1:] else []
        if not self.review:
            return _STEP, *([] if self._reviewing else [_REVIEW]), _PLAY_ON, *others, BACK, HELP
        if self._on_board:
            return _STEP, *_BOARD_KEYS, _PLAY_ON, *others, BACK, HELP
        return *_SUMMARY_KEYS, *others, BACK, HELP

    def handle(self, key: str) -> None:
        if key in ("?", "f1"):
            self.shell.open(review_help())
        elif key in ("escape", "q"):
            self.shell.go_back()
        elif key == "r" and not (self.review or self._reviewing):
            self._as_help(self._start_review)
        elif self._curtained:
            self._as_help(self._show)
        elif key == "s" and self.names[1:]:
            self._as_help(self._follow_next)
        elif key == "p":
            self._as_help(self._play_on)
        elif key == "t" and self.review:
            self._retry(self.review)
        else:
            self._move_about(key)
            self._show()

    def go_to(self, at: int) -> None:
        self.cursor.go_to(at)
        self._on_board = True
        self._show()

    def play(self, move: Any) -> bool:
        return False

    def dice(self) -> Dice:
        return self.match.dice(self.cursor.seat)

    @property
    def _curtained(self) -> bool:
        """While secrets are live, only a lone player's own view is free to look at."""
        everyone = self.cursor.followed is None and len(self.names) > 1
        return everyone and self._must_ask

    @property
    def _shows_board(self) -> bool:
        return self._on_board and not self._curtained

    def _as_help(self, action: Callable[[], None]) -> None:
        def accept() -> None:
            keeping.note_help(self.shell.store, self._game_id, self.match)
            self._must_ask = False
            action()

        if self._must_ask:
            self.confirm("This game is not over. Go on, and mark it as helped?", accept)
        else:
            action()

    def _move_about(self, key: str) -> None:
        if key == "tab" and (self.review or self._reviewing):
            self._on_board = not self._on_board
        elif not self._on_board and self.summary and self.summary.chooser.handle(key):
            return
        elif self.cursor.handle(key):
            self._on_board = True
        elif key in _JUMPS and self.review:
            seats = self.cursor.seats
            faults = [v.number - 1 for v in self.review.verdicts if v.is_fault and v.seat in seats]
            if not self.cursor.jump(faults, forwards=_JUMPS[key]):
                self.say(f"There is no {'later' if _JUMPS[key] else 'earlier'} mistake.")

    def _start_review(self) -> None:
        # A replay that is under way keeps its place.
        self._on_board = self.cursor.has_moved
        self.review = keeping.kept_review(self.shell.store, self._game_id, self.match)
        if self.review is None:
            self._reviewing = Reviewing(self)
            self.run_worker(self._judge(self._reviewing))
        self._sum_up()

    async def _judge(self, reviewing: Reviewing) -> None:
        try:
            self.review = await reviewing.run(self._game_id, self.match)
        except TilenookError as error:
            self._on_board = True
            self.complain(error)
        self._reviewing = None
        self._sum_up()

    def _follow_next(self) -> None:
        order = [None, *range(len(self.names)), None]
        seat = order[order.index(self.cursor.followed) + 1]
        self.cursor.follow(seat)
        self.say(f"Following {'everyone' if seat is None else self.names[seat]}.")
        self._sum_up()

    def _retry(self, review: Review) -> None:
        if exercises := exercises_from(self.match, review, self.cursor.seats):
            self.shell.open(PracticePage(exercises))
        else:
            self.say("There is no mistake to try again.")

    def _play_on(self) -> None:
        people = self._people or [self.cursor.seat]
        branch = play_on(self.match, self.cursor.at, people, self.shell.names[0])
        self.shell.sit(LocalTable(self.shell.store, branch))

    def _sum_up(self) -> None:
        self.summary = Summary(self, self.review) if self.review else None
        self._show()

    def _show(self) -> None:
        cursor, read = self.cursor, self.match.game.read_move
        kind = "review" if self.review or self._reviewing else "replay"
        self.heading = f"{self.entry.title} {kind}"
        for seat, board in enumerate(self._boards):
            board.display = self._shows_board and seat == cursor.seat
        self._sheet.display = not self._shows_board
        self._strip.display = self._shows_board and self._is_tall and bool(self.summary)
        board = self._boards[cursor.seat]
        board.show(cursor.view, False)
        if cursor.step:
            verdict = self.review.verdicts[cursor.at] if self.review else None
            better = read(verdict.best) if verdict and verdict.best and verdict.loss else None
            board.mark(read(cursor.step.move), better)
        self.update()

    def _paint_strip(self, canvas: Canvas) -> None:
        if self.summary:
            area = Region(2, 0, canvas.width - 4, canvas.height)
            self.summary.graph.paint(canvas, area, self.cursor.at, self.go_to)

    def _paint_sheet(self, canvas: Canvas) -> None:
        if self.summary:
            self.summary.paint(canvas)
        elif self._reviewing:
            self._reviewing.paint(canvas, wording.headline(self.match))
        else:
            text = "This game is not over, and a replay shows every rack or fleet."
            canvas.write(0, canvas.height // 2, text, Ink(canvas.look.text), canvas.width, "centre")
