"""How a lead turns into a chance of winning, and that chance back into points."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilenook.games.scrabble.engine.dtypes import RACK
from tilenook.games.scrabble.state import View

Numbers = NDArray[np.float64]

WIN, ALL_FOR_A_WIN = 200, 2000
"""The points that a win counts for on top of the spread. The coach takes the first, at which a
point costs about half a percent. With the second, spread decides only between equals."""
_NARROW_FINISH = 7
"""Points. Rollouts play the endgame roughly, so a narrow result counts as partly the other."""
_LATE_SCALE = 18
_TEMPO = 24


def is_late(view: View) -> bool:
    """Whether the bag could be empty by the mover's next turn."""
    return view.bag <= RACK * len(view.scores)


def lead(view: View) -> int:
    others = (score for seat, score in enumerate(view.scores) if seat != view.seat)
    return view.scores[view.seat] - max(others)


def results(spread: ArrayLike) -> Numbers:
    """Of finished games. A draw is half a win."""
    return np.asarray((1 + np.sign(spread)) / 2)


def result(spread: float) -> float:
    return float(results(spread))


def winning_chance(view: View, value: Numbers) -> Numbers:
    """After a move of this value."""
    return chance_of_lead(lead(view) + value, view.bag)


def chance_of_lead(points: ArrayLike, bag: ArrayLike) -> Numbers:
    """For the player who has just moved: the fewer tiles are left, the more a lead means."""
    return _logistic(np.subtract(points, _TEMPO) / lead_scale(bag))


def chance_of_finish(spread: ArrayLike) -> Numbers:
    """For a game that was played on by static value to this final spread."""
    return _logistic(np.divide(spread, _NARROW_FINISH))


def lead_scale(bag: ArrayLike) -> Numbers:
    """The points that raise the log-odds of winning by one."""
    return np.asarray(np.sqrt(np.multiply(bag, 34) + _LATE_SCALE**2))


def in_points(
    spread: ArrayLike, chance: ArrayLike, usual: ArrayLike, bag: ArrayLike = 0, win: ArrayLike = WIN
) -> Numbers:
    """Gains in spread and in chance as one figure, in which a point is one at the usual chance."""
    worth = 1 + np.multiply(win, np.multiply(usual, np.subtract(1, usual))) / lead_scale(bag)
    return np.asarray(np.add(spread, np.multiply(chance, win)) / worth)


def _logistic(number: Numbers) -> Numbers:
    return np.asarray((1 + np.tanh(number / 2)) / 2)
