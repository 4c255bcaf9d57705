"""A game with every move judged. docs/coach-formulas.md has the formulas."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import Any, Literal, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.advice import Candidate, Card, Praise
from tilenook.core.engine import AnyEngine, Progress, no_progress
from tilenook.core.errors import IllegalMove
from tilenook.core.language import N_
from tilenook.core.match import AnyMatch
from tilenook.core.remarks import Phrase, say
from tilenook.core.rules import AnyRules, Step
from tilenook.game_parts import format_turn

Grade: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

FAULTS: dict[Grade, float] = {"inaccuracy": 5, "mistake": 10, "blunder": 15}
"""The cost at which each begins."""
REVIEWING = N_("Reviewing")
MAX_LESSONS = 3
_COST_SCALE = 12
_NONE = 0.0
"""msgspec leaves a float out only if it is the very object that is the default."""


class GradedMove(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A Step with its Appraisal, as it is stored. Its properties word it for the reader."""

    number: int
    seat: int = 0
    move: str
    turn: Phrase = field(default="", name="turn_name")
    called: Phrase = field(default="", name="move_name")
    """What a person calls the move, if that is not its notation."""
    best: str | None = None
    best_called: Phrase = field(default="", name="best_name")
    loss: float = _NONE
    other_loss: float | None = field(default=None, name="shown_loss")
    """The loss as a player is told it, if that is another figure."""
    grade: Grade | None = None
    cost: float = _NONE
    evaluation: float
    luck: float
    why: Phrase = field(default="", name="reason")
    habit: str = ""
    candidates: tuple[Candidate, ...] = ()
    expert: Candidate | None = None
    praise: Praise | None = None
    cards: tuple[Card, ...] = ()
    heat: bytes = b""
    note: str = ""
    refusal: Phrase = field(default="", name="objection")
    """Why the rules here would refuse it: in an import, a word from another list."""
    oversight: str = ""
    part_of: int = 0
    """The number of the earlier move at which the same oversight began."""
    later_moves: int = 0
    """How many more faults the oversight that begins here led to."""
    later_loss: float = 0

    @property
    def turn_name(self) -> str:
        return format_turn(self.turn, self.number)

    @property
    def move_name(self) -> str:
        return say(self.called or self.move)

    @property
    def best_name(self) -> str:
        return say(self.best_called or self.best or "")

    @property
    def reason(self) -> str:
        return say(self.why)

    @property
    def objection(self) -> str:
        return say(self.refusal)

    @property
    def shown_loss(self) -> float:
        return self.loss if self.other_loss is None else self.other_loss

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
        own = (move for move in self.moves if move.seat == seat)
        return list({card.subject: card for move in own for card in move.cards}.values())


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
    players = tuple(_summary([m for m in moves if m.seat == s]) for s in range(match.rules.seats))
    return Review(tuple(_trimmed(moves, players)), players, level, asked)


def grade_move(rules: AnyRules, engine: AnyEngine, step: Step[Any], level: str) -> GradedMove:
    spec, view, move = catalog.spec(rules.name), step.before, rules.read_move(step.move)
    appraisal = engine.appraise(view, move, step.after, level)
    shown_loss = appraisal.loss if appraisal.shown_loss is None else appraisal.shown_loss
    loses = appraisal.loss > 0 or shown_loss > 0
    grade = None if appraisal.best is None else _grade(appraisal.cost, loses)
    reason = appraisal.reason if grade in FAULTS else None

    def called(text: str) -> Phrase:
        phrase = spec.coach.move_phrase(rules, view, rules.read_move(text))
        return "" if phrase == text else phrase

    return GradedMove(
        number=step.number,
        seat=step.seat,
        move=step.move,
        turn=spec.coach.turn_phrase(view, move),
        called=called(step.move),
        best=appraisal.best,
        best_called=called(appraisal.best) if appraisal.best else "",
        loss=round(float(appraisal.loss), 3) or _NONE,
        other_loss=None if shown_loss == appraisal.loss else round(float(shown_loss), 3),
        grade=grade,
        cost=round(float(appraisal.cost), 3) or _NONE,
        evaluation=round(float(appraisal.evaluation), 3),
        luck=round(float(appraisal.luck), 3),
        why=reason.phrase if reason else "",
        habit=reason.habit.code if reason and reason.habit else "",
        candidates=appraisal.candidates,
        expert=appraisal.expert,
        praise=None if grade in FAULTS else appraisal.praise,
        cards=appraisal.cards,
        heat=appraisal.heat,
        note=step.note,
        refusal=_objection(rules, view, move) if grade else "",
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


def _objection(rules: AnyRules, view: Any, move: Any) -> Phrase:
    try:
        rules.check(view, move)
    except IllegalMove:
        return catalog.spec(rules.name).coach.objection(rules, view, move)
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


def _trimmed(moves: list[GradedMove], players: Sequence[PlayerSummary]) -> Iterator[GradedMove]:
    """Drop what served only to find the oversights and the best moments."""
    praised = {player.best_moment for player in players}
    for move in moves:
        yield replace(move, oversight="", praise=move.praise if move.number in praised else None)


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
