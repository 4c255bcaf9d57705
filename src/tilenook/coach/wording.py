"""The coach's reviews, comments and hints in words, for the app, the report and the pages."""

import math
import re
from collections.abc import Sequence
from typing import Any

from tilenook import catalog
from tilenook.coach.review import FAULTS, Grade, GradedMove, Lesson, PlayerSummary, Review
from tilenook.coach_part import Units
from tilenook.core.advice import Candidate, Habit, Reason
from tilenook.core.engine import Hint
from tilenook.core.language import N_, _, format_number, ngettext
from tilenook.core.match import AnyMatch
from tilenook.core.remarks import read_phrase, say
from tilenook.core.rules import AnyRules
from tilenook.core.text import format_moves, format_points, sentence_case, sentences
from tilenook.store.summary import summarise

MOVE_HEADINGS = N_("Turn"), N_("Player"), N_("Move"), N_("Grade"), N_("Loss"), N_("Better")
FAULTS_LISTED = 10
NO_FAULT = N_("No single move cost enough to be called a mistake.")
LUCK = N_("Luck is what chance gave above or below its average, and does not affect the grades.")
CARDS_HEADING = N_("Words to learn")
GRADE_NAMES: dict[Grade | None, str] = {
    "best": N_("best"),
    "good": N_("good"),
    "inaccuracy": N_("inaccuracy"),
    "mistake": N_("mistake"),
    "blunder": N_("blunder"),
}
_VERDICTS: dict[Grade | None, str] = {
    "inaccuracy": N_("An inaccuracy, which cost {loss}."),
    "mistake": N_("A mistake, which cost {loss}."),
    "blunder": N_("A blunder, which cost {loss}."),
}
_GRADES: tuple[Grade, ...] = "best", "good", *FAULTS
_MAX_MOVE_LENGTH = 48


def units_of(rules: AnyRules) -> Units:
    return catalog.spec(rules.name).coach.units(rules)


def habit_of(game: str, code: str) -> Habit | None:
    return next((habit for habit in catalog.spec(game).coach.habits if habit.code == code), None)


def people(match: AnyMatch) -> list[int]:
    """The seats that a review is about: the people's, or in a game of bots, all."""
    seats = range(match.rules.seats)
    return [seat for seat in seats if not match.header.players[seat].bot] or list(seats)


def only_person(match: AnyMatch) -> int | None:
    found = [seat for seat, player in enumerate(match.header.players) if not player.bot]
    return found[0] if len(found) == 1 else None


def shown_names(match: AnyMatch) -> list[str]:
    """The only person in a game is "You", unless they gave a name."""
    own = only_person(match)
    return [
        _("You") if seat == own and player.name == f"Player {seat + 1}" else match.names[seat]
        for seat, player in enumerate(match.header.players)
    ]


def people_first(match: AnyMatch) -> list[int]:
    return list(dict.fromkeys([*people(match), *range(match.rules.seats)]))


def headline(match: AnyMatch) -> str:
    summary = summarise(match)
    spec = catalog.spec(summary.game)
    return _("{game}, {variant}: {moves}, score {scores}, {standing}").format(
        game=_(spec.title),
        variant=spec.scoring.name_variant(summary.variant),
        moves=format_moves(summary.moves),
        scores=" : ".join(map(str, summary.scores)),
        standing=summary.standing,
    )


