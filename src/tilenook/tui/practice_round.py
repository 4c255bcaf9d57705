"""A round of exercises: where they come from, how it goes, and the sheet before and after it."""

from collections.abc import Callable, Sequence

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.keeping import due_exercises
from tilenook.coach.practice import Exercise
from tilenook.core.errors import TilenookError
from tilenook.core.text import counted
from tilenook.drawing.board import Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.tui.page import Page
from tilenook.tui.review.work import Reviewing

_LENGTH = 10


class Round:
    def __init__(
        self,
        page: Page,
        exercises: Sequence[Exercise] | None,
        pose: Callable[[Exercise | None], None],
    ) -> None:
        """`pose` is given each exercise in turn, and then None."""
        self._page, self._store, self._pose = page, page.shell.store, pose
        self._from_queue = exercises is None
        self._exercises = exercises or []
        self._unreviewed = self._store.reviews.lacking() if self._from_queue else []
        self._index = self._waiting = 0
        self._first_tries: dict[int, bool] = {}
        self._reviewing: tuple[Reviewing, str] | None = None

    @property
    def exercise(self) -> Exercise:
        return self._exercises[self._index]

    def begin(self) -> None:
        """When the queue has nothing new, past games are reviewed until it has."""
        if self._unreviewed and not self._store.exercises.count(only_new=True):
            self._reviewing = Reviewing(self._page), ""
            self._page.run_worker(self._review_a_game())
            return
        if self._from_queue:
            self._exercises = due_exercises(self._store, _LENGTH)
        self._index, self._first_tries = 0, {}
        self._turn_to(0)

    def settle(self, *, solved: bool) -> None:
        """Only the first try counts."""
        if self._index not in self._first_tries:
            self._first_tries[self._index] = solved
            self._store.exercises.settle(self.exercise.key, solved=solved)

    def go_on(self) -> None:
        self.settle(solved=False)
        self._turn_to(self._index + 1)

    def place(self) -> str:
        if self._index >= len(self._exercises):
            return ""
        title, number = catalog.entry(self.exercise.game).title, self.exercise.verdict.number
        return f"{title}, move {number:,}  ·  {self._index + 1} of {len(self._exercises)}"

    def keys(self) -> Sequence[Key]:
        return [Key("Enter", "another round", "enter")] if self._has_more else []

    def handle(self, key: str) -> bool:
        if again := key == "enter" and self._has_more:
            self.begin()
        return again

    def paint(self, canvas: Canvas) -> None:
        if self._reviewing:
            self._reviewing[0].paint(canvas, self._reviewing[1])
            return
        title, detail = "Nothing to practise", "Finish a game, and your mistakes will come here."
        if self._exercises:
            solved = sum(self._first_tries.values())
            title = f"You solved {solved} of {len(self._exercises)} at the first try"
            detail = f"The practice queue holds {counted(self._waiting, 'position')}."
        look, y = canvas.look, canvas.height // 2
        canvas.write(0, y - 1, title, Ink(look.accent, bold=True), canvas.width, "centre")
        canvas.write(0, y + 1, detail, Ink(look.muted), canvas.width, "centre")

    @property
    def _has_more(self) -> bool:
        return self._from_queue and bool(self._waiting or self._unreviewed) and not self._reviewing

    def _turn_to(self, index: int) -> None:
        self._index = index
        self._pose(self.exercise if index < len(self._exercises) else None)
        self._waiting = self._store.exercises.count()

    async def _review_a_game(self) -> None:
        game_id, reviewing = self._unreviewed.pop(0), Reviewing(self._page)
        try:
            match, _ = self._store.games.load(game_id)
            self._reviewing = reviewing, wording.headline(match)
            await reviewing.run(game_id, match)
        except TilenookError as error:
            self._page.complain(error)
        self._reviewing = None
        self._page.shell.attempt(self.begin)
