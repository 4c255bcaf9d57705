"""A review as one page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import Any

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.html_graph import graph
from tilenook.coach.review import Review, Verdict
from tilenook.core.match import AnyMatch
from tilenook.drawing.svg import BETTER, PLAYED, Mark, safe, tag

_MOST_FINDINGS = 10
_MOST_ROWS = 2000
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def html_page(match: AnyMatch, review: Review) -> str:
    title = f"{catalog.entry(match.game.name).title} review"
    style = files("tilenook.coach").joinpath("html_page.css").read_text(encoding="utf-8")
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<link rel="icon" href="data:,">',
            _text("title", f"{title}: {', '.join(p.name for p in match.header.players)}"),
            tag("style", style),
            tag("main", "\n".join([_text("h1", title), *_Body(match, review).parts()])),
            "</html>\n",
        ]
    )


class _Body:
    def __init__(self, match: AnyMatch, review: Review) -> None:
        self._match, self._review = match, review
        self._entry = catalog.entry(match.game.name)
        self._names = [player.name for player in match.header.players]

    def parts(self) -> Iterator[str]:
        match, review, units = self._match, self._review, self._entry.units
        findings = review.worst(_MOST_FINDINGS)
        yield _text("p", wording.headline(match), class_="muted")
        for name in ("title", "description", "note"):
            if name in match.header.tags:
                yield _text("p", match.header.tags[name], class_="muted")
        for warning in wording.warnings(match, review):
            yield _text("p", warning, class_="warning")
        yield tag("div", "".join(map(self._account, range(match.game.seats))), class_="accounts")
        if review.verdicts:
            yield _text("h2", f"{units.evaluation}, by move")
            yield tag("div", graph(review, units, findings), class_="card graph")
        yield _text("h2", "The costliest moves" if findings else wording.NO_FAULT)
        wanted = {verdict.number for verdict in findings}
        views = {step.number: step.before for step in match.steps() if step.number in wanted}
        for rank, verdict in enumerate(findings, 1):
            yield self._finding(rank, verdict, views[verdict.number])
        yield _text("h2", "The last position")
        yield tag("div", self._figures(match.view(0), []), class_="card")
        yield from self._moves()

    def _account(self, seat: int) -> str:
        accuracy, *cells = wording.account_cells(self._review.accounts[seat], self._entry.units)
        pairs = zip(wording.ACCOUNT_HEADINGS[1:], cells, strict=True)
        key = tag("svg", tag("path", d="M0 5h28", class_=f"line seat{seat}"), width=28, height=10)
        parts = (
            tag("h3", f"{key} {_text('bdi', self._names[seat])}"),
            tag("p", f"{_text('strong', accuracy)} accuracy", class_="accuracy"),
            tag("dl", "".join(_text("dt", name) + _text("dd", cell) for name, cell in pairs)),
        )
        return tag("section", "".join(parts), class_="card")

    def _finding(self, rank: int, verdict: Verdict, view: Any) -> str:
        game = self._match.game
        marks = [
            Mark(game.read_move(verdict.move), "Played", PLAYED),
            Mark(game.read_move(verdict.best or verdict.move), "Better", BETTER),
        ]
        badge = _text("span", rank, class_=f"badge {verdict.grade}")
        name = _text("bdi", self._names[verdict.seat])
        parts = (
            tag("h3", f"{badge} Move {verdict.number:,}, {name}"),
            _text("p", wording.explanation(verdict, self._entry.units)),
            _text("p", f"Note: {verdict.note}", class_="muted") if verdict.note else "",
            self._figures(view, marks),
        )
        return tag("section", "".join(parts), class_="card", id=f"m{verdict.number}")

    def _figures(self, view: Any, marks: Sequence[Mark[Any]]) -> str:
        figures = self._entry.part("picture").figures(self._match.game, view, self._names, marks)
        drawn = (tag("figure", svg + _text("figcaption", caption)) for caption, svg in figures)
        return tag("div", "".join(drawn), class_="figures")

    def _moves(self) -> Iterator[str]:
        verdicts: Iterable[Verdict] = self._review.verdicts
        if self._match.moves > _MOST_ROWS:
            verdicts = sorted(self._review.worst(_MOST_ROWS), key=lambda verdict: verdict.number)
            yield _text("h2", f"The {len(verdicts):,} costliest moves, in order")
        else:
            yield _text("h2", "Every move")
        headings = "No.", "Player", "Move", "Grade", "Loss", "Better", "Comment"
        rows = [tag("tr", "".join(_text("th", name) for name in headings))]
        yield tag("div", tag("table", "\n".join([*rows, *map(self._row, verdicts)])), class_="card")

    def _row(self, verdict: Verdict) -> str:
        note = f"Note: {verdict.note}" if verdict.note else ""
        cells = (
            *(verdict.number, self._names[verdict.seat], wording.short(verdict.move)),
            *(verdict.grade or "-", *wording.loss_cells(verdict)),
            " ".join(filter(None, [verdict.reason, verdict.objection, note])),
        )
        return tag("tr", "".join(_text("td", cell) for cell in cells), class_=verdict.grade or "")


def _text(name: str, text: object, **attributes: object) -> str:
    return tag(name, safe(text), **attributes)