def result_line(match: AnyMatch) -> str:
    """How the game went, in sentences that name no file."""
    outcome, names, moves = match.outcome, shown_names(match), format_moves(match.moves)
    if len(names) == 1:
        message = _("The score was {score:,} after {moves}.")
        told = message.format(score=outcome.scores[0], moves=moves)
        return sentences(told, _("The game was won.") if outcome.winners else "")
    scoring = catalog.spec(match.rules.name).scoring
    seat = next(iter(outcome.winners), 0) if match.resigned is None else match.resigned
    if not outcome.finished:
        told = _("After {moves}, the game is not over: {scores}.")
    elif match.resigned is not None and match.moves:
        told = _("{name} resigned after {moves}: {scores}.")
    elif match.resigned is not None:
        told = _("{name} resigned before the first move.")
    elif len(outcome.winners) != 1:
        told = _("It was a draw after {moves}: {scores}.")
    elif len(names) > 2:
        told = _("{name} won after {moves}: {scores}.")
    else:
        return _("{name} won by {won} to {lost:,}, after {moves}.").format(
            name=names[seat],
            won=scoring.format_score(outcome.scores[seat]),
            lost=outcome.scores[1 - seat],
            moves=scoring.format_metric(outcome.metric[seat]) if scoring.fewer_is_better else moves,
        )
    scores = scoring.format_scores(names, outcome.scores)
    return told.format(name=names[seat], moves=moves, scores=scores)


def is_graded(review: Review, seat: int) -> bool:
    return any(review.players[seat].grades.values())


def no_lesson(review: Review, seat: int) -> str:
    if is_graded(review, seat):
        return _("No one habit cost enough to make a lesson.")
    if not any(graded.seat == seat for graded in review.moves):
        return _("There is nothing to grade, as no move was made.")
    return _(
        "There is nothing to grade. A move gets a grade only if there was a choice, "
        "and the record tells all that its player could see."
    )


def level_note(match: AnyMatch, review: Review) -> str:
    note = catalog.spec(match.rules.name).coach.describe_level(review.level)
    players = (review.players[seat] for seat in people(match))
    is_short = any(each.accuracy is None and each.grades for each in players)
    return sentences(
        note, _("A player with few graded moves gets no accuracy.") if is_short else ""
    )


def warnings(match: AnyMatch, review: Review, *, for_guest: bool = False) -> list[str]:
    spec, names = catalog.spec(match.rules.name), match.names
    remarks = spec.coach.review_remarks(match.view(0), names)
    if for_guest:  # The host's own warnings name the host's files.
        if spec.coach.review_warnings(match.header, 0):
            return [_("A file of the host's has changed, so some grades may be unfair."), *remarks]
        return remarks
    refused = sum(bool(graded.objection) for graded in review.moves)
    return [*spec.coach.review_warnings(match.header, refused), *match.header.warnings, *remarks]


def summary_headings() -> list[str]:
    best, good = (sentence_case(name_grade(grade)) for grade in _GRADES[:2])
    return [_("Accuracy"), best, good, _("Inaccuracies"), _("Mistakes"), _("Blunders"), _("Luck")]


def summary_cells(summary: PlayerSummary, units: Units) -> list[str]:
    """A player's row, under `summary_headings`."""
    accuracy = (
        "-"
        if summary.accuracy is None or not units.has_accuracy
        else format_number(summary.accuracy, ".1f")
    )
    counts = (format_number(summary.grades.get(grade, 0)) for grade in _GRADES)
    if units.luck:
        return [accuracy, *counts, _filled(_(units.luck), summary.luck)]
    points = round(summary.luck)
    return [accuracy, *counts, ("-" if points < 0 else "+") + format_points(abs(points))]


def _filled(pattern: str, fact: Any) -> str:
    """As `pattern.format(fact)`, with the reader's separators in a number."""
    if isinstance(fact, str):
        return pattern.format(fact)
    return re.sub(r"\{:?(.*?)\}", lambda spec: format_number(fact, spec[1]), pattern)


def lesson_title(rules: AnyRules, lesson: Lesson) -> str:
    habit = habit_of(rules.name, lesson.habit)
    return _(habit.title) if habit else ""


