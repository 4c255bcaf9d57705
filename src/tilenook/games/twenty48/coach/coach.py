"""Grades and hints for a person, who will play on as people do."""

from collections.abc import Sequence
from statistics import fmean

from tilenook.core.advice import Appraisal, Candidate, Praise
from tilenook.core.engine import Hint, Ranking, Rated
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.games.twenty48.board import (
    Board,
    Move,
    empty_cells,
    is_stuck,
    largest,
    most_points,
    slide,
)
from tilenook.games.twenty48.coach import reasons
from tilenook.games.twenty48.coach.comparing import difference, is_cornered, risk_of_losing
from tilenook.games.twenty48.coach.reasons import GoodSlide
from tilenook.games.twenty48.coach.units import roughly
from tilenook.games.twenty48.engine.human_levels import STRONG
from tilenook.games.twenty48.engine.human_rater import HumanRater
from tilenook.games.twenty48.engine.rater import NODES, Rater, raised_to_points
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import View

_BEGINNER_TILES, _CASUAL_TILES = 900, 1800
"""The sum of a game's last tiles, below which each level judges it."""
_SELDOM = 0.3
"""A player whose largest tile is in a corner less often than this keeps to none."""
_COST_OF_A_PERCENT = 2.0
_NOISE = 0.2
"""In percent of the final score."""
_AS_GOOD = 0.25
"""A move that the strong engine puts within this percentage of its best is no fault."""
_TIMES_THE_ENGINE = 3
"""Past a beginner's level, no move loses more than this many times what the engine would."""
_GROSS = 15
"""Players with no corner range up to the engine's strength, so such a loss of its is theirs too."""
_OPENING_TILE, _ROOMY, _IN_THE_OPENING = 128, 4, 0.5
"""Such players mend an untidy opening more easily than the models do."""
_MAX_SCORE_AT_STAKE = 30_000
"""Without a limit, no move of a very long game could be a blunder."""
_OUT_OF_THE_CORNER = 0.85
"""People find their way back to a corner less well than the model players do."""
_MAX_COST = 100
_LEAST_FAULT = 5
_COST_OF_A_RISK = 30


