"""A game with every move judged. docs/coach.md has the formulas."""

import math
from collections import Counter
from collections.abc import Collection
from statistics import fmean
from typing import Any, Literal, TypeAlias

from msgspec import Struct, field

from tilenook.core.engine import AnyEngine, Appraisal, Progress, no_progress
from tilenook.core.errors import IllegalMove
from tilenook.core.match import AnyMatch, Step
from tilenook.core.rules import AnyRules

Grade: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

FAULTS: dict[Grade, float] = {"inaccuracy": 5, "mistake": 10, "blunder": 15}
"""The cost at which each begins."""
REVIEWING = "Reviewing"
_COST_SCALE = 12


class GradedMove(Struct, frozen=True, gc=False):
    """A Step with its Appraisal."""

    number: int
    seat: int
    move: str
    best: str | None
    loss: float
    grade: Grade | None
    cost: float
    reason: str
    evaluation: float
    luck: float
    note: str
    objection: str
    """Why the rules here would refuse it: in an import, a word from another list."""

    @property
    def is_fault(self) -> bool:
        return self.grade in FAULTS


class PlayerSummary(Struct, frozen=True):
    """One player's game."""

    accuracy: float | None
    """None if no move was graded."""
    grades: dict[Grade, int]
    luck: float


class Review(Struct, frozen=True):
    moves: tuple[GradedMove, ...] = field(name="verdicts")
    players: tuple[PlayerSummary, ...] = field(name="accounts")

    def worst(self, limit: int, seats: Collection[int] | None = None) -> list[GradedMove]:
        """The costliest faults first."""
        faults = (v for v in self.moves if v.is_fault and (seats is None or v.seat in seats))
        return sorted(faults, key=lambda graded: (-graded.cost, -graded.loss))[:limit]


def judge(match: AnyMatch, engine: AnyEngine, progress: Progress = no_progress) -> Review:
    graded_moves = []
    for step in match.steps():
        progress(REVIEWING, (step.number - 1) / match.moves)
        graded_moves.append(_grade_move(match.rules, engine, step))
    seats = range(match.rules.seats)
    summaries = (_summary([v for v in graded_moves if v.seat == seat]) for seat in seats)
    return Review(tuple(graded_moves), tuple(summaries))


def grade_of(appraisal: Appraisal) -> Grade | None:
    if appraisal.best is None:
        return None
    for grade, threshold in reversed(FAULTS.items()):
        if appraisal.cost >= threshold:
            return grade
    return "good" if appraisal.loss > 0 else "best"


def review_progress(progress: Progress) -> Progress:
    """Once a review has begun, leave out the engine's own reports, which restart at every move."""
    begun = False

    def steady(activity: str, share: float) -> None:
        nonlocal begun
        begun |= activity == REVIEWING
        if activity == REVIEWING or not begun:
            progress(activity, share)

    return steady


def _grade_move(game: AnyRules, engine: AnyEngine, step: Step[Any]) -> GradedMove:
    move = game.read_move(step.move)
    appraisal = engine.appraise(step.before, move, step.after)
    grade = grade_of(appraisal)
    return GradedMove(
        number=step.number,
        seat=step.seat,
        move=step.move,
        best=appraisal.best,
        loss=round(float(appraisal.loss), 3),
        grade=grade,
        cost=round(float(appraisal.cost), 3),
        reason=appraisal.reason if grade in FAULTS else "",
        evaluation=round(float(appraisal.evaluation), 3),
        luck=round(float(appraisal.luck), 3),
        note=step.note,
        objection=_objection(game, step.before, move) if grade else "",
    )


def _objection(game: AnyRules, view: Any, move: Any) -> str:
    try:
        game.check(view, move)
    except IllegalMove as error:
        return str(error)
    return ""


def _summary(graded_moves: list[GradedMove]) -> PlayerSummary:
    marks = [100 * math.exp(-v.cost / _COST_SCALE) for v in graded_moves if v.grade]
    return PlayerSummary(
        accuracy=round(fmean(marks), 1) if marks else None,
        grades=dict(Counter(graded.grade for graded in graded_moves if graded.grade)),
        luck=round(math.fsum(graded.luck for graded in graded_moves), 3),
    )
