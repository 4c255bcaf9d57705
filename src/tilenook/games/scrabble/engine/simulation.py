"""Choosing among the best static moves by playing each on, with the unseen tiles dealt at random.

The learned evaluation is the prior, and rollouts correct it as far as their noise allows. A move
drops out when it is unlikely to catch the leader, so most rollouts go to the close calls.
"""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from tilenook.core.language import N_
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.dtypes import POINT, RACK
from tilenook.games.scrabble.engine.evaluation import NEXT_TURN, REPLY, SIGNS, evaluate
from tilenook.games.scrabble.engine.position import KernelPosition, Plays
from tilenook.games.scrabble.engine.rollouts import OURS, THEIRS, roll_out
from tilenook.games.scrabble.engine.scoreless import ending_chances
from tilenook.games.scrabble.engine.winning import (
    WIN,
    Numbers,
    chance_of_finish,
    in_points,
    is_late,
    winning_chance,
)
from tilenook.kernels import reporting

_FIRST_DEALS = 8
_DEALS_TO_DROP, _SHARE_TO_DROP = 60, 1 / 6
"""No move drops out before it has had so many deals, or this share of the nodes is spent."""
_ENOUGH_DEALS = 100
"""For a fair value of a move that is kept in, though it is clearly not the best."""
_MEASURING_DEALS = 40, 80, 160, 320
_FAIR_ERROR, _FAIR_SHARE = 0.7, 0.06
"""A move has been measured once its error is so many points, and this share of its loss."""
_MAX_DEALS = 200_000
_DOUBT = 2.2
"""Standard deviations behind the leader at which a move drops out."""

_EARLY_SHARE = 1 / 3
"""Of the budget. More deals soon stop paying until the bag is nearly empty."""

# How far the truth tends to be from the evaluation's difference between two moves, as measured.
_REPLY_SPREAD = 0.22
"""As a share of how much their replies differ from deal to deal."""
_NEXT_TURN_SPREAD = 2.8
_LAST_SPREAD, _LATE_SPREAD = 15.0, 9.0
_SHARED_OPENINGS = 0.38
"""Of what a move offers the opponent, the share that is still there for its own player."""


class Estimates(NamedTuple):
    values: Numbers
    """Each move's points, on the scale of static values."""
    errors: Numbers
    """The standard deviation of each one's distance from the best."""
    chances: Numbers
    """Each move's chance of winning, from 0 to 1."""
    openings: Numbers
    """How much more the reply is worth after each than after the leader. Late on, nothing."""