def lesson_sentences(rules: AnyRules, review: Review, lesson: Lesson) -> str:
    """How often, an example, and what to do instead."""
    habit, units = habit_of(rules.name, lesson.habit), units_of(rules)
    assert habit
    found = [review.moves[number - 1] for number in lesson.moves]
    loss, turns = found[0].shown_loss, len(found)
    if turns == 1:
        told = _("That was at {turn}, and it cost {loss}.")
    elif units.adds_up:
        told = _("That happened on {turns}, such as {turn}, and it cost {loss} in all.")
        # A chance that was missed again could have been taken only once.
        loss = sum(each.shown_loss for each in found if units.repeats_add_up or not each.part_of)
    else:
        told = _("That happened on {turns}. The worst, at {turn}, cost {loss}.")
    told = told.format(turns=_format_turns(turns), turn=found[0].turn_name, loss=units.loss(loss))
    lasting = next(filter(None, map(_lasting, found)), "")
    return sentences(_(habit.fault), told, lasting, say(lesson.evidence), _(habit.remedy))


def habit_to_mend(game: str, review: Review, seat: int) -> Habit | None:
    """That of the first lesson or, if there is none, of the costliest fault."""
    found: list[Lesson | GradedMove] = [*review.players[seat].lessons, *review.worst(1, [seat])]
    return habit_of(game, found[0].habit) if found else None


def next_time(rules: AnyRules, review: Review, seat: int) -> str:
    """The one thing to do in the next game."""
    if not is_graded(review, seat):
        return ""
    if habit := habit_to_mend(rules.name, review, seat):
        advice = f"{_(habit.title)}."
    elif review.worst(1, [seat]):
        advice = _("Compare two moves before you make one.")
    elif cards := review.cards(seat):
        advice = _("Find a place for the word {word}.").format(word=cards[0].subject)
    else:
        advice = _(catalog.spec(rules.name).coach.next_step)
    return _("One thing to do next time: {advice}").format(advice=advice)


def _lasting(graded: GradedMove) -> str:
    reason = read_phrase(graded.why) if graded.later_moves else None
    return reason.lasting(graded.later_moves + 1) if isinstance(reason, Reason) else ""


def _format_turns(turns: int) -> str:
    return ngettext("{n:,} turn", "{n:,} turns", turns).format(n=turns)


def best_moment(review: Review, seat: int, name: str = "") -> str:
    """With no `name`, it is said to the player themselves."""
    number = review.players[seat].best_moment
    graded = review.moves[number - 1] if number else None
    if graded is None or graded.praise is None:
        return ""
    told = (
        _("{name}'s best moment came at {turn}.") if name else _("Your best moment came at {turn}.")
    )
    return sentences(told.format(name=name, turn=graded.turn_name), graded.praise.sentence)


def short(move: str, most: int = 0) -> str:
    """A fleet or a salvo can run to many lines."""
    most = most or _MAX_MOVE_LENGTH
    return move if len(move) <= most else move[: most - 3].rstrip() + "..."


def move_cells(
    review: Review, graded: GradedMove, names: Sequence[str], units: Units
) -> list[object]:
    """A move's row, under MOVE_HEADINGS. It has only what the summary and the lessons count."""
    grade = name_grade(graded.grade)
    if graded.part_of:
        grade = _("see {turn}").format(turn=review.moves[graded.part_of - 1].turn_name)
    is_counted = graded.cost and (units.repeats_add_up or not graded.part_of)
    loss = units.loss(graded.shown_loss) if is_counted else ""
    better = short(graded.best_name) if graded.cost else ""
    return [graded.turn_name, names[graded.seat], short(graded.move_name), grade, loss, better]


def moves_note(rows: Sequence[GradedMove]) -> str:
    """What would puzzle a reader of these moves' rows."""
    same = _(
        "A row that points to another move missed the same chance, which is graded only there."
    )
    summed = _("That grade goes by what all of those turns lost.")
    unsure = _(
        "A grade counts only the loss that the coach is sure of, so a larger loss can have a "
        "milder grade."
    )
    costly = [each for each in rows if each.cost and not each.part_of]
    mildest = min((each.total_loss for each in costly if each.is_fault), default=math.inf)
    is_uneven = any(each.total_loss > mildest for each in costly if not each.is_fault)
    is_joined, adds_up = any(each.part_of for each in rows), any(each.later_loss for each in rows)
    return sentences(same * is_joined, summed * (is_joined and adds_up), unsure * is_uneven)


