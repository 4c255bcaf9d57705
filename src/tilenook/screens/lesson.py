"""A habit's lesson on a board, and then generated positions for as long as the person likes."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from msgspec import DecodeError, Struct, convert, json
from msgspec.structs import replace

from tilenook import catalog
from tilenook.coach import learning, wording
from tilenook.coach.levels import chosen_level, learned_words
from tilenook.coach.review import FAULTS, GradedMove
from tilenook.core.chance import seed_from
from tilenook.core.engine import Hint
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.remarks import say
from tilenook.core.teaching import STAGES, Problem
from tilenook.core.text import sentences
from tilenook.screens.base import Actions, Command, MakeMove, Query, Screen, State, possible
from tilenook.screens.parts import Activity, BoardState, Link, Message, Tone
from tilenook.screens.play import AskHint
from tilenook.screens.visitor import Visitor
from tilenook.session.engine_jobs import FindHint, GradeMove, MakeProblem, WarmUp
from tilenook.store.database import StoreFailed

_FORM = "lesson"
_SOLVED = FAULTS["inaccuracy"] / 2
"""The cost below which a try solves a position."""


class NextPosition(Command, frozen=True):
    """Go on from a position that is answered, or ask again for one that could not be made."""


class RestartLesson(Command, frozen=True):
    """Go back to the lesson's first position."""


LessonCommand: TypeAlias = MakeMove | AskHint | NextPosition | RestartLesson


class _Work(Struct, frozen=True):
    """The position in hand. It is kept after each step, so that a reload loses nothing."""

    problem: Problem
    number: int
    stage: int = 0
    hint_steps: int = 0
    missed: GradedMove | None = None
    """The last try that failed."""
    answer: str | None = None
    """Once the position is closed, the move that solved it or was shown."""
    is_solved: bool = False


class LessonState(State, frozen=True, kw_only=True):
    topic: str
    count: str
    comment: Message
    hint_label: str
    working: Activity | None
    next_lesson: Link | None


