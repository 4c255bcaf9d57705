"""What `--json` prints. Scripts rely on these keys, and on the fields of a Score and a Summary."""

from typing import TYPE_CHECKING

from msgspec.structs import asdict

from tilenook.core.match import AnyMatch

if TYPE_CHECKING:
    from tilenook.coach.review import GradedMove, Review
    from tilenook.core.advice import Candidate
    from tilenook.store.scores import Score


def score_json(score: "Score") -> dict[str, object]:
    return {name: value for name, value in asdict(score).items() if name != "drawn"}


def review_json(match: AnyMatch, game_id: int | None, review: "Review") -> dict[str, object]:
    from tilenook.coach import wording

    shown_loss = wording.units_of(match.rules).json_key
    return {
        "id": game_id,
        "game": match.rules.name,
        "players": [player.name for player in match.header.players],
        "accuracy": [player.accuracy for player in review.players],
        "luck": [player.luck for player in review.players],
        "level": review.level or None,
        "warnings": wording.warnings(match, review),
        "lessons": [
            [
                {
                    "habit": lesson.habit,
                    "sentence": wording.lesson_sentences(match.rules, review, lesson),
                    "moves": lesson.moves,
                }
                for lesson in player.lessons
            ]
            for player in review.players
        ],
        "next_time": [wording.next_time(match.rules, review, s) for s in range(match.rules.seats)],
        "best_moments": [player.best_moment for player in review.players],
        "worst": [graded.number for graded in review.worst(wording.FAULTS_LISTED)],
        "moves": [_move_json(graded, shown_loss) for graded in review.moves],
    }


def _move_json(graded: "GradedMove", shown_loss: str) -> dict[str, object]:
    return {
        "number": graded.number,
        "seat": graded.seat + 1,
        "move": graded.move,
        "best": graded.best,
        "loss": graded.loss,
        **({shown_loss: graded.shown_loss} if shown_loss else {}),
        "grade": graded.grade,
        "cost": graded.cost,
        "reason": graded.reason,
        "habit": graded.habit or None,
        "part_of": graded.part_of or None,
        "evaluation": graded.evaluation,
        "luck": graded.luck,
        "note": graded.note,
        "objection": graded.objection,
        "options": list(map(_candidate_json, graded.candidates)),
        **({"expert": _candidate_json(graded.expert)} if graded.expert else {}),
    }


def _candidate_json(candidate: "Candidate") -> dict[str, object]:
    return {"move": candidate.move, "value": candidate.value, **candidate.facts}
