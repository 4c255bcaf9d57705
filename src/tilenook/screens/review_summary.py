"""What a review says of a whole game, for the players who are followed."""

from collections.abc import Sequence

from msgspec import Struct

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.learning import lesson_address
from tilenook.coach.review import GradedMove, Review
from tilenook.coach_part import Units
from tilenook.core.language import _
from tilenook.core.match import AnyMatch
from tilenook.core.text import sentence_case

_MAX_POINTS, _MAX_LISTED = 600, 100


class Lesson(Struct, frozen=True):
    title: str
    """Empty for the best moment."""
    text: str
    at: int


class Finding(Struct, frozen=True):
    at: int
    seat: int
    grade: str
    grade_name: str
    turn: str
    move: str
    loss: str
    evaluation: float


class ReviewSummary(Struct, frozen=True):
    seat: int
    """Whose lessons and graph these are."""
    warnings: tuple[str, ...]
    level_note: str
    luck_note: str
    headings: tuple[str, ...]
    figures: tuple[tuple[int, tuple[str, ...]], ...]
    """Each seat with its row under the headings, this one's first."""
    is_graded: bool
    lessons: tuple[Lesson, ...]
    no_lesson: str
    next_time: str
    lesson_address: str
    """Where Learn teaches that."""
    words_title: str
    words: tuple[tuple[str, str], ...]
    """Each with its meaning."""
    worst: tuple[Finding, ...]
    no_fault: str
    graph_title: str
    graph_top: float | None
    graph: tuple[tuple[int, float], ...]


def summary_of(
    match: AnyMatch, review: Review, seats: Sequence[int], *, is_own: bool, for_guest: bool
) -> ReviewSummary:
    """The costliest moves are those of all the `seats`, and the rest is the first one's."""
    seat, rules, units = seats[0], match.rules, wording.units_of(match.rules)
    player, own = review.players[seat], [each for each in review.moves if each.seat == seat]
    lessons = [
        Lesson(
            wording.lesson_title(rules, each),
            wording.lesson_sentences(rules, review, each),
            each.moves[0] - 1,
        )
        for each in player.lessons
    ]
    if player.best_moment:
        name = "" if is_own else match.names[seat]
        lessons.append(Lesson("", wording.best_moment(review, seat, name), player.best_moment - 1))
    is_taught = catalog.spec(rules.name).coach.teacher and not for_guest
    habit = wording.habit_to_mend(rules.name, review, seat) if is_taught else None
    order = dict.fromkeys([seat, *wording.people_first(match)])
    return ReviewSummary(
        seat,
        tuple(wording.warnings(match, review, for_guest=for_guest)),
        wording.level_note(match, review),
        _(wording.LUCK),
        tuple(wording.summary_headings()),
        tuple((at, tuple(wording.summary_cells(review.players[at], units))) for at in order),
        wording.is_graded(review, seat),
        tuple(lessons),
        "" if player.lessons else wording.no_lesson(review, seat),
        wording.next_time(rules, review, seat),
        lesson_address(rules.name, habit.code) if habit else "",
        _(wording.CARDS_HEADING),
        tuple((card.subject, card.explanation) for card in review.cards(seat)),
        tuple(_finding(each, units) for each in review.worst(_MAX_LISTED, seats)),
        _(wording.NO_FAULT),
        _(units.evaluation),
        units.max_evaluation,
        tuple((m.number - 1, m.evaluation) for m in own[:: len(own) // _MAX_POINTS + 1] + own[-1:]),
    )


def _finding(graded: GradedMove, units: Units) -> Finding:
    return Finding(
        graded.number - 1,
        graded.seat,
        graded.grade or "",
        wording.name_grade(graded.grade),
        sentence_case(graded.turn_name),
        wording.short(graded.move_name),
        units.loss(graded.total_loss),
        graded.evaluation,
    )
