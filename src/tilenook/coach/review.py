"""A game with every move judged. docs/coach-formulas.md has the formulas."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.advice import Candidate, Card, Praise
from tilenook.core.engine import AnyEngine, Progress, no_progress
from tilenook.core.errors import IllegalMove
from tilenook.core.match import AnyMatch
from tilenook.core.rules import AnyRules, Step

Grade: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

FAULTS: dict[Grade, float] = {"inaccuracy": 5, "mistake": 10, "blunder": 15}
"""The cost at which each begins."""
REVIEWING = "Reviewing"
MAX_LESSONS = 3
_COST_SCALE = 12


class GradedMove(Struct, frozen=True, omit_defaults=True):
    """A Step with its Appraisal, as it is stored."""

    number: int
    seat: int
    move: str
    turn_name: str
    move_name: str
    best: str | None
    best_name: str
    loss: float
    shown_loss: float
    grade: Grade | None
    cost: float
    evaluation: float
    luck: float
    reason: str = ""
    habit: str = ""
    candidates: tuple[Candidate, ...] = ()
    expert: Candidate | None = None
    praise: Praise | None = None
    cards: tuple[Card, ...] = ()
    heat: bytes = b""
    note: str = ""
    objection: str = ""
    """Why the rules here would refuse it: in an import, a word from another list."""
    oversight: str = ""
    part_of: int = 0
    """The number of the earlier move at which the same oversight began."""
    later_moves: int = 0
    """How many more faults the oversight that begins here led to."""
    later_loss: float = 0

    @property
    def is_fault(self) -> bool:
        return self.grade in FAULTS

    @property
    def is_finding(self) -> bool:
        return self.is_fault and not self.part_of

    @property
    def total_loss(self) -> float:
        return self.shown_loss + self.later_loss


class Lesson(Struct, frozen=True):
    habit: str
    moves: tuple[int, ...]
    """The numbers of its findings, costliest first."""
    is_slight: bool = False
    """One inaccuracy makes no habit."""


class PlayerSummary(Struct, frozen=True):
    """One player's game."""

    accuracy: float | None
    """None if no move was graded."""
    grades: dict[Grade, int]
    luck: float
    habits: tuple[Lesson, ...] = ()
    """Costliest first."""
    best_moment: int | None = None

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(habit for habit in self.habits if not habit.is_slight)[:MAX_LESSONS]


class Review(Struct, frozen=True):
    moves: tuple[GradedMove, ...]
    players: tuple[PlayerSummary, ...]
    level: str = ""
    """The kind of player that the engine judged for."""
    asked: str = ""
    """The level that was asked for, in a game that has a choice."""

    def worst(self, limit: int, seats: Collection[int] | None = None) -> list[GradedMove]:
        return _worst_first([m for m in self.moves if seats is None or m.seat in seats])[:limit]

    def cards(self, seat: int) -> list[Card]:
        return list({card: None for m in self.moves if m.seat == seat for card in m.cards})


def judge(
    match: AnyMatch, engine: AnyEngine, progress: Progress = no_progress, asked: str = ""
) -> Review:
    spec = catalog.spec(match.rules.name)
    last_views = [match.view(seat) for seat in range(match.rules.seats)]
    steps, moves = spec.coach.with_hindsight(list(match.steps()), last_views), []
    level = engine.level_for([*(step.before for step in steps), last_views[0]], asked)
    for step in steps:
        progress(REVIEWING, (step.number - 1) / match.moves)
        moves.append(grade_move(match.rules, engine, step, level))
    units = spec.coach.units(match.rules)
    _join_oversights(moves, units.repeats_add_up)
    summaries = (_summary([m for m in moves if m.seat == s]) for s in range(match.rules.seats))
    return Review(tuple(moves), tuple(summaries), level, asked)


