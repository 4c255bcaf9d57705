"""Choosing among the best static moves by playing each on, with the unseen tiles dealt at random.

A move's static value is the prior, and rollouts correct it as far as their noise allows. A move
drops out when it is unlikely to catch the leader, so most rollouts go to the close calls.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.core.language import N_
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.dtypes import POINT, RACK
from tilenook.games.scrabble.engine.position import KernelPosition, Plays
from tilenook.games.scrabble.engine.rollouts import OURS, THEIRS, roll_out
from tilenook.games.scrabble.engine.scoreless import ending_chances
from tilenook.games.scrabble.state import View
from tilenook.kernels import reporting

Numbers = NDArray[np.float64]

_FIRST_DEALS = 10
_DEALS_TO_DROP, _SHARE_TO_DROP = 60, 1 / 6
"""No move drops out before it has had so many deals, or this share of the nodes is spent."""
_ENOUGH_DEALS = 100
"""For a fair value of a move that is kept in, though it is clearly not the best."""
_MAX_DEALS = 200_000
_DOUBT = 2.2
"""Standard deviations behind the leader at which a move drops out."""

_EARLY_SHARE = 1 / 3
"""Of the budget. More deals soon stop paying until the bag is nearly empty."""

# How far the truth tends to be from the static difference between two moves, as measured.
_REPLY_SPREAD = 0.38
"""As a share of how much their replies differ from deal to deal."""
_NEXT_TURN_SPREAD = 5.0
_LAST_SPREAD, _LATE_SPREAD = 16.0, 9.0
_SHARED_OPENINGS = 0.38
"""Of what a move offers the opponent, the share that is still there for its own player."""

_CAUTION, _CAUTION_SPREAD = 0.75, 1.5
"""How much of the risk that two turns show is borne out, and its prior in points."""
_DECIDED = 1.5
"""Log-odds. A larger lead counts as this, so that a value stays near its points."""

_WIN = 200
"""Late in the game, what a win counts for on top of the points of the final spread."""
_NARROW_FINISH = 7
"""Points. Rollouts play the endgame roughly, so a narrow result counts as partly the other."""
_LATE_SCALE = 18
_TEMPO = 24


class Estimates(NamedTuple):
    values: Numbers
    """Each move's points, on the scale of static values."""
    errors: Numbers
    """The standard deviation of each one's distance from the best."""
    chances: Numbers
    """Each move's chance of winning, from 0 to 1."""
    openings: Numbers
    """How much more the reply is worth after each than after the leader. Late on, nothing."""


def is_late(view: View) -> bool:
    """Whether the bag could be empty by the mover's next turn."""
    return view.bag <= RACK * len(view.scores)


def lead(view: View) -> int:
    others = (score for seat, score in enumerate(view.scores) if seat != view.seat)
    return view.scores[view.seat] - max(others)


def winning_chance(view: View, value: Numbers) -> Numbers:
    """The chance after a move of this value: the fewer tiles are left, the more a lead means."""
    return _logistic((lead(view) + value - _TEMPO) / _lead_scale(view.bag))


def late_value(spread: float, chance: float, best_chance: float) -> float:
    """A final spread and a chance of winning, blended on the scale of points."""
    return (spread + _WIN * (chance - best_chance)) / _point_worth(best_chance)


def late_worth(spread: float) -> float:
    """Of a game that was played on to this final spread."""
    return spread + _WIN * (1 + math.tanh(spread / _NARROW_FINISH / 2)) / 2


def simulate(
    position: KernelPosition,
    plays: Plays,
    node_budget: NodeBudget,
    seed: int,
    kept: Collection[int] = (),
    *,
    may_settle: bool = True,
) -> Estimates:
    """Estimate some moves, given best first. Those numbered in `kept` never drop out.

    If it `may_settle`, it stops as soon as the best is clear.
    """
    ends, wins = ending_chances(position, plays).T
    if not ends.any():
        return _simulate(position, plays, node_budget, seed, kept, may_settle)
    estimates = np.zeros((len(Estimates._fields), len(plays)))
    values, errors, chances, _ = estimates
    values[:] = plays["value"] / POINT
    if len(going_on := np.flatnonzero(ends < 1)):
        every = range(len(going_on))
        estimates[:, going_on] = _simulate(
            position, plays[going_on], node_budget, seed, every, may_settle
        )
    # A result has no value in points, so it is measured from the move that risks the end least.
    usual = np.lexsort((-values, ends))[0]
    chances[:] = (1 - ends) * chances + wins
    ended = values[usual] + _WIN * (chances - chances[usual])
    values[:] = np.where(ends > 0, ended, values)
    errors *= 1 - ends
    return Estimates(*estimates)


