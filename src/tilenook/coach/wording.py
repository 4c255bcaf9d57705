"""A review in words, for the app, the printed report and the pages alike."""

from collections.abc import Sequence

from tilenook import catalog
from tilenook.coach.review import FAULTS, Grade, GradedMove, Lesson, PlayerSummary, Review
from tilenook.core.advice import Candidate, Habit
from tilenook.core.match import AnyMatch
from tilenook.core.rules import AnyRules
from tilenook.core.text import counted
from tilenook.game_parts import Units
from tilenook.store.summary import summarise

SUMMARY_HEADINGS = "Accuracy", "Best", "Good", "Inaccuracies", "Mistakes", "Blunders", "Luck"
MOVE_HEADINGS = "Turn", "Player", "Move", "Grade", "Loss", "Better"
FAULTS_LISTED = 10
NO_FAULT = "The coach found no mistake."
LUCK = "Luck is what chance gave above or below its average, and does not affect the grades."
CARDS_HEADING = "Words to learn"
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
        "You" if seat == own and player.name == f"Player {seat + 1}" else player.name
        for seat, player in enumerate(match.header.players)
    ]


def people_first(match: AnyMatch) -> list[int]:
    return list(dict.fromkeys([*people(match), *range(match.rules.seats)]))


def headline(match: AnyMatch) -> str:
    summary = summarise(match)
    spec = catalog.spec(summary.game)
    variant = spec.scoring.name_variant(summary.variant)
    return (
        f"{spec.title}, {variant}: {counted(summary.moves, 'move')}"
        f", score {' : '.join(map(str, summary.scores))}, {summary.standing}"
    )


def result_line(match: AnyMatch) -> str:
    """How the game went, in sentences that name no file."""
    outcome, names, moves = match.outcome, shown_names(match), counted(match.moves, "move")
    if len(names) == 1:
        ending = " The game was won." * bool(outcome.winners)
        return f"The score was {outcome.scores[0]:,} after {moves}.{ending}"
    spec = catalog.spec(match.rules.name)
    scores = spec.scoring.format_scores(names, outcome.scores)
    if not outcome.finished:
        return f"After {moves}, the game is not over: {scores}."
    if match.resigned is not None:
        when = f"after {moves}: {scores}" if match.moves else "before the first move"
        return f"{names[match.resigned]} resigned {when}."
    if len(names) == 2 and len(outcome.winners) == 1:
        seat = outcome.winners[0]
        won, lost = spec.scoring.format_score(outcome.scores[seat]), f"{outcome.scores[1 - seat]:,}"
        took = (
            f"{outcome.metric[seat]:,} {spec.scoring.metric}"
            if spec.scoring.fewer_is_better
            else moves
        )
        return f"{names[seat]} won by {won} to {lost}, after {took}."
    winner = f"{names[outcome.winners[0]]} won" if len(outcome.winners) == 1 else "It was a draw"
    return f"{winner} after {moves}: {scores}."


def is_graded(review: Review, seat: int) -> bool:
    return any(review.players[seat].grades.values())


def no_lesson(review: Review, seat: int) -> str:
    if is_graded(review, seat):
        return "No mistake came often enough, or cost enough, to make a lesson."
    if not any(graded.seat == seat for graded in review.moves):
        return "There is nothing to grade, as no move was made."
    return (
        "There is nothing to grade. A move gets a grade only if there was a choice, "
        "and the record tells all that its player could see."
    )


def level_note(match: AnyMatch, review: Review) -> str:
    return catalog.spec(match.rules.name).coach.describe_level(review.level)


def warnings(match: AnyMatch, review: Review, *, for_guest: bool = False) -> list[str]:
    spec, names = catalog.spec(match.rules.name), [each.name for each in match.header.players]
    remarks = spec.coach.review_remarks(match.view(0), names)
    if for_guest:  # The host's own warnings name the host's files.
        changed = bool(spec.coach.review_warnings(match.header, 0))
        return [
            "A file of the host's has changed, so some grades may be unfair."
        ] * changed + remarks
    refused = sum(bool(graded.objection) for graded in review.moves)
    return [*spec.coach.review_warnings(match.header, refused), *match.header.warnings, *remarks]


def summary_cells(summary: PlayerSummary, units: Units) -> list[str]:
    """A player's row, under SUMMARY_HEADINGS."""
    accuracy = (
        "-" if summary.accuracy is None or not units.has_accuracy else f"{summary.accuracy:.1f}"
    )
    counts = (f"{summary.grades.get(grade, 0):,}" for grade in _GRADES)
    return [accuracy, *counts, units.luck.format(summary.luck)]


