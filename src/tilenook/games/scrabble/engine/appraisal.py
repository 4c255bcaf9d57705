"""Judging a move from what its player could see, and keeping luck apart from it."""

from statistics import fmean

import numpy as np

from tilenook.core.chance import Dice, seed_from
from tilenook.core.engine import USUAL, Appraisal, Progress
from tilenook.games.scrabble.board import Move, Pass, Play, fit
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.candidates import leading_moves, shortlist
from tilenook.games.scrabble.engine.dtypes import POINT
from tilenook.games.scrabble.engine.endgame import Solver, is_endgame
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.engine.reasons import endgame_reason, reason
from tilenook.games.scrabble.engine.simulation import lead, simulate, winning_chance
from tilenook.games.scrabble.notation import write_move
from tilenook.games.scrabble.rules import View
from tilenook.games.scrabble.tiles import without

_NODES = 18_000
_ENDGAME_NODES = 60_000
_SEED = seed_from("appraisal")
_COST_OF_A_POINT = 0.5
"""In an even game, a point is worth about half a percent of the chance of winning."""
_MIN_MARGIN = 1.0
_UNSOLVED_MARGIN = 5.0
_BLUNDER = 15.0
_IMAGINED_DRAWS = 200


def appraise(
    position: KernelPosition, before: View, move: Move, after: View | None, progress: Progress
) -> Appraisal:
    if isinstance(move, Play):
        move = fit(before.board, move)
    spent = "" if isinstance(move, Pass) else move.tiles
    hidden = not isinstance(move, Play | Pass) and move.unknown
    if not before.rack_known or hidden or without(spent, before.rack):
        return Appraisal(None, 0, 0, "", _standing(position, before, move, after), 0)
    position.load(before)
    judge = _judge_endgame if is_endgame(before) else _judge
    best, loss, cost, why, chance = judge(position, move, progress)
    luck = _luck(position, before, without(before.rack, spent), after) if after else 0.0
    if after and after.turn is None:
        chance = _result(lead(after))
    return Appraisal(best, loss, cost, why, 100 * chance, luck)


Comparison = tuple[str | None, float, float, str, float]


def _judge(position: KernelPosition, move: Move, progress: Progress) -> Comparison:
    plays = shortlist(position, leading_moves(position, avoid_slurs=True))
    listed = list(map(position.move_of, plays))
    forced = listed == [move] == [Pass()]
    if move not in listed:
        plays, listed = np.append(plays, position.play_of(move)), [*listed, move]
    played = listed.index(move)
    node_budget = NodeBudget(position.workspace, USUAL, _NODES, progress)
    values, errors, chances, openings = simulate(position, plays, node_budget, _SEED, kept={played})
    best = int(values.argmax())
    loss = float(values[best] - values[played])
    cost = _cost(loss, _MIN_MARGIN + 1.5 * max(errors[played], errors[best]))
    opened = float(openings[played] - openings[best])
    why = reason(position, plays[played], plays[best], loss, opened) if cost else ""
    return None if forced else write_move(listed[best]), loss, cost, why, float(chances[played])


def _judge_endgame(position: KernelPosition, move: Move, progress: Progress) -> Comparison:
    forced = not len(position.placements()) and move == Pass()
    solver = Solver(position, NodeBudget(position.workspace, USUAL, _ENDGAME_NODES, progress))
    best = played = next(solver.ranked(avoid_slurs=True, until=0.7))
    if position.move_of(best.play) != move:
        played = solver.value_of(position.play_of(move))
    if played.spread >= best.spread:
        best = played
    exact = best.exact and played.exact
    loss = best.spread - played.spread
    cost = _cost(loss, 0 if exact else _UNSOLVED_MARGIN)
    if exact and _result(best.spread) > _result(played.spread):
        cost = max(cost, _BLUNDER)
    why = endgame_reason(position, played, best) if cost else ""
    name = None if forced else write_move(position.move_of(best.play))
    return name, loss, cost, why, _result(played.spread)


def _cost(loss: float, margin: float) -> float:
    return _COST_OF_A_POINT * max(0.0, float(loss - margin))


def _result(spread: int) -> float:
    return 0.5 if spread == 0 else float(spread > 0)


def _standing(position: KernelPosition, before: View, move: Move, after: View | None) -> float:
    """The chance of winning in percent from the scores alone, for a move that is not judged."""
    if after and after.turn is None:
        return 100 * _result(lead(after))
    score = position.rules.preview(before, move).score if isinstance(move, Play) else 0
    return 100 * float(winning_chance(before, np.array(score)))


def _luck(position: KernelPosition, before: View, kept: str, after: View) -> float:
    """What the new rack's best move is worth on the new board, less the mean over other draws."""
    count = len(after.rack) - len(kept)
    if count <= 0 or after.turn is None or not after.rack_known or without(kept, after.rack):
        return 0.0
    position.load(after)

    def worth(rack: str) -> float:
        position.hold(rack)
        return float(position.best()["value"]) / POINT

    dice, worths = Dice(_SEED), []
    for _ in range(_IMAGINED_DRAWS):
        unseen = list(before.unseen)
        worths.append(
            worth(kept + "".join(unseen.pop(dice.below(len(unseen))) for _ in range(count)))
        )
    return worth(after.rack) - fmean(worths)
