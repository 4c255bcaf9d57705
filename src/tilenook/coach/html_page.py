"""A review as one page, with no script and nothing to fetch. review.html is its template."""

import re
from collections.abc import Sequence
from contextlib import suppress
from math import ceil, floor, log10
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.review import GradedMove, Review
from tilenook.core.errors import BadInput
from tilenook.core.language import _, format_number, language
from tilenook.core.match import AnyMatch
from tilenook.core.text import format_moves, printable, sentence_case
from tilenook.drawing.svg import BETTER, PLAYED, Mark
from tilenook.reading import read_text
from tilenook.writing import WouldLose

_MAX_ROWS = 2000
_MAX_POINTS = 800
_MAX_MEGABYTES = 50
_SIGNATURE = re.compile('content="tilenook review"|<title>[^<]+ review: ')
"""The pages of version 1.1 are known only by their titles."""


def check_is_review(path: Path) -> None:
    """The check for a file that a page is about to replace."""
    with suppress(BadInput):
        if _SIGNATURE.search(read_text(path, _MAX_MEGABYTES)[:2000]):
            return
    raise WouldLose(path, _("{path} is not the page of a tilenook review, so it was kept."))


def html_page(match: AnyMatch, review: Review, *, for_guest: bool = False) -> str:
    rules, spec = match.rules, catalog.spec(match.rules.name)
    names = wording.shown_names(match)
    graded_seats = [s for s in wording.people_first(match) if wording.is_graded(review, s)]
    findings = review.worst(wording.FAULTS_LISTED, wording.people(match))
    examples = [m.moves[0] for s in wording.people(match) for m in review.players[s].lessons]
    findings += [review.moves[n - 1] for n in examples if review.moves[n - 1] not in findings]
    findings.sort(key=lambda graded: -graded.total_loss)
    units = wording.units_of(rules)
    wanted = {graded.number for graded in findings}
    views = {step.number: step.before for step in match.steps() if step.number in wanted}

    def figures(graded: GradedMove | None) -> list[tuple[str, Markup]]:
        """A finding's position with both moves on it, or else the last position."""
        view, marks = match.view(0), []
        if graded:
            view = views[graded.number]
            marks.append(Mark(rules.read_move(graded.move), _("Move played"), PLAYED, graded.heat))
            marks.append(
                Mark(rules.read_move(graded.best or graded.move), _("Better"), BETTER, graded.heat)
            )
        drawn = spec.pictures().figures(rules, view, names, marks) if spec.pictures else ()
        return [(caption, Markup(svg)) for caption, svg in drawn]

    rows: Sequence[GradedMove] = review.moves
    if len(rows) > _MAX_ROWS:
        rows = sorted(review.worst(_MAX_ROWS), key=lambda graded: graded.number)
    templates = Environment(
        loader=PackageLoader("tilenook.coach", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("review.html").render(
        _=_,
        language=language(),
        format_number=format_number,
        sentence_case=sentence_case,
        format_moves=format_moves,
        spec=spec,
        units=units,
        match=match,
        review=review,
        names=names,
        graded_seats=graded_seats,
        for_guest=for_guest,
        findings=findings,
        figures=figures,
        rows=rows,
        wording=wording,
        graph=_graph(review, findings, units.max_evaluation) if graded_seats else None,
    )


def _graph(review: Review, findings: list[GradedMove], highest: float | None) -> dict[str, Any]:
    """The scales, and for each seat the moves that its line goes through."""
    highest = highest or max(1, *(graded.evaluation for graded in review.moves))
    step, leap = _round_step(highest / 5), _round_step(len(review.moves) / 5)
    lines = []
    for seat in range(len(review.players)):
        own = [graded for graded in review.moves if graded.seat == seat]
        kept = {m.number for m in (*own[:: len(own) // _MAX_POINTS + 1], *own[-1:], *findings)}
        lines.append([graded for graded in own if graded.number in kept])
    values = range(0, step * ceil(highest / step) + 1, step)
    return {"levels": values, "numbers": range(leap, len(review.moves) + 1, leap), "lines": lines}


def _round_step(least: float) -> int:
    """1, 2 or 5 times a power of ten."""
    power = int(10 ** floor(log10(max(least, 1))))
    return next(step for step in (power, 2 * power, 5 * power, 10 * power) if step >= least)
