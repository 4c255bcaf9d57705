"""Grades and hints for a person, who will play on as people do."""

from collections.abc import Sequence
from typing import NamedTuple

from tilenook.core.advice import Appraisal, Candidate, Praise
from tilenook.core.engine import Hint, Ranking, Rated
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.games.twenty48.board import (
    Board,
    Move,
    empty_cells,
    is_cornered,
    is_stuck,
    largest,
    most_points,
    slide,
)
from tilenook.games.twenty48.coach import hints, levels, reasons
from tilenook.games.twenty48.coach.comparing import difference, merit, risk_of_losing
from tilenook.games.twenty48.coach.levels import LEVELS, OF_HINTS, Level
from tilenook.games.twenty48.coach.remarks import WellSeen
from tilenook.games.twenty48.engine.human_rater import HumanRater
from tilenook.games.twenty48.engine.rater import NODES, Rater, raised_to_points
from tilenook.games.twenty48.options import Options
from tilenook.games.twenty48.rules import View

_AS_GOOD = 0.25
"""A move that the strong engine puts within this percentage of its best is no fault."""
_TIMES_THE_ENGINE = 3
"""Past a beginner's level, no move loses more than this many times what the engine would."""
_GROSS = 15
"""Players with no corner range up to the engine's strength, so such a loss of its is theirs too."""
_OPENING_TILE, _ROOMY, _IN_THE_OPENING = 128, 4, 0.5
"""Such players mend an untidy opening more easily than the models do."""
_MAX_SCORE_AT_STAKE = 30_000
"""One who has scored more will go further than the models do, in proportion."""
_OUT_OF_THE_CORNER = 0.85
"""People find their way back to a corner less well than the model players do."""
_SNAKE_GAMES = 16, 160
"""A few show whether a move may be a fault, and more show how bad it is."""
_WORTH_A_LOOK = 0.02
_FAULT = 3
"""The loss, in percent, at which an inaccuracy begins."""
_COST_OF_A_RISK = 30
_MERIT_OF_A_WIN = 1000


class Outlook(NamedTuple):
    """What the moves of a position are worth to a player."""

    further: float
    """The points still to come after the best."""
    stake: float
    losses: dict[Move, int]
    """In whole percent of the stake, best first. Grades, tables and sentences all go by these."""