def lesson_title(rules: AnyRules, lesson: Lesson) -> str:
    habit = habit_of(rules.name, lesson.habit)
    return habit.title if habit else ""


def lesson_sentences(rules: AnyRules, review: Review, lesson: Lesson) -> str:
    """How often, an example, and what to do instead."""
    habit, units = habit_of(rules.name, lesson.habit), units_of(rules)
    assert habit
    found = [review.moves[number - 1] for number in lesson.moves]
    fault = habit.fault[0].lower() + habit.fault[1:]
    worst, loss = found[0].turn_name, units.loss(found[0].total_loss)
    if len(found) == 1:
        turns = found[0].later_moves + 1
        when = f"For {turns} turns from {worst}" if turns > 1 else f"At {worst}"
        return f"{when}, {fault}, and it cost {loss}. {habit.remedy}"
    times = "Twice" if len(found) == 2 else f"On {len(found):,} turns"
    if units.adds_up:
        total = units.loss(sum(graded.total_loss for graded in found))
        return f"{times} {fault}, worst at {worst}. That cost {total} in all. {habit.remedy}"
    return f"{times} {fault}. The worst, at {worst}, cost {loss}. {habit.remedy}"


def best_moment(review: Review, seat: int) -> str:
    number = review.players[seat].best_moment
    graded = review.moves[number - 1] if number else None
    if graded is None or graded.praise is None:
        return ""
    return f"Your best moment came at {graded.turn_name}. {graded.praise.sentence}"


def short(move: str) -> str:
    """A fleet or a salvo can run to many lines."""
    return move if len(move) <= _MAX_MOVE_LENGTH else move[: _MAX_MOVE_LENGTH - 3].rstrip() + "..."


def move_cells(graded: GradedMove, names: Sequence[str], units: Units) -> list[object]:
    """A move's row, under MOVE_HEADINGS."""
    better = [units.loss(graded.shown_loss), short(graded.best_name)] if graded.cost else ["", ""]
    about = graded.turn_name, names[graded.seat], short(graded.move_name), graded.grade or "-"
    return [*about, *better]


def a_fault(grade: Grade | None) -> str:
    return f"{'an' if grade == 'inaccuracy' else 'a'} {grade}"


def explanation(graded: GradedMove, units: Units) -> str:
    """What the coach says of a move."""
    if graded.best is None:
        return "This move is not graded."
    if graded.grade == "best":
        return "The best everyday move." if expert_note(graded) else "The best move."
    better, loss = short(graded.best_name), units.loss(graded.total_loss)
    if not graded.is_fault:
        return (
            f"A good move. The coach's choice{'' if graded.cost else ', by a hair,'} is {better}."
        )
    if graded.part_of:
        return f"The same oversight goes on. {graded.reason}"
    fault = a_fault(graded.grade).capitalize()
    if graded.later_moves:
        turns = counted(graded.later_moves + 1, "turn")
        cost = f"cost {loss} in all" if units.repeats_add_up else f"cost {loss} on the worst one"
        return f"{fault} that went on for {turns}, and {cost}. {graded.reason}"
    return f"{fault}, which cost {loss}. {graded.reason}"


def candidate_headings(units: Units) -> list[str]:
    return ["Move", *(column.heading for column in units.columns)]


def candidate_cells(candidate: Candidate, units: Units) -> list[str]:
    facts = {"value": candidate.value, **candidate.facts}
    cells = (
        "" if (fact := facts.get(column.fact)) is None else column.format.format(fact)
        for column in units.columns
    )
    return [short(candidate.name or candidate.move), *cells]


def candidate_facts(candidate: Candidate, units: Units) -> str:
    pairs = zip(units.columns, candidate_cells(candidate, units)[1:], strict=True)
    return ", ".join(
        f"{column.heading.lower()} {cell}" for column, cell in pairs if cell and not column.is_long
    )


def candidate_line(candidate: Candidate, units: Units) -> str:
    name = short(candidate.name or candidate.move)
    return f"{name}: {candidate_facts(candidate, units)}. {candidate.note}".strip()


def expert_note(graded: GradedMove) -> str:
    """The best move of all, where it is beyond the player's level."""
    expert = graded.expert
    if expert is None or expert.move in (graded.move, *(each.move for each in graded.candidates)):
        return ""
    score = f" for {expert.facts['score']}" if expert.facts.get("score") else ""
    return f"An expert might play {expert.name or expert.move}{score}. {expert.note}".strip()


def suggestions(graded: GradedMove) -> list[Candidate]:
    """The best moves, and then any that only an expert would find."""
    return [
        *graded.candidates,
        *([graded.expert] if graded.expert and expert_note(graded) else []),
    ]