def name_grade(grade: Grade | None) -> str:
    return _(GRADE_NAMES[grade]) if grade else "-"


def explanation(graded: GradedMove, units: Units, *, briefly: bool = False) -> str:
    """What the coach says of a move."""
    if graded.best is None:
        return _("This move is not graded.")
    if graded.grade == "best":
        if expert_note(graded):
            return _("The best move among the words that you know.")
        return _("The best move.")
    better, loss = short(graded.best_name), units.loss(graded.shown_loss)
    if not graded.cost:
        return _("A good move. The coach's choice is {move}.").format(move=better)
    if graded.part_of:
        told = _("This is part of a longer oversight, and here it cost {loss}.")
    elif not graded.is_fault:
        told = _("A fair move, but {move} is better by {loss}.")
    elif graded.later_loss:
        told = _("This cost {loss}, and began an oversight that cost {total} over {turns}.")
    else:
        told = _(_VERDICTS[graded.grade])
    turns, total = _format_turns(graded.later_moves + 1), units.loss(graded.total_loss)
    is_worst = graded.later_moves and not graded.later_loss
    again = _("The same chance was missed on {turns}.") if is_worst else ""
    return sentences(
        told.format(move=better, loss=loss, total=total, turns=turns),
        graded.reason,
        "" if briefly else say(graded.account),
        _lasting(graded) or again.format(turns=turns),
    )


def comment(rules: AnyRules, graded: GradedMove) -> str:
    """What is said as soon as a move is made. A fault's answer is kept back, for another try."""
    units, habit = units_of(rules), habit_of(rules.name, graded.habit)
    if graded.grade is None:
        return ""
    if not graded.is_fault:
        return sentences(explanation(graded, units, briefly=True), expert_note(graded))
    verdict = _(_VERDICTS[graded.grade]).format(loss=units.loss(graded.shown_loss))
    return sentences(verdict, _(habit.fault) if habit else "")


def hint_step(hint: Hint, step: int) -> str:
    """The steps count from 1."""
    count = len(hint.steps)
    told = _("Hint: {advice}") if step == count else _("Hint {step} of {count}: {advice}")
    return told.format(advice=say(hint.steps[step - 1]), step=step, count=count)


def hint_label(hint: Hint | None, step: int) -> str:
    """What asking for a hint will do, once so many steps have been given."""
    if hint is None or step >= len(hint.steps):
        return _("Hint")
    return _("Show the move") if step + 1 == len(hint.steps) else _("Show where")


def candidate_headings(units: Units) -> list[str]:
    return [_("Move"), *(_(column.heading) for column in units.columns)]


def candidate_cells(candidate: Candidate, units: Units) -> list[str]:
    facts = {"value": candidate.value, **candidate.facts}
    cells = (
        "" if (fact := facts.get(column.fact)) is None else _filled(column.format, fact)
        for column in units.columns
    )
    return [short(candidate.name), *cells]


def candidate_facts(candidate: Candidate, units: Units) -> str:
    pairs = zip(units.columns, candidate_cells(candidate, units)[1:], strict=True)
    return ", ".join(
        _(column.brief).format(cell=cell) for column, cell in pairs if cell and not column.is_long
    )


def candidate_line(candidate: Candidate, units: Units) -> str:
    name = short(candidate.name)
    return f"{name}: {candidate_facts(candidate, units)}. {candidate.note}".strip()


def expert_note(graded: GradedMove) -> str:
    """A clearly better move, where it needs a word that the player is not held to."""
    expert = graded.expert
    if expert is None or expert.move in (graded.move, *(each.move for each in graded.candidates)):
        return ""
    told = _("A play to learn from: {move}, for {points}.")
    return sentences(
        told.format(move=expert.name, points=format_points(int(expert.facts.get("score") or 0))),
        expert.note,
    )


def suggestions(graded: GradedMove) -> list[Candidate]:
    """The best moves, and then any that has a word to learn."""
    return [*graded.candidates, *([graded.expert] if graded.expert and expert_note(graded) else [])]
