"""The phrases that the app, the printed report and the HTML page share."""

from pathlib import PurePath

from tilenook import catalog
from tilenook.catalog import Units
from tilenook.coach.review import FAULTS, Account, Grade, Review, Verdict
from tilenook.core.match import AnyMatch
from tilenook.core.text import counted, quoted
from tilenook.store.summary import summarise

ACCOUNT_HEADINGS = "Accuracy", "Best", "Good", "Inaccuracies", "Mistakes", "Blunders", "Luck"
NO_FAULT = "The coach found no mistake."
_GRADES: tuple[Grade, ...] = "best", "good", *FAULTS
_LONGEST_MOVE = 24


def headline(match: AnyMatch) -> str:
    summary = summarise(match)
    return (
        f"{catalog.entry(summary.game).title}, {summary.variant}: {counted(summary.moves, 'move')}"
        f", score {' : '.join(map(str, summary.scores))}, {summary.standing}"
    )


def account_cells(account: Account, units: Units) -> list[str]:
    """Under ACCOUNT_HEADINGS."""
    accuracy = "-" if account.accuracy is None else f"{account.accuracy:.1f}"
    counts = (f"{account.grades.get(grade, 0):,}" for grade in _GRADES)
    return [accuracy, *counts, units.luck.format(account.luck)]


def short(move: str) -> str:
    """A fleet or a salvo can run to many lines."""
    return move if len(move) <= _LONGEST_MOVE else move[: _LONGEST_MOVE - 3].rstrip() + "..."


def loss_cells(verdict: Verdict) -> tuple[str, str]:
    """For a table of moves: the loss and the better move, if there was one."""
    return (f"{verdict.loss:,.1f}", short(verdict.best or "")) if verdict.loss else ("", "")


def a_fault(grade: Grade | None) -> str:
    return f"{'an' if grade == 'inaccuracy' else 'a'} {grade}"


def explanation(verdict: Verdict, units: Units) -> str:
    """What the coach says of a move."""
    if verdict.best is None:
        return "Not graded: it was forced, or cannot be judged."
    if verdict.grade == "best":
        return "The best move."
    if not verdict.cost:
        return f"A good move, within the search's noise of {short(verdict.best)}."
    loss = units.loss.format(verdict.loss)
    if verdict.is_fault:
        return f"{a_fault(verdict.grade).capitalize()}, losing {loss}. {verdict.reason}"
    return f"A good move, {loss} short of {short(verdict.best)}."


def warnings(match: AnyMatch, review: Review) -> list[str]:
    """Why an imported game's grades may be unfair."""
    ours = PurePath(match.header.options.get("lexicon", ""))
    theirs = match.header.tags.get("lexicon", "")
    mend = "Give --lexicon FILE when you review or import its GCG file."
    if ours.name and theirs and theirs.lower() not in (ours.name.lower(), ours.stem.lower()):
        return [
            f"This game used the word list {quoted(theirs)} but is judged with "
            f"{quoted(ours.name)}, so the best moves may differ. {mend}"
        ]
    if ours.name and (refused := sum(bool(verdict.objection) for verdict in review.verdicts)):
        return [
            f"The word list {quoted(ours.name)} would refuse {counted(refused, 'move')}, so this "
            f"game may have used another. {mend}"
        ]
    return []