class Coach:
    def __init__(self, options: Options, engine: Rater) -> None:
        self._engine, self._people = engine, HumanRater(options)
        self._percent_fours = options.percent_fours

    def level_for(self, views: Sequence[View]) -> str:
        return levels.level_for(views, self._people)

    def hint(self, view: View) -> Hint:
        board = view.board
        learned = self._values(board, LEVELS[OF_HINTS], None)
        if not (values := learned):
            searched = raised_to_points(board, self._engine.rate(board, NODES["best"]))
            values = _as_advised(board, searched, None)
        if not values:
            raise IllegalMove(_("No move is left."))
        best, *others = self._ranked(board, values)
        rated = (Rated(m.value, slide(board, m)[1], round(values[m], 1)) for m in (best, *others))
        losses = self.outlook(view, OF_HINTS).losses if learned else dict.fromkeys(others, 1)
        worse = [move for move in others if losses[move]]
        found = next(filter(None, (self.reason(board, move, best) for move in worse)), None)
        level = [move for move in others if not losses[move]]
        chance = self._engine.solved_chances(board).get(best)
        return hints.hint(board, Ranking(tuple(rated)), found, level, chance)

    def outlook(self, view: View, level: str, played: Move | None = None) -> Outlook:
        """It has no losses if there is no network for the board."""
        board, kind = view.board, LEVELS[level]
        values = self._values(board, kind, played)
        moves, further = self._ranked(board, values), max(values.values(), default=0)
        stake = min(view.score, _MAX_SCORE_AT_STAKE) + further + 1
        percents = {move: 100 * max(values[moves[0]] - values[move], 0) / stake for move in moves}
        if moves and (played is None or round(percents.get(played, 0))):
            percents = self._second_opinion(board, kind, percents) | {moves[0]: 0}
        if moves and self._engine.wins(board, moves[0]):
            percents = {
                move: 0 if self._engine.wins(board, move) else max(percents[move], _FAULT)
                for move in moves
            }
        ranked = sorted(moves, key=percents.__getitem__)
        return Outlook(further, stake, {move: round(percents[move]) for move in ranked})

    def best_first(self, board: Board, level: str) -> list[Move]:
        """By the level's network alone, which is quick."""
        return self._ranked(board, self._values(board, LEVELS[level], None))

    def reason(self, board: Board, played: Move, better: Move) -> reasons.Difference | None:
        if self._engine.wins(board, better):
            return reasons.MissedWin(played, better)
        return difference(board, played, better, self._percent_fours)

    def appraise(self, before: View, move: Move, after: View | None, level: str) -> Appraisal:
        board, kind = before.board, LEVELS[level or OF_HINTS]
        further, stake, losses = self.outlook(before, level or OF_HINTS, move)
        if move not in losses:
            if move in before.legal_moves and not losses:
                return self._appraise_risk(before, move)
            return Appraisal(None, 0, 0, None, before.score + further, 0)
        percent, wins = losses[move], self._engine.wins(board, move)
        best = next(iter(losses)) if percent else move
        finals = {
            each: before.score + max(further - losses[each] * stake / 100, slide(board, each)[1])
            for each in dict.fromkeys((best, *losses))
        }
        reason = None
        if percent:
            reason = self.reason(board, move, best) or reasons.NothingPlain(move, best)
        oversight = _oversight(board, reason)
        if reason and reason.habit and (gained := merit(board, reason)):
            reason = reasons.TradeOff(move, best, reason.phrase, gained.phrase)
        luck = kind.reach * self._people.luck(board, move, after, kind.network) if after else 0
        over = after is not None and (is_stuck(after.board) or wins)
        chances = self._engine.solved_chances(board)
        return Appraisal(
            best=best.value if len(losses) > 1 else None,
            loss=round(finals[best] - finals[move], 1),
            cost=_cost(percent),
            reason=reason,
            evaluation=after.score if after and over else finals[move] + luck,
            luck=luck,
            shown_loss=percent,
            candidates=tuple(
                Candidate(
                    each.value,
                    round(float(final), 1),
                    {"share": 100 - losses[each]},
                    remark=hints.solved(each, chances.get(each)),
                )
                for each, final in finals.items()
            ),
            oversight=oversight,
            praise=None if percent else self._praise(before, move, level or OF_HINTS, losses),
        )

    def _values(self, board: Board, kind: Level, played: Move | None) -> dict[Move, float]:
        values = self._people.rate(board, kind.network)
        for games in _SNAKE_GAMES if kind.keeps_to_a_snake and played in values else ():
            if played and values[played] < (1 - _WORTH_A_LOOK) * max(values.values()):
                values = self._people.rate_for_a_snake(board, kind.network, games)
        if kind.network != "freestyle":
            values = _as_advised(board, values, played)
        return {move: kind.reach * value for move, value in values.items()}

    def _ranked(self, board: Board, values: dict[Move, float]) -> list[Move]:
        return sorted(values, key=lambda m: (self._engine.wins(board, m), values[m]), reverse=True)

    def _second_opinion(
        self, board: Board, kind: Level, percents: dict[Move, float]
    ) -> dict[Move, float]:
        """Losses in percent, held to what the hint and the strong engine make of each move."""
        hinted = self.best_first(board, OF_HINTS)[0]
        values = self._engine.rate(board, NODES["hard"])
        is_opening = largest(board) <= _OPENING_TILE and len(empty_cells(board)) >= _ROOMY

        def held(move: Move, percent: float) -> float:
            engine = 100 * (1 - values[move] / (max(values.values()) or 1))
            if engine < _AS_GOOD or move == hinted:
                return 0
            if kind.network == "freestyle" and engine > _GROSS:
                percent = max(percent, engine / _TIMES_THE_ENGINE)
            if kind.network == "beginner":
                return percent
            return min(percent, _TIMES_THE_ENGINE * engine) * (_IN_THE_OPENING if is_opening else 1)

        return {move: held(move, percent) for move, percent in percents.items()}

    def _praise(self, view: View, move: Move, level: str, losses: dict[Move, int]) -> Praise | None:
        """For passing over a fault that looked as good, with as many points and the corner held."""
        board, others = view.board, [each for each in losses if each != move]
        if self._engine.wins(board, move):
            return Praise(_MERIT_OF_A_WIN, WellSeen(move, move).phrase)
        if not others or losses[other := others[0]] < _FAULT or largest(board) < 32:
            return None
        slid, points = slide(board, other)
        if points < slide(board, move)[1] or not is_cornered(slid):
            return None
        # Only now is it worth judging the other move as closely as one that was played.
        lead, found = self.outlook(view, level, other).losses, self.reason(board, other, move)
        if not found or lead[move] or lead[other] < _FAULT:
            return None
        return Praise(lead[other], WellSeen(move, other, found.phrase).phrase)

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
            return Appraisal(best.value, loss, _cost(_FAULT), reason, score, 0, oversight="win")
        if len(set(risks.values())) == 1:
            return Appraisal(None, 0, 0, None, score, 0)
        more = risks[move] - risks[best]
        found = reasons.RiskedLosing(move, best, risks[move], risks[best]) if more else None
        cost = more and max(_COST_OF_A_RISK * more, _cost(_FAULT))
        return Appraisal(best.value, 100 * more, cost, found, score, 0)


def _cost(percent: int) -> int:
    """An inaccuracy loses from 3%, a mistake from 6% and a blunder from 8%."""
    return min(max(2 * percent - 1, 0), 100)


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
