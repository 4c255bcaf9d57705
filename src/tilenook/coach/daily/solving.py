"""A player at one puzzle: the tries, the nudges between them, and then the answer."""

from datetime import date, timedelta
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from tilenook.coach.daily.days import PUZZLES, TRIES, Day, check_has_come
from tilenook.core.chance import Dice, seed_from
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.language import N_, _
from tilenook.core.puzzle import AnswerStep, AnyPuzzle, Try
from tilenook.core.text import one_of, sentences
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.dates import today
from tilenook.store.puzzles import Work


class Remark(NamedTuple):
    text: str
    tone: Literal["text", "muted", "accent", "good", "warning"]


@lru_cache(maxsize=6)
def puzzle_of(game: str, day: date, language: str = "en") -> AnyPuzzle:
    return PUZZLES[one_of(game, N_("The game"), list(PUZZLES))].make(
        Dice(seed_from("puzzle", game, f"{day}")), language
    )


class Solving:
    """Every move is saved as it is made, so leaving never gives a try back."""

    def __init__(self, store: Store, game: str, day: date, language: str = "en") -> None:
        self.game, self.day = game, check_has_come(day)
        self._store, self._opened = store, today()
        self.save_error = ""
        """Why the last move was not saved. The next one saves it too."""
        self.step: int | None = None
        """Which part of the answer is shown, if any."""
        self._take_up(self._stored() or Work(language=language))

    @property
    def phase(self) -> Literal["playing", "failed", "over"]:
        """A failed try stays in sight until the player asks for the next."""
        return "over" if self.work.is_over else "failed" if self.current.result else "playing"

    @property
    def heading(self) -> str:
        if not self.work.is_over:
            return _("Try {number} of {tries}").format(number=len(self.work.tries), tries=TRIES)
        return Day(self.day, {self.game: self.work}).standing(self.game).rstrip(".")

    @property
    def shown(self) -> AnswerStep[Any, Any]:
        return (
            AnswerStep(self.current.view, None, "") if self.step is None else self._steps[self.step]
        )

    @property
    def next_game(self) -> str | None:
        left = Day.read(self._store, self.day).left
        return next((game for game in left if game != self.game), None)

    def remarks(self) -> list[Remark]:
        work, status = self.work, self.current.status
        if not work.is_over:
            remarks = [
                Remark(self.puzzle.goal, "text"),
                Remark(status, "warning" if self.current.result else "accent"),
                Remark(self._nudge, "accent"),
            ]
        elif self.step is None:
            remarks = [Remark(status, "good"), Remark(self.puzzle.answer(), "text")]
        else:
            step = _("Step {number} of {count}.").format(
                number=self.step + 1, count=len(self._steps)
            )
            step = sentences(step, self.shown.text)
            remarks = [Remark(self.puzzle.answer(), "text"), Remark(step, "accent")]
            if self.step == 0 and self.current.result in ("close", "missed"):
                remarks.insert(0, Remark(status, "warning"))
        return [remark for remark in remarks if remark.text]

    def play(self, move: Any) -> None:
        self._expect("playing")
        work, rules = self.work, self.puzzle.rules
        result = self.puzzle.follow([*map(rules.read_move, work.tries[-1]), move]).result
        results = (*work.results, result) if result else work.results
        # Whoever sat down before midnight may finish after it.
        began_on_its_day = self.day == self._opened or work.on_its_day
        is_in_time = began_on_its_day and today() - self.day <= timedelta(1)
        tries = *work.tries[:-1], (*work.tries[-1], rules.write_move(move))
        is_over = result == "solved" or len(results) >= TRIES
        self._keep(Work(tries, results, is_over, is_in_time, work.language))

    def try_again(self) -> None:
        self._expect("failed")
        self._keep(replace(self.work, tries=(*self.work.tries, ())))

    def give_up(self) -> None:
        self._expect("playing", "failed")
        self._keep(replace(self.work, is_over=True))

    def can_step(self, by: int) -> bool:
        return 0 <= (-1 if self.step is None else self.step) + by < len(self._steps)

    def step_by(self, by: int) -> None:
        if self.can_step(by):
            self.step = (-1 if self.step is None else self.step) + by

    def follow_store(self) -> bool:
        """Take up what another window has saved of this puzzle. Returns whether there was any."""
        if (stored := self._stored()) is None or stored == self._last_stored:
            return False
        self._take_up(stored)
        return True

    def _expect(self, *phases: str) -> None:
        if self.follow_store():
            raise IllegalMove(_("This puzzle went on in another window, and now stands as shown."))
        if self.phase not in phases:
            raise IllegalMove(_("That cannot be done now."))

    def _stored(self) -> Work | None:
        try:
            return self._store.puzzles.on(self.day).get(self.game)
        except StoreFailed:  # Play needs no store, and saving will tell of it.
            return None

    def _take_up(self, stored: Work) -> None:
        self._last_stored = stored
        self.puzzle = puzzle_of(self.game, self.day, stored.language)
        try:
            self._show(stored)
        except BadInput:  # Moves that were garbled are dropped, and their results stand.
            self._show(replace(stored, tries=((),) * (len(stored.results) + 1)))

    def _keep(self, work: Work) -> None:
        self._show(work)
        try:
            self._store.puzzles.save(self.day, self.game, work)
        except StoreFailed as error:
            self.save_error = sentences(_("This puzzle is not being saved."), str(error))
        else:
            self.save_error, self._last_stored = "", work

    def _show(self, work: Work) -> None:
        read = self.puzzle.rules.read_move
        if not work.tries:
            raise BadInput("There is always a try in hand.")
        tries = [self.puzzle.follow([*map(read, moves)]) for moves in work.tries]
        self.current: Try[Any] = tries[-1]
        self.work, self._steps = work, self.puzzle.steps() if work.is_over else ()
        self.step = 0 if work.is_over and self.current.result != "solved" else None
        failed = [each for each in tries if each.result][: TRIES - 1]
        self._nudge = failed[-1].nudges[len(failed) - 1] if failed else ""