def _simulate(
    position: KernelPosition,
    plays: Plays,
    node_budget: NodeBudget,
    seed: int,
    kept: Collection[int],
    may_settle: bool,
) -> Estimates:
    late = is_late(position.view)
    position.workspace["deal_seed"] = seed
    results = [np.empty((0, 2)) for _ in plays]
    running, leader, done = list(range(len(plays))), 0, 0
    cost = 2 * len(position.view.scores) if late else len(position.view.scores)
    nodes, until = 1, 1 if late or node_budget.timed else _EARLY_SHARE
    while True:
        deals = max(_FIRST_DEALS if not done else 2, min(done // 2, nodes // cost // len(running)))
        for number in running:
            more = np.empty((deals, 2))
            with reporting(node_budget.progress, roll_out):
                roll_out(position.array, position.lexicon, plays[number], late, done, more)
            results[number] = np.concatenate([results[number], more])
        done += deals
        values, errors, *_ = _estimate(position.view, plays, results, leader)
        leader = max(running, key=lambda number: values[number])
        may_drop = done >= _DEALS_TO_DROP or node_budget.share() >= _SHARE_TO_DROP * until
        hopeful = (values + _DOUBT * errors >= values[leader]) | (not may_drop)
        running = [number for number in running if hopeful[number] or number in kept]
        settled = hopeful[running].sum() == 1 and (len(running) == 1 or done >= _ENOUGH_DEALS)
        nodes = node_budget.grant(N_("Simulating"), until)
        if not nodes or (settled and may_settle) or done >= _MAX_DEALS:
            return _estimate(position.view, plays, results, leader)


def _estimate(view: View, plays: Plays, results: list[Numbers], leader: int) -> Estimates:
    """Compare each move with the leader, deal by deal."""
    static = plays["value"] / POINT
    corrections, variances, openings = np.zeros((3, len(plays)))
    if is_late(view):
        spreads = [each[:, OURS] - each[:, THEIRS] for each in results]
        wins = [_logistic(spread / _NARROW_FINISH) for spread in spreads]
        chances = np.array([each.mean() for each in wins])
        point = _point_worth(chances[leader])
        blends = [(spread + _WIN * win) / point for spread, win in zip(spreads, wins, strict=True)]
        prior = _LAST_SPREAD if view.bag <= RACK else _LATE_SPREAD
        for number, blend in enumerate(blends):
            surprise = blend - blends[leader][: len(blend)] - (static[number] - static[leader])
            corrections[number], variances[number] = _shrunk(surprise, prior)
    else:
        leaves = static - plays["score"]
        for number, each in enumerate(results):
            differences = each - results[leader][: len(each)]
            replies = differences[:, THEIRS]
            prior = _REPLY_SPREAD * math.sqrt(replies @ replies / len(replies) + 1)
            offered, doubt = _shrunk(replies, prior)
            openings[number] = offered
            expected = leaves[number] - leaves[leader] + _SHARED_OPENINGS * offered
            gained, more_doubt = _shrunk(differences[:, OURS] - expected, _NEXT_TURN_SPREAD)
            corrections[number] = gained - (1 - _SHARED_OPENINGS) * offered
            variances[number] = more_doubt + (1 - _SHARED_OPENINGS) ** 2 * doubt
        if len(view.scores) == 2:
            corrections += _worth_of_safety(view, plays, results, leader)
    values = static + corrections - corrections.mean()
    if not is_late(view):
        chances = winning_chance(view, values)
    return Estimates(values, np.sqrt(variances), chances, openings)


def _worth_of_safety(view: View, plays: Plays, results: list[Numbers], leader: int) -> Numbers:
    """In points, what each move adds to the chance of winning by leaving less to luck.

    A player who is ahead wants quiet turns and an emptier bag, and one who is behind the opposite.
    """
    scale = _lead_scale(view.bag)
    ahead = np.clip((lead(view) + plays["value"][0] / POINT - _TEMPO) / scale, -_DECIDED, _DECIDED)
    laid = np.array([int(play["used"]).bit_count() * bool(play["length"]) for play in plays])
    worth = ahead * scale * (scale / _lead_scale(view.bag - laid) - 1)
    price = _CAUTION * (_logistic(ahead) - 0.5) / scale
    swings = [each[:, OURS] - each[:, THEIRS] for each in results]
    for number, swing in enumerate(swings):
        usual = swings[leader][: len(swing)]
        calmer = (usual - usual.mean()) ** 2 - (swing - swing.mean()) ** 2
        worth[number] += _shrunk(price * calmer, _CAUTION_SPREAD)[0]
    return np.asarray(worth)


def _lead_scale(bag: int | NDArray[np.int64]) -> Numbers:
    """The points that raise the log-odds of winning by one."""
    return np.asarray(np.sqrt(_LATE_SCALE**2 + 34 * bag))


def _point_worth(chance: float) -> float:
    """Dividing by this turns a blend of spread and wins back into points."""
    return 1 + _WIN * chance * (1 - chance) / _LATE_SCALE


def _shrunk(samples: Numbers, spread: float) -> tuple[float, float]:
    """The mean and variance of a quantity, given samples and a normal prior around nothing."""
    count = len(samples)
    mean = float(samples.sum()) / count
    # One imagined sample keeps a few that happen to agree from looking certain.
    noise = (float(samples @ samples) - count * mean**2 + 4 * spread**2) / count**2
    trust = spread**2 / (spread**2 + noise)
    return trust * mean, trust * noise


def _logistic(number: Numbers) -> Numbers:
    return np.asarray((1 + np.tanh(number / 2)) / 2)
