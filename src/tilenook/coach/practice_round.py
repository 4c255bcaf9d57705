"""A round of practice, apart from any screen: its questions, nudges, verdicts and result."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import convert

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.drills import Drill, due_drills, has_more, key_of
from tilenook.coach.practice import Exercise
from tilenook.coach.review import FAULTS, GradedMove
from tilenook.core.advice import Card
from tilenook.store import Store
from tilenook.store.drills import Attempt, Topic

LENGTH = 10
_IMPROVEMENT = 0.8
"""A try earns credit if it loses no more than this share of what the game's move did."""
_SOLVED = FAULTS["inaccuracy"] / 2
"""The cost below which a try solves a position. Being only just no fault is not enough."""
_PLAIN_NUDGE = "Think through each of your options before you choose."


class Verdict(NamedTuple):
    text: str
    tone: Literal["text", "accent", "good", "warning"]
    answer: str | None = None
    """Once the question is closed, the move to show, or for a card its answer."""


class Round:
    """Only the first try at each drill decides when it comes back."""

    def __init__(self, store: Store, drills: Sequence[Drill]) -> None:
        self._store, self.drills = store, drills
        self.index = 0
        self.is_nudged = False
        self._attempts: dict[int, Attempt] = {}

    @classmethod
    def from_queue(cls, store: Store, level: str, topic: Topic) -> "Round":
        return cls(store, due_drills(store, level, topic, LENGTH))

    @property
    def drill(self) -> Drill | None:
        return self.drills[self.index] if self.index < len(self.drills) else None

    @property
    def can_nudge(self) -> bool:
        return not self.is_nudged and not (isinstance(self.drill, Card) and self.drill.choices)

    def place(self) -> str:
        drill, count = self.drill, f"{self.index + 1} of {len(self.drills)}"
        if isinstance(drill, Exercise):
            return f"{catalog.spec(drill.game).title}, {drill.graded.turn_name}  ·  {count}"
        decks = {k: v for spec in catalog.GAMES.values() for k, v in spec.coach.decks.items()}
        return f"{decks.get(drill.deck, 'Practice')}  ·  {count}" if drill else ""

    def question(self) -> Verdict:
        drill = self.drill
        assert drill
        if isinstance(drill, Card):
            return Verdict(drill.question, "accent")
        graded = drill.graded
        whose = "Your" if drill.is_own else f"{drill.names[graded.seat]}'s"
        played = f"{whose} move here ({wording.short(graded.move_name)})"
        return Verdict(
            f"{played} was {wording.a_fault(graded.grade)}. Find a better move.", "accent"
        )

    def judge_move(self, tried: GradedMove) -> Verdict:
        exercise = self.drill
        assert isinstance(exercise, Exercise)
        graded = exercise.graded
        if refusal := _refusal(exercise, tried.move):
            return Verdict(refusal, "accent")
        if not tried.is_fault and tried.cost < _SOLVED:
            self._note("improved" if self.is_nudged else "solved")
            praise = "that is the best move"
            if tried.move != graded.best:
                closeness = "as good as" if tried.grade == "best" else "nearly as good as"
                praise = f"that is {closeness} the coach's move, {wording.short(graded.best_name)}"
            return Verdict(f"Solved: {praise}. {_lesson(graded)}", "good", tried.move)
        if not tried.is_fault or tried.shown_loss <= _IMPROVEMENT * graded.shown_loss:
            self._note("improved")
            units = wording.units_of(catalog.restore_rules(exercise.game, exercise.options))
            gain = units.loss(max(graded.shown_loss - tried.shown_loss, 0))
            text = f"Better: that gains {gain} on the game's move. There is more to find."
            return Verdict(text, "good")
        self._note("missed")
        self.is_nudged = True
        return Verdict(
            f"That is no better than the game's move. {self._nudge(exercise)}", "warning"
        )

    def judge_answer(self, answer: str) -> Verdict:
        card = self.drill
        assert isinstance(card, Card)
        if answer.strip().casefold() in map(str.casefold, card.answers):
            self._note("improved" if self.is_nudged else "solved")
            return Verdict(f"Right. {card.explanation}", "good", card.answers[0])
        self._note("missed")
        if card.choices or self.is_nudged:
            wrong = f"Wrong: the answer is {card.answers[0]}." if card.choices else "Wrong."
            return Verdict(f"{wrong} {card.explanation}", "warning", card.answers[0])
        self.is_nudged = True
        return Verdict(f"Not that. {self._nudge(card)}", "warning")

    def ask_for_help(self) -> Verdict:
        """A nudge at first, and then the answer."""
        drill = self.drill
        assert drill
        if self.can_nudge:
            self.is_nudged = True
            return Verdict(self._nudge(drill), "accent")
        self._note("missed")
        if isinstance(drill, Card):
            return Verdict(drill.explanation, "text", drill.answers[0])
        graded = drill.graded
        text = f"The best is {wording.short(graded.best_name)}. {_lesson(graded)}"
        return Verdict(text, "text", graded.best)

    def go_on(self) -> None:
        self._note("missed")
        self.index, self.is_nudged = self.index + 1, False

    def result(self) -> str:
        if not self.drills:
            return "There is nothing to practise here."
        counts = Counter(self._attempts.values())
        more = f", and came closer on {counts['improved']} more" * bool(counts["improved"])
        return f"You solved {counts['solved']} of {len(self.drills)} at the first try{more}."

    def _nudge(self, drill: Drill) -> str:
        if isinstance(drill, Card):
            return f"It begins with {drill.answers[0][0]}."
        habit = wording.habit_of(drill.game, drill.graded.habit)
        return habit.nudge if habit else _PLAIN_NUDGE

    def _note(self, attempt: Attempt) -> None:
        if self.drill and self.index not in self._attempts:
            self._attempts[self.index] = attempt
            self._store.drills.note_attempt(key_of(self.drill), attempt)


def what_is_left(store: Store, level: str, topic: Topic) -> str:
    if has_more(store, level, topic):
        return "There is more to practise."
    if (due := store.drills.next_due(level, topic)) is None:
        return "When the coach finds a mistake in a game that you have finished, it comes here."
    days = max(round((due - time.time()) / (24 * 3600)), 1)
    when = "tomorrow" if days == 1 else f"in {days} days"
    return f"Nothing more is due here. Come back {when}."


def _refusal(exercise: Exercise, move: str) -> str:
    rules = catalog.restore_rules(exercise.game, exercise.options)
    view, best = convert(exercise.view, rules.view_type), exercise.graded.best or move
    moves = rules.read_move(move), rules.read_move(best)
    return catalog.spec(exercise.game).coach.refuse_try(rules, view, *moves)


def _lesson(graded: GradedMove) -> str:
    return f"The game's move ({wording.short(graded.move_name)}) fell short. {graded.reason}"
