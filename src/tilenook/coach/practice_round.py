"""A round of practice, apart from any screen: its questions, nudges, verdicts and result."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, convert
from msgspec.structs import astuple

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.drills import Drill, due_drills, has_more, key_of
from tilenook.coach.practice import Exercise
from tilenook.coach.review import FAULTS, Grade, GradedMove
from tilenook.core.advice import Card
from tilenook.core.chance import seed_from
from tilenook.core.language import N_, _, ngettext
from tilenook.core.text import sentences
from tilenook.store import Store
from tilenook.store.drills import Attempt, Topic

LENGTH = 10
_IMPROVEMENT = 0.8
"""A try earns credit if it loses no more than this share of what the game's move did."""
_SOLVED = FAULTS["inaccuracy"] / 2
"""The cost below which a try solves a position. Being only just no fault is not enough."""
_PLAIN_NUDGE = N_("Think through each of your options before you choose.")
_OWN_FAULTS: dict[Grade | None, str] = {
    "inaccuracy": N_("Your move here ({move}) was an inaccuracy."),
    "mistake": N_("Your move here ({move}) was a mistake."),
    "blunder": N_("Your move here ({move}) was a blunder."),
}
_OTHERS_FAULTS: dict[Grade | None, str] = {
    "inaccuracy": N_("{name}'s move here ({move}) was an inaccuracy."),
    "mistake": N_("{name}'s move here ({move}) was a mistake."),
    "blunder": N_("{name}'s move here ({move}) was a blunder."),
}


class Verdict(NamedTuple):
    text: str
    tone: Literal["text", "accent", "good", "warning"]
    answer: str | None = None
    """Once the question is closed, the move to show, or for a card its answer."""


class RoundWork(Struct, frozen=True):
    """All that is needed to go on with a round."""

    drills: Sequence[Drill]
    index: Annotated[int, Meta(ge=0)]
    is_nudged: bool
    answer: str | None
    attempts: dict[int, Attempt]
    began: float