def grade_move(rules: AnyRules, engine: AnyEngine, step: Step[Any], level: str) -> GradedMove:
    spec, view, move = catalog.spec(rules.name), step.before, rules.read_move(step.move)
    appraisal = engine.appraise(view, move, step.after, level)
    shown_loss = appraisal.loss if appraisal.shown_loss is None else appraisal.shown_loss
    loses = appraisal.loss > 0 or shown_loss > 0
    grade = None if appraisal.best is None else _grade(appraisal.cost, loses)
    reason = appraisal.reason if grade in FAULTS else None
    best = appraisal.best
    return GradedMove(
        number=step.number,
        seat=step.seat,
        move=step.move,
        turn_name=spec.coach.name_turn(view, move, step.number),
        move_name=spec.coach.name_move(rules, view, move),
        best=best,
        best_name=spec.coach.name_move(rules, view, rules.read_move(best)) if best else "",
        loss=round(float(appraisal.loss), 3),
        shown_loss=round(float(shown_loss), 3),
        grade=grade,
        cost=round(float(appraisal.cost), 3),
        evaluation=round(float(appraisal.evaluation), 3),
        luck=round(float(appraisal.luck), 3),
        reason=reason.sentence() if reason else "",
        habit=reason.habit.code if reason and reason.habit else "",
        candidates=appraisal.candidates,
        expert=appraisal.expert,
        praise=None if grade in FAULTS else appraisal.praise,
        cards=appraisal.cards,
        heat=appraisal.heat,
        note=step.note,
        objection=_objection(rules, view, move) if grade else "",
        oversight=appraisal.oversight if reason else "",
    )


def review_progress(progress: Progress) -> Progress:
    """Once a review has begun, leave out the engine's own reports, which restart at every move."""
    begun = False

    def steady(activity: str, share: float) -> None:
        nonlocal begun
        begun |= activity == REVIEWING
        if activity == REVIEWING or not begun:
            progress(activity, share)

    return steady


def _grade(cost: float, loses: bool) -> Grade:
    for grade, threshold in reversed(FAULTS.items()):
        if cost >= threshold:
            return grade
    return "good" if loses else "best"


def _objection(rules: AnyRules, view: Any, move: Any) -> str:
    try:
        rules.check(view, move)
    except IllegalMove as error:
        return str(error)
    return ""


def _join_oversights(moves: list[GradedMove], adds_up: bool) -> None:
    """The move at which an oversight began is graded for all that it led to."""
    oversights = defaultdict(list)
    for move in moves:
        if move.oversight:
            oversights[move.seat, move.oversight].append(move)
    for first, *later in oversights.values():
        combine = sum if adds_up else max
        cost, loss = (
            combine(each)
            for each in zip(*((m.cost, m.shown_loss) for m in (first, *later)), strict=True)
        )
        later_loss = round(loss - first.shown_loss, 3)
        moves[first.number - 1] = replace(
            first, grade=_grade(cost, True), later_moves=len(later), later_loss=later_loss
        )
        for move in later:
            moves[move.number - 1] = replace(move, part_of=first.number)


def _worst_first(moves: Sequence[GradedMove]) -> list[GradedMove]:
    findings = (move for move in moves if move.is_finding)
    return sorted(findings, key=lambda move: (-move.total_loss, -move.cost))


def _lesson(found: list[GradedMove]) -> Lesson:
    is_slight = len(found) == 1 and found[0].grade == "inaccuracy"
    return Lesson(found[0].habit, tuple(move.number for move in found), is_slight)


def _summary(moves: list[GradedMove]) -> PlayerSummary:
    costs = [move.cost for move in moves if move.grade]
    by_habit = defaultdict(list)
    for move in _worst_first(moves):
        if move.habit:
            by_habit[move.habit].append(move)
    habits = sorted(by_habit.values(), key=lambda found: -sum(move.total_loss for move in found))
    merits = {move.number: move.praise.merit for move in moves if move.praise}
    return PlayerSummary(
        accuracy=round(100 * math.exp(-fmean(costs) / _COST_SCALE), 1) if costs else None,
        grades=dict(Counter(move.grade for move in moves if move.grade and not move.part_of)),
        luck=round(math.fsum(move.luck for move in moves), 3),
        habits=tuple(_lesson(found) for found in habits),
        best_moment=max(merits, key=merits.__getitem__, default=None),
    )