class Coach:
    def __init__(self, options: Options, engine: Rater) -> None:
        self._engine, self._people = engine, HumanRater(options)
        self._percent_fours, self._size = options.percent_fours, options.size

    def level_for(self, views: Sequence[View]) -> str:
        last = views[-1].board
        tiles = sum(map(sum, last))
        if self._size != 4:
            return ""
        if tiles < _BEGINNER_TILES:
            return "beginner" if is_stuck(last) else "casual"
        if fmean(is_cornered(view.board) for view in views) < _SELDOM:
            return "freestyle"
        return "casual" if tiles < _CASUAL_TILES else STRONG

    def hint(self, view: View) -> Hint:
        board = view.board
        learned = self._people.rate(board, STRONG)
        values = learned or raised_to_points(board, self._engine.rate(board, NODES["best"]))
        if not values:
            raise IllegalMove(_("No move is left."))
        moves = self._best_first(board, values := _as_advised(board, values, None))
        rated = (Rated(m.value, slide(board, m)[1], round(values[m], 1)) for m in moves)
        best, *others = moves
        other = next(iter(others), best)
        lead = values[best] - values[other]
        if not others:
            advice = GoodSlide("only", best, other)
        elif self._engine.wins(board, best):
            advice = GoodSlide("wins", best, other)
        elif found := self._contrast(board, best, others):
            advice = GoodSlide("", best, other, why=found.phrase)
        elif learned and lead > _NOISE / 100 * values[best]:
            advice = GoodSlide("leads", best, other, round(lead))
        else:
            advice = GoodSlide("level", best, other)
        return Hint(best.value, advice.phrase, Ranking(tuple(rated)))

    def appraise(self, before: View, move: Move, after: View | None, level: str) -> Appraisal:
        board, level = before.board, level or STRONG
        values = self._people.rate(board, level)
        if move not in values:
            if move in before.legal_moves and not values and move is not Move.CONTINUE:
                return self._appraise_risk(before, move)
            return Appraisal(None, 0, 0, None, before.score + max(values.values(), default=0), 0)
        if level != "freestyle":
            values = _as_advised(board, values, move)
        moves = self._best_first(board, values)
        best, stake = moves[0], min(before.score, _MAX_SCORE_AT_STAKE) + max(values.values()) + 1
        loss, missed_win = max(values[best] - values[move], 0), self._engine.wins(board, best)
        if self._engine.wins(board, move):
            best, loss, missed_win = move, 0, False
        percent = 100 * loss / stake
        if percent > _NOISE:
            percent = self._second_opinion(board, move, level, percent)
            loss = percent * stake / 100 or loss
        cost = min(_COST_OF_A_PERCENT * max(percent - _NOISE, 0), _MAX_COST)
        if missed_win:
            cost, loss = max(cost, _LEAST_FAULT), max(loss, 1)
        outlook, values[move] = values[move], max(values[best] - loss, slide(board, move)[1])
        reason: reasons.Difference | None = None
        if cost >= _LEAST_FAULT:
            finals = (roughly(before.score + values[each], 3) for each in (move, best))
            reason = reasons.MissedWin(move, best) if missed_win else None
            reason = reason or difference(board, move, best, self._percent_fours)
            reason = reason or reasons.TwoOutcomes(move, best, *finals)
        luck = self._people.luck(board, move, after, level) if after else 0
        over = after is not None and (is_stuck(after.board) or self._engine.wins(board, move))
        return Appraisal(
            best=best.value if moves[1:] else None,
            loss=round(loss, 1),
            cost=cost,
            reason=reason,
            evaluation=after.score if after and over else before.score + outlook + luck,
            luck=luck,
            candidates=tuple(
                Candidate(m.value, round(before.score + values[m], 1))
                for m in self._best_first(board, values)
            ),
            oversight=_oversight(board, reason),
            praise=self._praise(board, moves, values, stake) if move == best else None,
        )

    def _best_first(self, board: Board, values: dict[Move, float]) -> list[Move]:
        return sorted(values, key=lambda m: (self._engine.wins(board, m), values[m]), reverse=True)

    def _contrast(
        self, board: Board, best: Move, others: Sequence[Move]
    ) -> reasons.Difference | None:
        found = (difference(board, other, best, self._percent_fours) for other in others)
        return next(filter(None, found), None)

    def _second_opinion(self, board: Board, move: Move, level: str, percent: float) -> float:
        """A loss in percent, held to what the hint and the strong engine make of the move."""
        hinted = _as_advised(board, self._people.rate(board, STRONG), None)
        values = self._engine.rate(board, NODES["hard"])
        engine = 100 * (1 - values[move] / max(values.values()))
        if engine < _AS_GOOD or hinted[move] == max(hinted.values()):
            return 0
        if level == "freestyle" and engine > _GROSS:
            percent = max(percent, engine / _TIMES_THE_ENGINE)
        if level == "beginner":
            return percent
        is_opening = largest(board) <= _OPENING_TILE and len(empty_cells(board)) >= _ROOMY
        return min(percent, _TIMES_THE_ENGINE * engine) * (_IN_THE_OPENING if is_opening else 1)

    def _praise(
        self, board: Board, moves: Sequence[Move], values: dict[Move, float], stake: float
    ) -> Praise | None:
        """A choice is to a player's credit if the next best move was a fault."""
        best, *others = moves
        if self._engine.wins(board, best):
            return Praise(_MAX_COST * stake, GoodSlide("won", best, best).phrase)
        lead = values[best] - values[others[0]] if others else 0
        if _COST_OF_A_PERCENT * 100 * lead / stake < _LEAST_FAULT or largest(board) < 32:
            return None
        found = difference(board, others[0], best, self._percent_fours)
        why = found.phrase if found else ""
        told = GoodSlide("best" if others[1:] else "best of two", best, others[0], round(lead), why)
        return Praise(lead, told.phrase)

    def _appraise_risk(self, before: View, move: Move) -> Appraisal:
        """With no network for the board, only the risk of losing at once and a win are sure."""
        board, score = before.board, before.score + slide(before.board, move)[1]
        risks = {
            m: risk_of_losing(slide(board, m)[0], self._percent_fours) for m in before.legal_moves
        }
        best = min(risks, key=lambda m: (not self._engine.wins(board, m), risks[m], m != move))
        if self._engine.wins(board, best):
            if best == move:
                return Appraisal(move.value, 0, 0, None, score, 0)
            reason = reasons.MissedWin(move, best)
            loss = 100 * risks[move]
            return Appraisal(best.value, loss, _LEAST_FAULT, reason, score, 0, oversight="win")
        if len(set(risks.values())) == 1:
            return Appraisal(None, 0, 0, None, score, 0)
        more = risks[move] - risks[best]
        found = reasons.RiskedLosing(move, best, risks[move], risks[best]) if more else None
        cost = more and max(_COST_OF_A_RISK * more, _LEAST_FAULT)
        return Appraisal(best.value, 100 * more, cost, found, score, 0)


def _oversight(board: Board, reason: reasons.Difference | None) -> str:
    """While the same tiles stay unmerged, those above them do not change."""
    if isinstance(reason, reasons.MissedMerge | reasons.NotLinedUp) and reason.tile >= 16:
        return f"{reason.tile} under {_sum_above(board, reason.tile)}"
    if isinstance(reason, reasons.WedgedTile):
        return f"{reason.neighbours} under {_sum_above(board, max(reason.neighbours))}"
    return "win" * isinstance(reason, reasons.MissedWin)


def _sum_above(board: Board, limit: int) -> int:
    return sum(tile for row in board for tile in row if tile > limit)


def _as_advised(board: Board, values: dict[Move, float], played: Move | None) -> dict[Move, float]:
    """A player who held their corner is told to leave it only for a large gain."""
    leaving = {move for move in values if not is_cornered(slide(board, move)[0])}
    if not is_cornered(board) or played in leaving or len(leaving) == len(values):
        return values
    ready = most_points(board)
    later = {move: max(values[move] - ready, 0) for move in leaving}
    return {m: value - (1 - _OUT_OF_THE_CORNER) * later.get(m, 0) for m, value in values.items()}
