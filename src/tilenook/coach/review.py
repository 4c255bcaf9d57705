"""A game with every move judged. docs/coach-formulas.md has the formulas."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any, Literal, TypeAlias

from msgspec import Raw, Struct, field, json
from msgspec.structs import replace

from tilenook import catalog
from tilenook.coach_part import format_turn
from tilenook.core.advice import (
    BLUNDER,
    INACCURACY,
    MISTAKE,
    AnyCard,
    Appraisal,
    Candidate,
    Habit,
    Praise,
    Reason,
)
from tilenook.core.engine import AnyEngine, Progress, no_progress
from tilenook.core.errors import IllegalMove
from tilenook.core.language import N_
from tilenook.core.match import AnyMatch
from tilenook.core.remarks import Phrase, say
from tilenook.core.rules import AnyRules, Step
from tilenook.core.words import Anagrams

Grade: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
Appraised: TypeAlias = dict[tuple[Step[Any], str], Appraisal]
"""By the move and the level."""

_LEAST_GRADED = 6
"""With fewer graded moves, a player gets no accuracy."""
FAULTS: dict[Grade, float] = {"inaccuracy": INACCURACY, "mistake": MISTAKE, "blunder": BLUNDER}
REVIEWING = N_("Reviewing")
MAX_LESSONS = 3
_SECOND_REASON = 0.9
"""What a loss counts for under a reason that is not the first to come to mind."""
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
    account: Phrase = ""
    expert: Candidate | None = None
    praise: Praise | None = None
    cards: tuple[AnyCard, ...] = ()
    heat: bytes = b""
    note: str = ""
    refusal: Phrase = field(default="", name="objection")
    """Why the rules here would refuse it: in an import, a word from another list."""
    oversight: str = ""
    part_of: int = 0
    """The number of the move that stands for the same oversight: its first or its worst."""
    later_moves: int = 0
    """At how many other turns the oversight was made that this move stands for."""
    later_loss: float = 0
    """What those turns lost, in a game where that adds up."""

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
    """The numbers of the moves that it cost something, costliest first."""
    is_slight: bool = False
    """Whether it cost too little in all to be called a habit."""
    evidence: Phrase = ""
    """What else in the game shows it, beside those moves."""


class PlayerSummary(Struct, frozen=True):
    """One player's game."""

    accuracy: float | None
    """None if too few moves were graded."""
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
    best_recurs: bool = False
    """Whether only the worst is listed of a habit's faults that have the same better move."""

    def worst(self, limit: int, seats: Collection[int] | None = None) -> list[GradedMove]:
        own = (move for move in self.moves if seats is None or move.seat in seats)
        findings: dict[object, GradedMove] = {}
        for move in _worst_first(move for move in own if move.is_finding):
            chance = (move.habit, move.best) if self.best_recurs else move.number
            findings.setdefault((move.seat, chance), move)
        return list(findings.values())[:limit]

    def cards(self, seat: int) -> list[AnyCard]:
        """Those with a meaning first, and then the shortest words, since they come up most."""
        own = (move for move in self.moves if move.seat == seat)
        cards = {card.subject: card for move in own for card in move.cards}
        return sorted(
            cards.values(),
            key=lambda card: (isinstance(card, Anagrams) and not card.meaning, len(card.subject)),
        )


def read_review(data: bytes | Raw) -> Review:
    """A move at a time, since one long call of msgspec would hold up every other thread."""
    parts = json.decode(data, type=dict[str, Raw])
    moves = json.decode(parts.get("moves", b"null"), type=list[Raw])
    rest = json.decode(json.encode({**parts, "moves": ()}), type=Review)
    return replace(rest, moves=tuple([json.decode(each, type=GradedMove) for each in moves]))


class Judging:
    """A review in the making. If a Progress raises, the next call goes on from the same move."""

    def __init__(
        self, match: AnyMatch, engine: AnyEngine, asked: str = "", known: Appraised | None = None
    ) -> None:
        """What is `known` is not judged again, and is added to."""
        self._match, self._engine, self._asked, self._known = match, engine, asked, known
        self._coach = catalog.spec(match.rules.name).coach
        last_views = [match.view(seat) for seat in range(match.rules.seats)]
        self._steps = self._coach.with_hindsight(list(match.steps()), last_views)
        views = [*(step.before for step in self._steps), last_views[0]]
        self._level = engine.level_for(views, asked)
        self._appraisals: list[Appraisal] = []

    def appraise_moves(self, progress: Progress) -> None:
        for step in self._steps[len(self._appraisals) :]:
            progress(REVIEWING, (step.number - 1) / len(self._steps))
            self._appraisals.append(self._appraisal(step))

    def review(self, progress: Progress) -> Review:
        self.appraise_moves(progress)
        match, steps, appraisals = self._match, self._steps, self._appraisals
        seats = range(match.rules.seats)
        for seat in seats:
            _find_common_causes(appraisals, [at for at, s in enumerate(steps) if s.seat == seat])
        moves = [_graded(match.rules, *pair) for pair in zip(steps, appraisals, strict=True)]
        adds_up = self._coach.units(match.rules).repeats_add_up
        _join_oversights(moves, adds_up)
        players = tuple(
            _summary(
                match,
                [move for move in moves if move.seat == seat],
                [step.before for step in steps if step.seat == seat],
            )
            for seat in seats
        )
        return Review(tuple(_trimmed(moves, players)), players, self._level, self._asked, adds_up)

    def _appraisal(self, step: Step[Any]) -> Appraisal:
        if self._known is None:
            return _appraise(self._match.rules, self._engine, step, self._level)
        if (key := (step, self._level)) not in self._known:
            self._known[key] = _appraise(self._match.rules, self._engine, *key)
        return self._known[key]


