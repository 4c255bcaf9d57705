"""How many shots a move wasted."""

import numpy as np

from tilenook.core.advice import MAX_CANDIDATES, Appraisal, Candidate, Praise
from tilenook.core.chance import Dice
from tilenook.games.battleship.coach import reasons
from tilenook.games.battleship.coach.comparing import Aim, Search, difference
from tilenook.games.battleship.coach.units import name_move, pack_heat
from tilenook.games.battleship.engine.attack_model import AttackModel
from tilenook.games.battleship.engine.bots import NODES_TO_PLAY, aim
from tilenook.games.battleship.engine.flat_map import UNTRIED, Floats
from tilenook.games.battleship.engine.planning import merits, search_worth
from tilenook.games.battleship.notation import write_move
from tilenook.games.battleship.pieces import Fire, Move, Place
from tilenook.games.battleship.view import View, hits

_NOISE = 0.15
"""In shots: how far two good ways to search may differ."""
_COST_OF_A_SHOT = 16 / (1 - _NOISE)
"""A shot that cannot hit is just a blunder."""
_NEARLY_AS_GOOD = 0.6
"""The power that turns a cell's share of the best cell's worth into its share of a shot."""


def appraise(model: AttackModel, before: View, move: Move, after: View | None) -> Appraisal:
    options = before.options
    evaluation = 100 * (1 - (after or before).enemy_hit_points / options.hit_points)
    if isinstance(move, Place):
        return Appraisal(None, 0.0, 0.0, None, evaluation, 0.0)
    played = list(map(model.index, move.cells))
    salvo, chances = aim(model, "best", len(played), Dice(0), NODES_TO_PLAY)
    luck = hits(after.last_shots) - float(chances[played].sum()) if after else 0.0
    if len(before.shots) + len(salvo) == before.size**2:
        return Appraisal(None, 0.0, 0.0, None, evaluation, luck)
    if salvo[1:]:
        model.chances(NODES_TO_PLAY)  # Choosing a salvo supposed misses that did not happen.
    wounded, useful = np.where(chances > 0, model.odds.wounded, 0), _usefulness(model, chances)
    loss = round(100 * max(float(chances[salvo].mean() - chances[played].mean()), 0.0), 6)
    shots = round(max(float(useful[salvo].sum() - useful[played].sum()), 0.0), 3)
    best = Fire(tuple(map(model.cell, salvo))) if loss or shots else move
    cost = _COST_OF_A_SHOT * max(shots / len(played) - _NOISE, 0.0)
    reason, oversight = None, ""
    if cost:
        worst = min(set(played) - set(salvo), key=useful.__getitem__)
        better = max(set(salvo) - set(played), key=lambda at: (useful[at], chances[at]))
        aims = (
            Aim(model.cell(at), float(chances[at]), float(wounded[at])) for at in (worst, better)
        )
        reason = difference(before, *aims)
        if isinstance(reason, reasons.LeftWounded):
            oversight = str(Search(before).first_open_hit)
    return Appraisal(
        best=write_move(best, options),
        loss=loss,
        cost=cost,
        reason=reason,
        evaluation=evaluation,
        luck=luck,
        shown_loss=shots,
        candidates=_candidates(model, before, chances, salvo[0]),
        oversight=oversight,
        praise=_praise(before, after, move, chances[played], wounded[played]) if not cost else None,
        heat=pack_heat(
            [chances[model.index(divmod(n, before.size))] for n in range(before.size**2)]
        ),
    )


def _usefulness(model: AttackModel, chances: Floats) -> Floats:
    """How much of a well-aimed shot's work each cell does, in searching or in sinking.

    Both must be done sooner or later, so putting off a sure hit for a good search loses nothing.
    """
    possible = chances > 0
    shares = np.zeros(len(chances))
    for worth in search_worth(model), model.odds.wounded:
        if top := worth[possible].max(initial=0):
            shares += possible * worth / top
    return np.asarray(np.clip(np.maximum(shares, chances), 0, 1) ** _NEARLY_AS_GOOD)


def _candidates(
    model: AttackModel, view: View, chances: Floats, first: int
) -> tuple[Candidate, ...]:
    """Single shots, in the order of the engine's liking, each with its chance in percent."""
    liking = np.where(model.flat_map.marks == UNTRIED, merits(model, chances), -1)
    order = dict.fromkeys([first, *np.argsort(-liking, kind="stable")[:MAX_CANDIDATES].tolist()])
    shots = {Fire((model.cell(at),)): round(100 * chances[at], 1) for at in order if chances[at]}
    return tuple(
        Candidate(write_move(shot, view.options), float(value), name=name_move(shot, view.options))
        for shot, value in list(shots.items())[:MAX_CANDIDATES]
    )


def _praise(
    before: View, after: View | None, move: Fire, chances: Floats, wounded: Floats
) -> Praise | None:
    """For finding a ship by good searching. The later that is, the more it took."""
    if after is None or not hits(after.last_shots) or wounded.any() or chances.max() == 1:
        return None
    name = name_move(move, before.options)
    return Praise(len(before.shots), f"You searched well at {name}, and found a ship.")
