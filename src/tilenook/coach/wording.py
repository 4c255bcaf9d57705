"""The phrases that the app, the printed report and the HTML page share."""

from collections.abc import Sequence

from tilenook import catalog
from tilenook.coach.review import FAULTS, Grade, GradedMove, PlayerSummary, Review
from tilenook.core.match import AnyMatch
from tilenook.core.text import counted
from tilenook.game_spec import Units
from tilenook.store.summary import summarise

SUMMARY_HEADINGS = "Accuracy", "Best", "Good", "Inaccuracies", "Mistakes", "Blunders", "Luck"
MOVE_HEADINGS = "No.", "Player", "Move", "Grade", "Loss", "Better"
FAULTS_LISTED = 10
NO_FAULT = "The coach found no mistake."
_GRADES: tuple[Grade, ...] = "best", "good", *FAULTS
_MAX_MOVE_LENGTH = 24


def headline(match: AnyMatch) -> str:
    summary = summarise(match)
    return (
        f"{catalog.spec(summary.game).title}, {summary.variant}: {counted(summary.moves, 'move')}"
        f", score {' : '.join(map(str, summary.scores))}, {summary.standing}"
    )


def summary_cells(summary: PlayerSummary, units: Units) -> list[str]:
    """A player's row, under SUMMARY_HEADINGS."""
    accuracy = "-" if summary.accuracy is None else f"{summary.accuracy:.1f}"
    counts = (f"{summary.grades.get(grade, 0):,}" for grade in _GRADES)
    return [accuracy, *counts, units.luck.format(summary.luck)]


def short(move: str) -> str:
    """A fleet or a salvo can run to many lines."""
    return move if len(move) <= _MAX_MOVE_LENGTH else move[: _MAX_MOVE_LENGTH - 3].rstrip() + "..."


def move_cells(graded: GradedMove, names: Sequence[str]) -> list[object]:
    """A move's row, under MOVE_HEADINGS."""
    better = [f"{graded.loss:,.1f}", short(graded.best or "")] if graded.loss else ["", ""]
    return [graded.number, names[graded.seat], short(graded.move), graded.grade or "-", *better]


def a_fault(grade: Grade | None) -> str:
    return f"{'an' if grade == 'inaccuracy' else 'a'} {grade}"


def explanation(graded: GradedMove, units: Units) -> str:
    """What the coach says of a move."""
    if graded.best is None:
        return "Not graded: it was forced, or cannot be judged."
    if graded.grade == "best":
        return "The best move."
    if not graded.cost:
        return f"A good move, within the search's noise of {short(graded.best)}."
    loss = units.loss.format(graded.loss)
    if graded.is_fault:
        return f"{a_fault(graded.grade).capitalize()}, losing {loss}. {graded.reason}"
    return f"A good move, {loss} short of {short(graded.best)}."


def warnings(match: AnyMatch, review: Review) -> list[str]:
    """Why an imported game's grades may be unfair."""
    refused = sum(bool(graded.objection) for graded in review.moves)
    return catalog.spec(match.rules.name).review_warnings(match.header, refused)
