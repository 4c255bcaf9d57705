"""A review, as the browser's page for it is told."""

from collections.abc import Sequence
from typing import Any

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.review import GradedMove, Review
from tilenook.core.match import AnyMatch
from tilenook.core.rules import Step

_MAX_POINTS = 600
_MAX_LISTED = 30


def summary(
    match: AnyMatch,
    steps: Sequence[Step[Any]],
    review: Review | None,
    seats: Sequence[int],
    *,
    for_guest: bool,
) -> dict[str, object]:
    spec, names = catalog.spec(match.rules.name), wording.shown_names(match)
    known: dict[str, object] = {
        "game": spec.name,
        "title": spec.title,
        "headline": wording.result_line(match),
        "hasAnalysis": bool(spec.analysis),
        "names": names,
        "seats": seats,
        "movers": [step.seat for step in steps],
        "formats": {"record": "tilenook record", **(spec.files.game_formats if spec.files else {})},
    }
    if review is None:
        return known
    units = wording.units_of(match.rules)
    return known | {
        "warnings": wording.warnings(match, review, for_guest=for_guest),
        "level": wording.level_note(match, review),
        "headings": wording.SUMMARY_HEADINGS,
        "luck": wording.LUCK,
        "graphTitle": units.evaluation,
        "graphTop": units.max_evaluation,
        "players": [_player(match, review, seat) for seat in range(match.rules.seats)],
    }


def position(
    match: AnyMatch, steps: Sequence[Step[Any]], review: Review | None, at: int, seat: int
) -> dict[str, object]:
    """The position after so many moves, with what is said of the next. `seat` sees the last one."""
    rules, spec = match.rules, catalog.spec(match.rules.name)
    board, names = catalog.browser_board(spec.name), wording.shown_names(match)
    if at == len(steps):
        last = board.position(rules, match.view(seat), names, None)
        return {"position": last, "heading": "The last position", "text": ""}
    step, graded = steps[at], review.moves[at] if review else None
    view, move, units = step.before, rules.read_move(step.move), wording.units_of(rules)

    def mark(text: str) -> object:
        return board.mark(rules, view, rules.read_move(text), graded.heat if graded else b"")

    mover = f"{names[step.seat]} played " if names[1:] else ""
    name = wording.short(spec.coach.name_move(rules, view, move))
    known: dict[str, object] = {
        "position": board.position(rules, view, names, None),
        "heading": f"{spec.coach.name_turn(view, move, step.number).capitalize()}: {mover}{name}",
        "played": mark(step.move),
        "text": step.note and f"Note: {step.note}",
    }
    if graded is None:
        return known
    told = (
        wording.explanation(graded, units),
        graded.objection,
        wording.expert_note(graded),
        known["text"],
    )
    return known | {
        "text": " ".join(map(str, filter(None, told))),
        "grade": graded.grade,
        "better": mark(graded.best) if graded.best and graded.cost else None,
        "headings": wording.candidate_headings(units),
        "candidates": [
            {
                "cells": wording.candidate_cells(each, units),
                "mark": mark(each.move),
                "note": each.note,
                "label": "expert" * (each not in graded.candidates),
            }
            for each in wording.suggestions(graded)
        ],
    }


def _player(match: AnyMatch, review: Review, seat: int) -> dict[str, object]:
    player, units = review.players[seat], wording.units_of(match.rules)
    own = [graded for graded in review.moves if graded.seat == seat]

    def finding(graded: GradedMove) -> dict[str, object]:
        return {
            "at": graded.number - 1,
            "grade": graded.grade,
            "turn": graded.turn_name.capitalize(),
            "move": wording.short(graded.move_name),
            "loss": units.loss(graded.total_loss),
            "value": graded.evaluation,
        }

    return {
        "figures": wording.summary_cells(player, units),
        "lessons": [
            {
                "title": wording.lesson_title(match.rules, lesson),
                "text": wording.lesson_sentences(match.rules, review, lesson),
                "at": lesson.moves[0] - 1,
            }
            for lesson in player.lessons
        ],
        "isGraded": wording.is_graded(review, seat),
        "noLesson": wording.no_lesson(review, seat),
        "bestMoment": player.best_moment
        and {"text": wording.best_moment(review, seat), "at": player.best_moment - 1},
        "words": [card.explanation for card in review.cards(seat)],
        "worst": list(map(finding, review.worst(_MAX_LISTED, [seat]))),
        "faults": [graded.number - 1 for graded in own if graded.is_finding],
        "graph": [
            (m.number - 1, m.evaluation) for m in own[:: len(own) // _MAX_POINTS + 1] + own[-1:]
        ],
    }