def judge(
    match: AnyMatch, engine: AnyEngine, progress: Progress = no_progress, asked: str = ""
) -> Review:
    return Judging(match, engine, asked).review(progress)


def grade_move(rules: AnyRules, engine: AnyEngine, step: Step[Any], level: str) -> GradedMove:
    return _graded(rules, step, _appraise(rules, engine, step, level))


def _appraise(rules: AnyRules, engine: AnyEngine, step: Step[Any], level: str) -> Appraisal:
    return engine.appraise(step.before, rules.read_move(step.move), step.after, level)


def _find_common_causes(appraisals: list[Appraisal], own: list[int]) -> None:
    """Give each of one player's moves the reason whose habit explains most: greedy set cover."""

    def causes(appraisal: Appraisal) -> dict[Habit, Reason]:
        reasons = filter(None, (appraisal.reason, *appraisal.other_reasons))
        return {reason.habit: reason for reason in reversed(list(reasons)) if reason.habit}

    unsettled = {at: found for at in own if (found := causes(appraisals[at]))}
    while any(appraisals[at].other_reasons for at in unsettled):
        totals = defaultdict[Habit, float](float)
        for at, found in unsettled.items():
            for habit, reason in found.items():
                is_first = reason is appraisals[at].reason
                totals[habit] += appraisals[at].loss * (1 if is_first else _SECOND_REASON)
        habit = max(totals, key=totals.__getitem__)
        for at in [at for at, found in unsettled.items() if habit in found]:
            appraisals[at] = replace(appraisals[at], reason=unsettled.pop(at)[habit])


def _graded(rules: AnyRules, step: Step[Any], appraisal: Appraisal) -> GradedMove:
    spec, view, move = catalog.spec(rules.name), step.before, rules.read_move(step.move)
    shown_loss = appraisal.loss if appraisal.shown_loss is None else appraisal.shown_loss
    loses = appraisal.loss > 0 or shown_loss > 0
    grade = None if appraisal.best is None else _grade(appraisal.cost, loses)
    reason = appraisal.reason if grade and appraisal.cost else None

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
        account=appraisal.account if reason else "",
        expert=appraisal.expert,
        praise=None if grade in FAULTS else appraisal.praise,
        cards=appraisal.cards,
        heat=appraisal.heat,
        note=step.note,
        refusal=_objection(rules, view, move) if grade else "",
        oversight=(reason.oversight_key() or appraisal.oversight) if reason else "",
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
    """One move stands for an oversight: the first if each turn adds to it, or else the worst."""
    oversights = defaultdict(list)
    for move in moves:
        if move.oversight and (adds_up or move.is_fault):
            oversights[move.seat, move.oversight].append(move)
    for turns in oversights.values():
        main, *others = turns if adds_up else sorted(turns, key=lambda move: -move.shown_loss)
        if adds_up:
            grade = _grade(sum(move.cost for move in turns), True)
            if grade not in FAULTS:
                continue
            main = replace(main, grade=grade, later_loss=sum(m.shown_loss for m in others))
        moves[main.number - 1] = replace(main, later_moves=len(others))
        for move in others:
            moves[move.number - 1] = replace(move, part_of=main.number)


def _trimmed(moves: list[GradedMove], players: Sequence[PlayerSummary]) -> Iterator[GradedMove]:
    """Drop what served only to find the oversights and the best moments."""
    praised = {player.best_moment for player in players}
    for move in moves:
        yield replace(move, oversight="", praise=move.praise if move.number in praised else None)


def _worst_first(moves: Iterable[GradedMove]) -> list[GradedMove]:
    return sorted(moves, key=lambda move: (-move.total_loss, -move.cost))


def _lessons(rules: AnyRules, graded: list[GradedMove], views: list[Any]) -> Iterator[Lesson]:
    """The weightiest first. Losses that are too small to be faults count too."""
    coach, by_habit = catalog.spec(rules.name).coach, defaultdict(list)
    for move in _worst_first(move for move in graded if move.habit):
        by_habit[move.habit].append(move)
    losses = {habit: [move.shown_loss for move in found] for habit, found in by_habit.items()}
    weights = coach.weigh_habits(losses, views)
    for habit in sorted(by_habit, key=lambda habit: -weights.get(habit, 0)):
        numbers = tuple(move.number for move in by_habit[habit])
        yield Lesson(habit, numbers, weights.get(habit, 0) < 1, coach.evidence(habit, views))


def _summary(match: AnyMatch, moves: list[GradedMove], views: list[Any]) -> PlayerSummary:
    units = catalog.spec(match.rules.name).coach.units(match.rules)
    graded = [move for move in moves if move.grade]
    # A record does not tell which moves were hinted, so none is praised that may have been.
    own = (m for m in moves if m.move != m.best or match.help.isdisjoint(("hint", "autoplay")))
    merits = {move.number: move.praise.merit for move in own if move.praise}
    accuracy = None
    if len(graded) >= _LEAST_GRADED:
        mean_cost = fmean(move.cost for move in graded)
        accuracy = round(100 * math.exp(-mean_cost / units.accuracy_scale), 1)
    return PlayerSummary(
        accuracy=accuracy,
        grades=dict(Counter(move.grade for move in moves if move.grade and not move.part_of)),
        luck=round(math.fsum(move.luck for move in moves), 3),
        habits=tuple(_lessons(match.rules, graded, views)),
        best_moment=max(merits, key=merits.__getitem__, default=None),
    )
