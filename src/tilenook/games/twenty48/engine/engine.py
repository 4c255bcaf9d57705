"""The engine of 2048: rankings, hints and bots."""

import time
from collections.abc import Sequence
from functools import partial

from tilenook.core.advice import Appraisal
from tilenook.core.chance import Dice
from tilenook.core.engine import (
    USUAL,
    Budget,
    Hint,
    Playout,
    Progress,
    Ranking,
    Rated,
)
from tilenook.core.errors import IllegalMove
from tilenook.core.language import N_, _
from tilenook.core.rules import EndReason, Outcome
from tilenook.games.twenty48.board import Board, Move, slide
from tilenook.games.twenty48.coach.coach import Coach
from tilenook.games.twenty48.engine import playout
from tilenook.games.twenty48.engine.bitboard import TOP_RANK
from tilenook.games.twenty48.engine.rater import NODES, Rater, pack_board, raised_to_points
from tilenook.games.twenty48.rules import GOAL, Twenty48, View

_MOVES_A_SLIP = 5
_MAX_NODES = 10**9
_MOVES_BETWEEN_REPORTS = 200


class Engine:
    def __init__(self, rules: Twenty48, progress: Progress) -> None:
        self._rules = rules
        self._progress = progress
        self._rater = Rater(rules.options, progress)
        self.coach = Coach(rules.options, self._rater)

    def warm_up(self) -> None:
        size = self._rules.options.size
        self._rater.rate(((2,) * size,) * size, 0)

    def rank(self, view: View, budget: Budget = USUAL) -> Ranking:
        board = view.board
        values = raised_to_points(board, self._rate(board, "best", budget))
        chances = self._rater.solved_chances(board) if budget.nodes != 0 else {}
        rated = (
            Rated(m.value, slide(board, m)[1], round(values[m], 1), next_1024=chances.get(m))
            for m in sorted(values, key=values.__getitem__, reverse=True)
        )
        return Ranking(tuple(rated))

    def hint(self, view: View, level: str = "", seed: int = 0) -> Hint:
        if self._rules.ended_in_victory(view):
            return Hint(
                Move.CONTINUE.value, N_("You have won. Continue, to keep going."), Ranking(())
            )
        return self.coach.hint(view)

    def choose(
        self, view: View, bot: str, dice: Dice, budget: Budget = USUAL, *, avoid_slurs: bool = False
    ) -> Move:
        if self._rules.ended_in_victory(view):
            return Move.CONTINUE
        if not view.legal_moves:
            raise IllegalMove(_("No move is left."))
        if bot == "easy":
            bot = "medium" if dice.below(_MOVES_A_SLIP) else "random"
        if bot == "random":
            return dice.choice(view.legal_moves)
        values = self._rate(view.board, bot, budget if NODES[bot] else USUAL)
        return max(values, key=values.__getitem__)

    def level_for(self, views: Sequence[View], asked: str) -> str:
        return self.coach.level_for(views)

    def appraise(
        self, before: View, move: Move, after: View | None = None, level: str = ""
    ) -> Appraisal:
        return self.coach.appraise(before, move, after, level)

    def play_game(self, seed: int, bots: Sequence[str], budget: Budget = USUAL) -> Playout | None:
        options, (bot,) = self._rules.options, bots
        if bot not in NODES or options.size != 4 or options.position or budget.seconds:
            return None
        nodes = NODES[bot] if budget.nodes is None or not NODES[bot] else budget.nodes
        goal = GOAL.bit_length() - 1 if options.rules == "course" else TOP_RANK + 1
        rater = self._rater
        board = moves = score = until = 0
        while moves == until:
            self._progress(N_("Playing"), 0)
            until += _MOVES_BETWEEN_REPORTS
            top = 1 << max(_ranks_in_bits(board))
            searcher = rater.searcher_for(top, bot) if nodes else rater.searcher
            board, moves, points = playout.play_on(
                searcher, rater.values, nodes, goal, seed, board, moves, until
            )
            score += points
        ranks = _ranks_in_bits(board)
        if ranks.count(TOP_RANK) > 1:
            return None
        reached = 1 << max(ranks)
        winners = (0,) if reached >= GOAL else ()
        reason = EndReason.GOAL_REACHED if max(ranks) == goal else EndReason.NO_MOVE_LEFT
        return Playout(Outcome((score,), True, winners, (score,), reached, reason), (moves,))

    def _rate(self, board: Board, bot: str, budget: Budget) -> dict[Move, float]:
        rate = partial(self._rater.rate_for_a_long_game, board, bot=bot)
        if budget.seconds is None:
            return rate(NODES[bot] if budget.nodes is None else min(budget.nodes, _MAX_NODES))
        # This loads the networks before the clock starts.
        nodes, values = 1000, rate(1)
        deadline, took = time.perf_counter() + budget.seconds, 0.0
        # Doubling the nodes at most triples the time, but a fixed depth grows in leaps.
        growth = 3 if pack_board(board) is not None else 30
        while nodes < _MAX_NODES and (started := time.perf_counter()) + growth * took < deadline:
            self._progress(N_("Thinking"), 1 - (deadline - started) / budget.seconds)
            values = rate(nodes)
            nodes, took = 2 * nodes, time.perf_counter() - started
        return values


def _ranks_in_bits(bitboard: int) -> list[int]:
    return [bitboard >> shift & 15 for shift in range(0, 64, 4)]