class LessonScreen(Screen[LessonState]):
    commands = LessonCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._spec = spec = catalog.spec(query["game"])
        if not (spec.coach.teacher and (habit := wording.habit_of(spec.name, query["habit"]))):
            raise BadInput(_("There is no such lesson."))
        teacher, self._habit, self._name = spec.coach.teacher(), habit, f"{spec.name} {habit.code}"
        self._rules = catalog.make_rules(spec.name, teacher.settings(habit.code))
        self._lesson = teacher.lesson(self._rules, habit.code)
        self._level, self._words = chosen_level(self.store), learned_words(self.store, self._rules)
        self._standing = learning.Standing()
        with suppress(StoreFailed):
            self._standing = learning.first_standing(self.store, spec.name)
        self._work: _Work | None = None
        self._ready: _Work | None = None
        """A generated position that waits its turn."""
        self._asked = -1
        """The number of the position that the engine was last asked for."""

        self.refresh()
        self._prepare_next() if self._work else self._open_position()

    @property
    def stamp(self) -> str:
        work = self._work
        return f"{work.number} {work.answer} {work.missed and work.missed.move}" if work else ""

    def actions(self) -> Actions:
        is_open = self._work and self._work.answer is None
        return possible(
            {
                MakeMove: is_open and not self._working,
                AskHint: is_open and not self._working,
                NextPosition: not (is_open or self._working),
                RestartLesson: self._standing.done >= len(self._lesson),
            }
        )

    def _state(self) -> LessonState:
        work, habits = self._work, self._spec.coach.habits
        later, next_lesson = habits[habits.index(self._habit) + 1 :], None
        if later and self._standing.learned_after is not None:
            next_lesson = Link(
                _("Next lesson"), learning.lesson_address(self._spec.name, later[0].code)
            )
        return LessonState(
            title=_("Learn"),
            board=self._board(work) if work else None,
            topic=_(self._habit.title),
            count=self._count(work) if work else "",
            comment=self._comment(work) if work else Message(),
            hint_label=wording.hint_label(*self._hint(work)) if work else "",
            working=self._working,
            next_lesson=next_lesson,
        )

    def refresh(self) -> None:
        """Take up the work as it was kept, perhaps by another page."""
        begun = learning.standings(self.store, self._spec.name)
        self._standing = begun.get(self._habit.code, self._standing)
        with suppress(DecodeError):
            work = json.decode(self.store.preferences.get(_FORM).get(self._name, ""), type=_Work)
            if work.number == self._standing.done:
                self._work = self._with_view(work)

    def _handle(self, command: LessonCommand) -> None:
        match command, self._work:
            case MakeMove(text), _Work() as work:
                rules, view = self._rules, work.problem.view
                rules.check(view, move := rules.read_move(text, view))
                self._try(work, rules.write_move(move))
            case AskHint(), _Work() as work:
                if work.problem.hint:
                    self._take_hint(work, work.problem.hint)
                else:
                    self._wait_for(partial(self._find_hint, work))
            case NextPosition(), work:
                self._stand(replace(self._standing, done=self._standing.done + bool(work)))
                self._open_position()
            case RestartLesson(), _:
                self._cancel("work")
                self._stand(replace(self._standing, done=0))
                self._open_position()

    def _open_position(self) -> None:
        self._work, self._working, done = None, None, self._standing.done
        if done < len(self._lesson):
            self._keep(_Work(self._lesson[done], done))
        elif self._ready and self._ready.number == done:
            self._keep(self._ready)
        else:
            self._working = Activity(_("Setting up a position"))
        self._prepare_next()

    def _prepare_next(self) -> None:
        """Have the engine make a position, or at least warm up, while the person thinks."""
        number, stage = self._standing.done + bool(self._work), self._standing.stage

        async def prepare() -> None:
            if number < len(self._lesson):
                await self._ask_engine(self._rules, WarmUp())
                return
            job = MakeProblem(self._habit.code, stage, catalog.new_seed(), words=self._words)
            try:
                self._ready = self._with_view(
                    _Work(await self._ask_engine(self._rules, job), number, stage)
                )
            finally:
                self._working = self._working if self._work else None
            if self._work is None:
                self._open_position()

        is_on_its_way = self._work is None and "next" in self._tasks and self._asked == number
        if not is_on_its_way:
            self._asked = number
            self._start("next", prepare)

    def _try(self, work: _Work, move: str) -> None:
        problem = work.problem
        is_known = move in (*problem.answers, problem.hint and problem.hint.move)
        if is_known or self._spec.coach.solves(self._rules, self._habit.code, problem, move):
            self._close(work, move, is_solved=True)
        else:
            self._wait_for(partial(self._judge, work, move))

    async def _judge(self, work: _Work, move: str) -> None:
        problem, rules = work.problem, self._rules
        level = problem.level or self._level
        job = GradeMove(problem.view, move, level, not problem.level, words=self._words)
        tried = await self._ask_engine(self._rules, job)
        usual = next(iter(problem.answers), tried.best or move)
        best = problem.hint.move if problem.hint else usual
        moves = rules.read_move(move), rules.read_move(best)
        if refusal := self._spec.coach.refuse_try(rules, problem.view, *moves):
            self.say(refusal, "accent")
        elif tried.grade and not tried.is_fault and tried.cost < _SOLVED:
            self._close(work, move, is_solved=True)
        elif work.missed:
            self._close(replace(work, missed=tried), best, is_solved=False)
        else:
            self._keep(replace(work, missed=tried, hint_steps=0))

    async def _find_hint(self, work: _Work) -> None:
        job = FindHint(work.problem.view, work.problem.level or self._level, words=self._words)
        self._take_hint(work, await self._ask_engine(self._rules, job))

    def _take_hint(self, work: _Work, hint: Hint) -> None:
        steps = min(work.hint_steps + 1, len(hint.steps))
        self._keep(replace(work, problem=replace(work.problem, hint=hint), hint_steps=steps))

    def _close(self, work: _Work, answer: str, *, is_solved: bool) -> None:
        standing = self._standing
        if work.number >= len(self._lesson):
            standing = standing.after_try(is_solved and not (work.missed or work.hint_steps))
        elif work.number == len(self._lesson) - 1 and standing.learned_after is None:
            with suppress(StoreFailed):
                standing = replace(standing, learned_after=self.store.games.newest_id())
        self._keep(replace(work, answer=answer, is_solved=is_solved))
        self._stand(standing)

    def _keep(self, work: _Work) -> None:
        self._work = work
        self.store.preferences.remember(_FORM, {self._name: json.encode(work).decode()})

    def _stand(self, standing: learning.Standing) -> None:
        self._standing = standing
        learning.keep_standing(self.store, self._spec.name, self._habit.code, standing)

    def _wait_for(self, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            finally:
                self._working = None

        self._working = Activity(_("Thinking"))
        self._start("work", run)

    def _with_view(self, work: _Work) -> _Work:
        """A view comes from the store or the engine as plain data."""
        view = convert(work.problem.view, self._rules.view_type)
        return replace(work, problem=replace(work.problem, view=view))

    def _hint(self, work: _Work) -> tuple[Hint | None, int]:
        is_shown = work.hint_steps and work.answer is None
        return (work.problem.hint, work.hint_steps) if is_shown else (None, 0)

    def _board(self, work: _Work) -> BoardState:
        names = (_("You"), *[_("Opponent")] * (self._rules.seats - 1))
        seat = getattr(work.problem.view, "seat", 0)
        board = BoardState(
            f"lesson {seed_from(self._name, work.number, repr(work.problem.view))}",
            self._rules,
            work.problem.view,
            (*names[-seat:], *names[:-seat]) if seat else names,
            "practice",
            MakeMove in self.actions(),
            played=work.missed.move if work.missed and work.answer and not work.is_solved else None,
            better=work.answer,
        )
        return board.with_hint(*self._hint(work))

    def _count(self, work: _Work) -> str:
        if work.number < len(self._lesson):
            told = _("{number} of {count}")
            return told.format(number=work.number + 1, count=len(self._lesson))
        told = _("Level {stage} of {stages}, {solved:,} solved")
        return told.format(stage=work.stage + 1, stages=STAGES, solved=self._standing.solved)

    def _comment(self, work: _Work) -> Message:
        problem, (hint, steps) = work.problem, self._hint(work)
        tone: Tone = "good" if work.is_solved or hint else "warning" if work.missed else "text"
        if hint:
            return Message(wording.hint_step(hint, steps), tone)
        if work.answer is None and work.missed:
            told = _("There is a better move. Try once more.")
            return Message(sentences(told, _(self._habit.nudge)), tone)
        if work.answer is None:
            return Message(say(problem.task), tone)
        move = self._rules.read_move(work.answer)
        answer = wording.short(self._spec.coach.name_move(self._rules, problem.view, move))
        told = _("Well done.") if work.is_solved else _("The answer is {move}.").format(move=answer)
        reason = work.missed.reason if work.missed and not work.is_solved else ""
        moral = say(problem.moral) or reason
        is_last = work.number == len(self._lesson) - 1
        more = _("That ends the lesson. Go on for more positions.") if is_last else ""
        return Message(sentences(told, moral, more), tone)