class Round:
    """Only the first try at each drill decides when it comes back."""

    def __init__(self, store: Store, drills: Sequence[Drill]) -> None:
        self._store, self.drills, self._began = store, drills, time.time()
        self.index, self.is_nudged = 0, False
        self.answer: str | None = None
        """That of the last verdict, once the drill is closed."""
        self._attempts: dict[int, Attempt] = {}

    @classmethod
    def from_queue(cls, store: Store, level: str, topic: Topic) -> "Round":
        return cls(store, due_drills(store, level, topic, LENGTH))

    @classmethod
    def resumed(cls, store: Store, work: RoundWork) -> "Round":
        self = cls(store, work.drills)
        __, self.index, self.is_nudged, self.answer, self._attempts, self._began = astuple(work)
        return self

    def work(self) -> RoundWork:
        about = self.index, self.is_nudged, self.answer, self._attempts, self._began
        return RoundWork(self.drills, *about)

    @property
    def stamp(self) -> str:
        return f"{seed_from(repr(astuple(self.work())[1:]))}"

    @property
    def drill(self) -> Drill | None:
        return self.drills[self.index] if self.index < len(self.drills) else None

    @property
    def can_nudge(self) -> bool:
        return not self.is_nudged and not (isinstance(self.drill, Card) and self.drill.choices)

    def topic(self) -> str:
        if isinstance(drill := self.drill, Exercise):
            return f"{_(catalog.spec(drill.game).title)}, {drill.graded.turn_name}"
        decks = {k: v for spec in catalog.GAMES.values() for k, v in spec.coach.decks.items()}
        return _(decks.get(drill.deck, N_("Practice"))) if drill else ""

    def count(self) -> str:
        told = _("{number} of {count}") if self.drill else ""
        return told.format(number=self.index + 1, count=len(self.drills))

    def standing(self) -> Verdict:
        """What to say of the drill on coming to it: its question, or its answer if it is closed."""
        drill = self.drill
        if drill is None:
            return Verdict("", "text")
        if isinstance(drill, Card):
            return Verdict(drill.explanation if self.answer else "", "text", self.answer)
        graded = drill.graded
        if self.answer:
            best = _("The best is {move}.").format(move=wording.short(graded.best_name))
            return Verdict(sentences(best, _lesson(graded)), "text", self.answer)
        told = _((_OWN_FAULTS if drill.is_own else _OTHERS_FAULTS).get(graded.grade, ""))
        told = told.format(name=drill.names[graded.seat], move=wording.short(graded.move_name))
        return Verdict(sentences(told, _("Find a better move.")), "accent")

    def judge_move(self, tried: GradedMove) -> Verdict:
        exercise = self.drill
        assert isinstance(exercise, Exercise)
        graded = exercise.graded
        if refusal := _refusal(exercise, tried.move):
            return Verdict(refusal, "accent")
        if not tried.is_fault and tried.cost < _SOLVED:
            self._note("improved" if self.is_nudged else "solved")
            if tried.move == graded.best:
                praise = _("Solved: that is the best move.")
            elif tried.grade == "best":
                praise = _("Solved: that is as good as the coach's move, {move}.")
            else:
                praise = _("Solved: that is nearly as good as the coach's move, {move}.")
            self.answer, praise = tried.move, praise.format(move=wording.short(graded.best_name))
            return Verdict(sentences(praise, _lesson(graded)), "good", self.answer)
        if not tried.is_fault or tried.shown_loss <= _IMPROVEMENT * graded.shown_loss:
            self._note("improved")
            units = wording.units_of(catalog.restore_rules(exercise.game, exercise.options))
            gain = units.loss(max(graded.shown_loss - tried.shown_loss, 0))
            told = _("Better: that gains {gain} on the game's move. There is more to find.")
            return Verdict(told.format(gain=gain), "good")
        self._note("missed")
        told = _("That is no better than the game's move.")
        return Verdict(sentences(told, self._nudge(exercise)), "warning")

    def judge_answer(self, answer: str) -> Verdict:
        card = self.drill
        assert isinstance(card, Card)
        is_right = answer.strip().casefold() in map(str.casefold, card.answers)
        self._note("missed" if not is_right else "improved" if self.is_nudged else "solved")
        if not is_right and self.can_nudge:
            return Verdict(sentences(_("Not that."), self._nudge(card)), "warning")
        wrong = _("Wrong: the answer is {answer}.") if card.choices else _("Wrong.")
        self.answer = card.answers[0]
        told = sentences(
            _("Right.") if is_right else wrong.format(answer=self.answer), card.explanation
        )
        return Verdict(told, "good" if is_right else "warning", self.answer)

    def ask_for_help(self) -> Verdict:
        """A nudge at first, and then the answer."""
        drill = self.drill
        assert drill
        if self.can_nudge:
            return Verdict(self._nudge(drill), "accent")
        self._note("missed")
        self.answer = drill.answers[0] if isinstance(drill, Card) else drill.graded.best
        return self.standing()

    def go_on(self) -> None:
        self._note("missed")
        self.index, self.is_nudged, self.answer = self.index + 1, False, None

    def result(self) -> str:
        if not self.drills:
            return _("There is nothing to practise here.")
        counts = Counter(self._attempts.values())
        solved, closer = _("You solved {solved} of {count} at the first try."), counts["improved"]
        more = ngettext("You came closer on {n} more.", "You came closer on {n} more.", closer)
        solved = solved.format(solved=counts["solved"], count=len(self.drills))
        return sentences(solved, more.format(n=closer) if closer else "")

    def _nudge(self, drill: Drill) -> str:
        self.is_nudged = True
        if isinstance(drill, Card):
            return _("It begins with {letter}.").format(letter=drill.answers[0][0])
        habit = wording.habit_of(drill.game, drill.graded.habit)
        return _(habit.nudge if habit else _PLAIN_NUDGE)

    def _note(self, attempt: Attempt) -> None:
        if self.drill and self.index not in self._attempts:
            self._attempts[self.index] = attempt
            self._store.drills.note_attempt(key_of(self.drill), attempt)


def what_is_left(store: Store, level: str, topic: Topic) -> str:
    if has_more(store, level, topic):
        return _("There is more to practise.")
    if (due := store.drills.next_due(level, topic)) is None:
        return _("When the coach finds a mistake in a game that you have finished, it comes here.")
    days = max(round((due - time.time()) / (24 * 3600)), 1)
    later = ngettext("Come back in {n} day.", "Come back in {n} days.", days).format(n=days)
    return sentences(
        _("Nothing more is due here."), later if days > 1 else _("Come back tomorrow.")
    )


def _refusal(exercise: Exercise, move: str) -> str:
    rules = catalog.restore_rules(exercise.game, exercise.options)
    view, best = convert(exercise.view, rules.view_type), exercise.graded.best or move
    moves = rules.read_move(move), rules.read_move(best)
    return catalog.spec(exercise.game).coach.refuse_try(rules, view, *moves)


def _lesson(graded: GradedMove) -> str:
    told = _("The game's move ({move}) fell short.").format(move=wording.short(graded.move_name))
    return sentences(told, graded.reason)
