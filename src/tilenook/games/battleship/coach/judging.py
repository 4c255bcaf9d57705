"""How many shots a move wasted."""

from collections.abc import Sequence

import numpy as np

from tilenook.core.advice import MAX_CANDIDATES, Appraisal, Candidate, Praise
from tilenook.core.chance import Dice
from tilenook.games.battleship.coach import reasons
from tilenook.games.battleship.coach.comparing import Aim, Search, difference
from tilenook.games.battleship.coach.remarks import WellAimed
from tilenook.games.battleship.coach.units import IN_A_LESSON, move_phrase, pack_heat
from tilenook.games.battleship.engine.attack_model import AttackModel
from tilenook.games.battleship.engine.bots import NODES_TO_PLAY, aim
from tilenook.games.battleship.engine.flat_map import Floats
from tilenook.games.battleship.engine.planning import merits, search_worth
from tilenook.games.battleship.notation import write_move
from tilenook.games.battleship.pieces import MISS, Fire, Move, Place, around
from tilenook.games.battleship.view import View, hits

_NOISE = 0.15
"""In shots: how far two good ways to search may differ."""
_COST_OF_A_SHOT = 16 / (1 - _NOISE)
"""A shot that cannot hit is just a blunder."""
_ON_THE_TRAIL, _PATIENCE, _LEAST = 0.15, 0.8, 0.35
_OBVIOUS, _POOR = 0.9, 0.3
_NEARLY_AS_GOOD = 0.6
"""The power that turns a cell's share of the best cell's worth into its share of a shot."""


def appraise(
    model: AttackModel, before: View, move: Move, after: View | None, level: str
) -> Appraisal:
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
        _usefulness(model, chances, before, level),
    )
    loss = round(100 * max(float(chances[salvo].mean() - chances[played].mean()), 0.0), 6)
    shots = _shots_lost(useful, salvo, played)
    best = Fire(tuple(map(model.cell, salvo))) if loss or shots else move
    gaps = np.sort(useful[salvo]) - np.sort(useful[played])
    noise = 0 if level == IN_A_LESSON else _NOISE
    cost = (
        _COST_OF_A_SHOT * min(float(np.maximum(gaps - noise, 0).sum()), shots) / len(played) ** 0.5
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
            oversight = str(Search(before).open_hits[0])
    return Appraisal(
        best=write_move(best, options),
        loss=loss,
        cost=cost,
        reason=reason,
        evaluation=evaluation,
        luck=luck,
        shown_loss=shots,
        candidates=_candidates(
            model, before, chances, useful, (salvo if loss or shots else played, played)
        ),
        oversight=oversight,
        praise=None if shots else _praise(model, before, move, chances, useful),
        heat=pack_heat(model.in_reading_order(chances)),
    )


def _usefulness(model: AttackModel, chances: Floats, view: View, level: str) -> Floats:
    """How much of a well-aimed shot's work each cell does, in searching or in sinking.

    Both must be done sooner or later, so putting off a sure hit for a good search loses little.
    But one who stays away has abandoned the ship, and will not win by searching.
    """
    possible = chances > 0
    shares = np.zeros(len(chances))
    struck = around(*(cell for cell, mark in view.shots if mark != MISS))
    away = next((n for n, shot in enumerate(reversed(view.shots)) if shot.cell in struck), 0)
    is_waiting = model.odds.wounded[possible].max(initial=0) > _ON_THE_TRAIL
    left = 0 if level == IN_A_LESSON else _PATIENCE ** (1 + max(away - view.shots_due, 0))
    patience = max(left, _LEAST) if is_waiting else 1
    for worth, weight in (search_worth(model), patience), (model.odds.wounded, 1):
        if top := worth[possible].max(initial=0):
            shares += weight * possible * worth / top
    return np.asarray(np.clip(np.maximum(shares, chances), 0, 1) ** _NEARLY_AS_GOOD)


def _candidates(
    model: AttackModel, view: View, chances: Floats, useful: Floats, moves: Sequence[list[int]]
) -> tuple[Candidate, ...]:
    """The best move and the one played, with the engine's next choices if they are single shots.

    A choice is left out if it would put a search above a likelier shot at a wounded ship.
    """
    best, played = moves
    liking = np.where(chances > 0, merits(model, chances), -1)
    liked = [at for at in np.argsort(-liking, kind="stable")[:MAX_CANDIDATES] if chances[at]]
    follows, others = model.odds.wounded > chances / 2, list[int]()

    def is_puzzling(*pair: int) -> bool:
        low, high = sorted(pair, key=chances.__getitem__)
        return bool(follows[high] and not follows[low] and useful[low] > useful[high])

    for at in () if best[1:] else liked:
        listed = [*best, *played, *others]
        if at not in listed and not any(is_puzzling(at, each) for each in listed):
            others.append(at)
    shots = dict.fromkeys(
        map(tuple, [best, *([at] for at in others[: MAX_CANDIDATES - 2]), played])
    )

    def candidate(cells: list[int]) -> Candidate:
        move, lost = Fire(tuple(map(model.cell, cells))), _shots_lost(useful, best, cells)
        text, called = write_move(move, view.options), move_phrase(move, view.options)
        percent = round(100 * float(chances[cells].mean()), 1)
        return Candidate(text, percent, {"shots_lost": lost}, "" if called == text else called)

    found = (candidate(list(cells)) for cells in shots)
    return tuple(sorted(found, key=lambda each: float(each.facts["shots_lost"] or 0)))


def _shots_lost(useful: Floats, best: list[int], played: list[int]) -> float:
    return round(max(float(useful[best].sum() - useful[played].sum()), 0.0), 3)


def _praise(
    model: AttackModel, view: View, move: Fire, chances: Floats, useful: Floats
) -> Praise | None:
    """For a best shot, where most of those that a player would think of were faults.

    Whether it hit is only luck.
    """
    search, played = Search(view), list(map(model.index, move.cells))
    cells = search.beside_open_hits() or view.untried
    others = [at for at in map(model.index, cells) if at not in played]
    chance, poor = float(chances[played].mean()), useful[played].min() - useful[others] > _POOR
    if chance > _OBVIOUS or any(map(search.line_to, move.cells)) or 2 * poor.sum() <= len(others):
        return None
    usual = float(chances[others].mean())
    told = WellAimed(view.options.rules, move.cells, round(chance, 4), round(usual, 4))
    return Praise(chance - usual, told.phrase) if others[1:] and chance > usual else None
