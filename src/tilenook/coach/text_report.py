"""A review as plain text, for `tilenook review`."""

import textwrap
from collections.abc import Iterator

from tilenook.coach import wording
from tilenook.coach.review import GradedMove, Review
from tilenook.core.language import _, ngettext
from tilenook.core.match import AnyMatch
from tilenook.core.text import printable, sentence_case
from tilenook.drawing.columns import aligned

_SHORT_GAME = 60
_WIDTH = 78


def text_report(match: AnyMatch, review: Review, *, every_move: bool) -> str:
    return "\n\n".join(filter(None, _paragraphs(match, review, every_move)))


def _paragraphs(match: AnyMatch, review: Review, every_move: bool) -> Iterator[str]:
    units, names = wording.units_of(match.rules), match.names

    def about(graded: GradedMove, *details: str) -> str:
        turn, move = sentence_case(graded.turn_name), wording.short(graded.move_name)
        heading = f"{turn}, {names[graded.seat]}: {move}"
        return "\n".join([_wrapped(heading), *(_wrapped(each, "  ") for each in details if each)])

    def finding(graded: GradedMove) -> str:
        count = 1 + sum(not column.is_long for column in units.columns)
        rows = [wording.candidate_cells(each, units)[:count] for each in graded.candidates]
        table = rows and textwrap.indent(
            aligned(wording.candidate_headings(units)[:count], rows), "    "
        )
        meaning = graded.candidates[0].note if graded.candidates else ""
        told = about(
            graded, wording.explanation(graded, units), meaning, wording.expert_note(graded)
        )
        return f"{told}\n{table}" if table and every_move else told

    yield printable(wording.headline(match))
    yield from (
        _wrapped(_("Warning: {warning}").format(warning=warning))
        for warning in wording.warnings(match, review)
    )
    for seat in wording.people(match):
        yield from _lessons(match, review, seat)
    yield aligned(
        [_("Player"), *wording.summary_headings()],
        (
            [names[s], *wording.summary_cells(review.players[s], units)]
            for s in wording.people_first(match)
        ),
    )
    yield _wrapped(wording.level_note(match, review))
    worst = review.worst(wording.FAULTS_LISTED, wording.people(match))
    if any(wording.is_graded(review, seat) for seat in wording.people(match)):
        yield _("The costliest moves, worst first:") if worst else _(wording.NO_FAULT)
    yield from map(finding, worst)
    yield _wrapped(_(units.key)) if worst and every_move else ""
    if match.moves > _SHORT_GAME and not every_move:
        told = ngettext(
            "Add --all to list the {n:,} move.", "Add --all to list all {n:,} moves.", match.moves
        )
        yield told.format(n=match.moves)
    elif match.moves:
        yield aligned(
            list(map(_, wording.MOVE_HEADINGS)),
            (wording.move_cells(review, m, names, units) for m in review.moves),
        )
        yield _wrapped(wording.moves_note(review.moves))
    yield from (
        about(graded, _("Note: {note}").format(note=graded.note))
        for graded in review.moves
        if graded.note
    )
    for seat in wording.people(match):
        if advice := wording.next_time(match.rules, review, seat):
            yield _wrapped(f"{names[seat]}. {advice}" if wording.people(match)[1:] else advice)


def _lessons(match: AnyMatch, review: Review, seat: int) -> Iterator[str]:
    lessons = review.players[seat].lessons
    yield _wrapped(_("Lessons for {name}:").format(name=match.names[seat]))
    for number, lesson in enumerate(lessons, 1):
        sentences = _wrapped(wording.lesson_sentences(match.rules, review, lesson), "   ")
        yield f"{number}. {wording.lesson_title(match.rules, lesson)}\n{sentences}"
    yield "" if lessons else _wrapped(wording.no_lesson(review, seat))
    name = match.names[seat] if match.rules.seats > 1 else ""
    yield _wrapped(wording.best_moment(review, seat, name))
    if cards := review.cards(seat):
        lines = (_wrapped(card.explanation, "  ") for card in cards)
        yield "\n".join([f"{_(wording.CARDS_HEADING)}:", *lines])


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(printable(text), _WIDTH, initial_indent=indent, subsequent_indent=indent)
