"""A round of exercises: where they come from, how it goes, and the sheet before and after it."""

from collections.abc import Callable, Sequence

from tilenook import catalog
from tilenook.coach.practice import Exercise
from tilenook.coach.review_cache import due_exercises
from tilenook.core.errors import TilenookError
from tilenook.core.text import counted
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style
from tilenook.tui.page import Page
from tilenook.tui.reviewing import Reviewing

_LENGTH = 10


class Round:
    def __init__(
        self,
        page: Page,
        exercises: Sequence[Exercise] | None,
        pose: Callable[[Exercise | None], None],
    ) -> None:
        """`pose` is given each exercise in turn, and then None."""
        self._page, self._store, self._pose = page, page.services.store, pose
        self._from_queue = exercises is None
        self._exercises = exercises or []
        self._unreviewed = self._store.reviews.lacking() if self._from_queue else []
        self._index = self._waiting = 0
        self._is_busy = False
        self._first_tries: dict[int, bool] = {}
        self._reviewing: Reviewing | None = None

    @property
    def exercise(self) -> Exercise:
        return self._exercises[self._index]

    def begin(self) -> None:
        """When the queue has nothing new, past games are reviewed until it has."""
        if self._unreviewed and not self._store.exercises.count(only_new=True):
            game_id = self._unreviewed.pop(0)
            self._page.run_worker(self._review_a_game(game_id))
            self._is_busy = True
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
        title, number = catalog.spec(self.exercise.game).title, self.exercise.graded.number
        return f"{title}, move {number:,}  ·  {self._index + 1} of {len(self._exercises)}"

    def paint(self, canvas: Canvas) -> None:
        if self._is_busy:
            if self._reviewing:
                self._reviewing.paint(canvas)
            return
        title, detail = "Nothing to practise", "Finish a game, and your mistakes will come here."
        if self._exercises:
            solved = sum(self._first_tries.values())
            title = f"You solved {solved} of {len(self._exercises)} at the first try"
            detail = f"The practice queue holds {counted(self._waiting, 'position')}."
        theme, y = canvas.theme, canvas.height // 2
        canvas.write(0, y - 1, title, Style(theme.accent, bold=True), canvas.width, "centre")
        canvas.write(0, y + 1, detail, Style(theme.muted), canvas.width, "centre")

    @property
    def has_more(self) -> bool:
        return self._from_queue and bool(self._waiting or self._unreviewed) and not self._is_busy

    def _turn_to(self, index: int) -> None:
        self._index = index
        self._pose(self.exercise if index < len(self._exercises) else None)
        self._waiting = self._store.exercises.count()

    async def _review_a_game(self, game_id: int) -> None:
        try:
            self._reviewing = Reviewing(self._page, self._store.games.load(game_id)[0])
            await self._reviewing.run(game_id)
        except TilenookError as error:
            self._page.show_error(error)
        self._reviewing, self._is_busy = None, False
        self._page.services.attempt(self.begin)
