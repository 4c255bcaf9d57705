"""A review as plain text, for `tilenook review`."""

import textwrap
from collections.abc import Iterator

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.review import GradedMove, Review
from tilenook.core.match import AnyMatch
from tilenook.core.text import counted, printable
from tilenook.drawing.columns import aligned

_SHORT_GAME = 60
_WIDTH = 78


def text_report(match: AnyMatch, review: Review, *, every_move: bool) -> str:
    return "\n\n".join(_paragraphs(match, review, every_move))


def _paragraphs(match: AnyMatch, review: Review, every_move: bool) -> Iterator[str]:
    units = catalog.spec(match.rules.name).units
    names = [player.name for player in match.header.players]

    def about(graded: GradedMove, detail: str) -> str:
        heading = f"Move {graded.number}, {names[graded.seat]}: {wording.short(graded.move)}"
        return f"{_wrapped(heading)}\n{_wrapped(detail, indent='  ')}"

    yield printable(wording.headline(match))
    yield from (_wrapped(f"Warning: {warning}") for warning in wording.warnings(match, review))
    players = zip(names, review.players, strict=True)
    yield aligned(
        ["Player", *wording.SUMMARY_HEADINGS],
        ([name, *wording.summary_cells(summary, units)] for name, summary in players),
    )
    worst = review.worst(wording.FAULTS_LISTED)
    yield "The costliest moves, worst first:" if worst else wording.NO_FAULT
    yield from (about(graded, wording.explanation(graded, units)) for graded in worst)
    if match.moves > _SHORT_GAME and not every_move:
        yield f"Add --all to list all {counted(match.moves, 'move')}."
    elif match.moves:
        yield aligned(wording.MOVE_HEADINGS, (wording.move_cells(m, names) for m in review.moves))
    yield from (about(graded, f"Note: {graded.note}") for graded in review.moves if graded.note)


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(printable(text), _WIDTH, initial_indent=indent, subsequent_indent=indent)
