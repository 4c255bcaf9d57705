"""How many shots a move wasted."""

import numpy as np

from tilenook.core.advice import MAX_CANDIDATES, Appraisal, Candidate, Praise
from tilenook.core.chance import Dice
from tilenook.games.battleship.coach import reasons
from tilenook.games.battleship.coach.comparing import Aim, Search, difference
from tilenook.games.battleship.coach.remarks import Target, WellAimed
from tilenook.games.battleship.coach.units import pack_heat
from tilenook.games.battleship.engine.attack_model import AttackModel
from tilenook.games.battleship.engine.bots import NODES_TO_PLAY, aim
from tilenook.games.battleship.engine.flat_map import UNTRIED, Floats
from tilenook.games.battleship.engine.planning import merits, search_worth
from tilenook.games.battleship.notation import write_move
from tilenook.games.battleship.pieces import MISS, Fire, Move, Place, around
from tilenook.games.battleship.view import View, hits

_NOISE = 0.15
"""In shots: how far two good ways to search may differ."""
_COST_OF_A_SHOT = 16 / (1 - _NOISE)
"""A shot that cannot hit is just a blunder."""
_ON_THE_TRAIL, _PATIENCE, _LEAST = 0.15, 0.8, 0.35
_OBVIOUS = 0.9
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
    wounded, useful = (
        np.where(chances > 0, model.odds.wounded, 0),
        _usefulness(model, chances, before),
    )
    loss = round(100 * max(float(chances[salvo].mean() - chances[played].mean()), 0.0), 6)
    shots = round(max(float(useful[salvo].sum() - useful[played].sum()), 0.0), 3)
    best = Fire(tuple(map(model.cell, salvo))) if loss or shots else move
    gaps = np.sort(useful[salvo]) - np.sort(useful[played])
    cost = (
        _COST_OF_A_SHOT * min(float(np.maximum(gaps - _NOISE, 0).sum()), shots) / len(played) ** 0.5
    )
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
        praise=_praise(before, move, chances[played], chances) if not shots else None,
        heat=pack_heat(
            [chances[model.index(divmod(n, before.size))] for n in range(before.size**2)]
        ),
    )


def _usefulness(model: AttackModel, chances: Floats, view: View) -> Floats:
    """How much of a well-aimed shot's work each cell does, in searching or in sinking.

    Both must be done sooner or later, so putting off a sure hit for a good search loses nothing.
    But one who stays away has abandoned the ship, and will not win by searching.
    """
    possible = chances > 0
    shares = np.zeros(len(chances))
    struck = {near for cell, mark in view.shots if mark != MISS for near in around(cell)}
    away = next((n for n, shot in enumerate(reversed(view.shots)) if shot.cell in struck), 0)
    is_waiting = model.odds.wounded[possible].max(initial=0) > _ON_THE_TRAIL
    patience = max(_PATIENCE ** max(away - view.shots_due, 0), _LEAST) if is_waiting else 1
    for worth, weight in (search_worth(model), patience), (model.odds.wounded, 1):
        if top := worth[possible].max(initial=0):
            shares += weight * possible * worth / top
    return np.asarray(np.clip(np.maximum(shares, chances), 0, 1) ** _NEARLY_AS_GOOD)


def _candidates(
    model: AttackModel, view: View, chances: Floats, first: int
) -> tuple[Candidate, ...]:
    """Single shots, in the order of the engine's liking, each with its chance in percent."""
    liking = np.where(model.flat_map.marks == UNTRIED, merits(model, chances), -1)
    order = dict.fromkeys([first, *np.argsort(-liking, kind="stable")[:MAX_CANDIDATES].tolist()])
    is_course = view.options.rules == "course"
    shots = {Fire((model.cell(at),)): round(100 * chances[at], 1) for at in order if chances[at]}
    return tuple(
        Candidate(
            write_move(shot, view.options),
            float(value),
            called=Target(shot.cells[0]).phrase if is_course else "",
        )
        for shot, value in list(shots.items())[:MAX_CANDIDATES]
    )


def _praise(view: View, move: Fire, own: Floats, chances: Floats) -> Praise | None:
    """For a best shot that was not obvious, and that few came near. Its result is only luck."""
    chance, rivals = float(own.mean()), int((chances >= 0.9 * own.min()).sum()) - len(own)
    if not 0 < chance < _OBVIOUS:
        return None
    told = WellAimed(view.options.rules, move.cells, round(chance, 4))
    return Praise(chance / (1 + rivals), told.phrase)
