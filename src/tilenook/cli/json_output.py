"""What `--json` prints. Scripts rely on these keys, whatever the store calls its fields."""

from typing import TYPE_CHECKING

from tilenook.core.match import AnyMatch

if TYPE_CHECKING:
    from tilenook.coach.review import Review
    from tilenook.store.scores import Score
    from tilenook.store.summary import Summary


def game_json(game: "Summary") -> dict[str, object]:
    return {
        "id": game.id,
        "game": game.game,
        "rules": game.rules,
        "variant": game.variant,
        "players": game.players,
        "scores": game.scores,
        "finished": game.finished,
        "winners": game.winners,
        "moves": game.moves,
        "position": game.position,
        "help": game.help,
        "daily": game.daily,
        "played": game.played,
    }


def score_json(score: "Score") -> dict[str, object]:
    return {
        "game": score.game,
        "variant": score.variant,
        "score": score.score,
        "won": score.won,
        "player": score.player,
        "opponents": score.opponents,
        "help": score.help,
        "daily": score.daily,
        "played": score.played,
        "game_id": score.game_id,
    }


def review_json(match: AnyMatch, game_id: int | None, review: "Review") -> dict[str, object]:
    from tilenook.coach.wording import FAULTS_LISTED, warnings

    return {
        "id": game_id,
        "game": match.rules.name,
        "players": [player.name for player in match.header.players],
        "accuracy": [player.accuracy for player in review.players],
        "luck": [player.luck for player in review.players],
        "warnings": warnings(match, review),
        "worst": [graded.number for graded in review.worst(FAULTS_LISTED)],
        "moves": [
            {
                "number": m.number,
                "seat": m.seat + 1,
                "move": m.move,
                "best": m.best,
                "loss": m.loss,
                "grade": m.grade,
                "cost": m.cost,
                "reason": m.reason,
                "evaluation": m.evaluation,
                "luck": m.luck,
                "note": m.note,
                "objection": m.objection,
            }
            for m in review.moves
        ],
    }