class Simulation:
    """Of some moves of the position that is set out, given best first."""

    def __init__(self, position: KernelPosition, plays: Plays, seed: int, win: float = WIN) -> None:
        """Late in the game, a win counts for `win` points."""
        self._win = win
        self._position, self._plays, self._is_late = position, plays, is_late(position.view)
        position.workspace["deal_seed"] = seed
        self._static = plays["value"] / POINT
        self._guesses = evaluate(position, plays)
        self._priors = self._static + self._guesses @ SIGNS
        self._ends, self._ending_wins = ending_chances(position, plays).T
        self._results = [np.empty((0, 2)) for _ in plays]
        self._leader = self._usual = 0

    def search(
        self,
        node_budget: NodeBudget,
        kept: Collection[int] = (),
        *,
        among: int | None = None,
        may_settle: bool = True,
        until: float = 1,
    ) -> None:
        """Look for the best of the first `among` moves. Those numbered in `kept` never drop out.

        If it `may_settle`, it stops as soon as the best is clear.
        """
        ends = self._ends[:among]
        running, done = np.flatnonzero(ends < 1).tolist(), 0
        kept = running if ends.any() else kept
        cost = len(self._position.view.scores) * (1 + self._is_late)
        nodes, until = 1, until if self._is_late or node_budget.timed else _EARLY_SHARE
        self._leader = max(running, key=self._priors.__getitem__, default=0)
        while running and nodes and done < _MAX_DEALS:
            done += max(2 if done else _FIRST_DEALS, min(done // 2, nodes // cost // len(running)))
            self._deal(running, done)
            values, errors, *_ = self._compared(running)
            self._leader = running[values.argmax()]
            may_drop = done >= _DEALS_TO_DROP or node_budget.share() >= _SHARE_TO_DROP * until
            hopeful = (values + _DOUBT * errors >= values.max()) | (not may_drop)
            running = [n for n, hope in zip(running, hopeful, strict=True) if hope or n in kept]
            if may_settle and hopeful.sum() == 1 and (len(running) == 1 or done >= _ENOUGH_DEALS):
                break
            nodes = node_budget.grant(N_("Simulating"), until)
        # A result has no value in points, so it is measured from the move that risks the end least.
        self._usual = self._leader if not ends[self._leader] else int(ends.argmin())

    def measure(self, number: int, effort: float = 1) -> None:
        """After a search, give one move a fair value. The order of the others stays as it is."""
        if number == self.estimates().values.argmax() or self._ends[number] == 1:
            return
        for deals in _MEASURING_DEALS:
            self._deal([number, self._leader], math.ceil(effort * deals))
            (value, best), (error, __), *_rest = self._compared([number, self._leader])
            if error <= _FAIR_ERROR + _FAIR_SHARE * abs(best - value):
                return

    def estimates(self) -> Estimates:
        values, errors, chances, openings = self._compared(range(len(self._plays)))
        values -= (values - self._static).mean()
        if not self._is_late:
            chances = winning_chance(self._position.view, values)
        chances = (1 - self._ends) * chances + self._ending_wins
        ended = values[self._usual] + WIN * (chances - chances[self._usual])
        values = np.where(self._ends > 0, ended, values)
        return Estimates(values, errors * (1 - self._ends), chances, openings)

    def _deal(self, numbers: Iterable[int], deals: int) -> None:
        """Bring each of these moves up to so many."""
        array, lexicon = self._position.array, self._position.lexicon
        for number in numbers:
            if (done := len(self._results[number])) < deals:
                more = np.empty((deals - done, 2))
                with reporting(self._position.progress, roll_out):
                    roll_out(array, lexicon, self._plays[number], self._is_late, done, more)
                self._results[number] = np.concatenate([self._results[number], more])

    def _compared(self, numbers: Iterable[int]) -> Estimates:
        """Each of these moves against the leader, deal by deal."""
        compare = self._at_the_finish if self._is_late else self._after_two_turns
        return Estimates(*np.array([compare(number) for number in numbers]).T)

    def _after_two_turns(self, number: int) -> tuple[float, float, float, float]:
        own, leader = self._results[number], self._leader
        differences = own - self._results[leader][: len(own)]
        guess = self._guesses[number] - self._guesses[leader]
        replies = differences[:, THEIRS]
        prior = _REPLY_SPREAD * math.sqrt(replies @ replies / max(1, len(replies)) + 1)
        offered, doubt = _shrunk(replies - guess[REPLY], prior)
        leaves = self._static - self._plays["score"]
        expected = leaves[number] - leaves[leader] + guess[NEXT_TURN] + _SHARED_OPENINGS * offered
        gained, more_doubt = _shrunk(differences[:, OURS] - expected, _NEXT_TURN_SPREAD)
        value = self._priors[number] + gained - (1 - _SHARED_OPENINGS) * offered
        error = math.sqrt(more_doubt + (1 - _SHARED_OPENINGS) ** 2 * doubt)
        return value, error, 0, guess[REPLY] + offered

    def _at_the_finish(self, number: int) -> tuple[float, float, float, float]:
        own, rival = (self._results[at] @ (-1, 1) for at in (number, self._leader))
        wins, rival_wins = chance_of_finish(own), chance_of_finish(rival)
        usual = rival_wins.sum() / max(1, len(rival))
        gaps = own - rival[: len(own)], wins - rival_wins[: len(own)]
        expected = self._priors[number] - self._priors[self._leader]
        prior = _LAST_SPREAD if self._position.view.bag <= RACK else _LATE_SPREAD
        surprise, doubt = _shrunk(in_points(*gaps, usual, win=self._win) - expected, prior)
        chance = min(1, max(0, usual + gaps[1].sum() / max(1, len(own))))
        return self._priors[number] + surprise, math.sqrt(doubt), chance, 0


def _shrunk(samples: Numbers, spread: float) -> tuple[float, float]:
    """The mean and variance of a quantity, given samples and a normal prior around nothing."""
    if not (count := len(samples)):
        return 0, spread**2
    mean = float(samples.sum()) / count
    # One imagined sample keeps a few that happen to agree from looking certain.
    noise = (float(samples @ samples) - count * mean**2 + 4 * spread**2) / count**2
    trust = spread**2 / (spread**2 + noise)
    return trust * mean, trust * noise
