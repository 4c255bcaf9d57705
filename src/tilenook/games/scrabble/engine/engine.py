"""The Scrabble engine: rankings, hints, bots and appraisals."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, takewhile

import numpy as np

from tilenook.core.advice import Appraisal, Comparison
from tilenook.core.chance import Dice
from tilenook.core.engine import (
    USUAL,
    Budget,
    Hint,
    Playout,
    Progress,
    Ranking,
    Rated,
    no_progress,
)
from tilenook.core.errors import BadInput, IllegalMove
from tilenook.core.insight import Insight
from tilenook.core.language import _
from tilenook.core.rules import Outcome
from tilenook.core.strength import Strength, bot_for_turn
from tilenook.core.text import one_of
from tilenook.games.scrabble import challenges
from tilenook.games.scrabble.board import Accept, Move, Play
from tilenook.games.scrabble.coach import challenging
from tilenook.games.scrabble.coach.coach import Coach
from tilenook.games.scrabble.coach.ranking import ANALYSIS_SEED, compare
from tilenook.games.scrabble.coach.sequels import explain
from tilenook.games.scrabble.engine.alphabeta import TT_ENTRY, search
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.candidates import leading_moves
from tilenook.games.scrabble.engine.casual import CasualPlayer, give_up_turn, makes_slur
from tilenook.games.scrabble.engine.dtypes import MAX_PLAYS, POINT, KernelRecord
from tilenook.games.scrabble.engine.endgame import Solver, is_endgame
from tilenook.games.scrabble.engine.evaluation import describe
from tilenook.games.scrabble.engine.few_tiles import has_few_tiles, solve_close_endings
from tilenook.games.scrabble.engine.inputs import describe_moves
from tilenook.games.scrabble.engine.last_tile import LastTileSolver, is_last_tile
from tilenook.games.scrabble.engine.playout import deal, play_on
from tilenook.games.scrabble.engine.position import KernelPosition, Plays, by_value
from tilenook.games.scrabble.engine.rollouts import roll_out
from tilenook.games.scrabble.engine.simulation import Simulation
from tilenook.games.scrabble.engine.skills import RATINGS, Skill, skill_of
from tilenook.games.scrabble.engine.winning import (
    ALL_FOR_A_WIN,
    Numbers,
    lead,
    result,
    results,
    winning_chance,
)
from tilenook.games.scrabble.rules import Scrabble, end_reason
from tilenook.games.scrabble.state import View
from tilenook.kernels import reporting

BOTS = tuple(RATINGS)

_TOP_PLACES = {RATINGS[bot]: BOTS.index(bot) for bot in ("hard", "best")}
_NODES = 100_000
_ENDGAME_NODES = 150_000
_FEW_TILES_NODES, _SIMULATED_SHARE = 250_000, 0.06
"""An endgame's nodes take about a third as long as a simulation's."""
_ANALYSED_ENDGAME_NODES = 600_000
_RANKED_IN_ENDGAMES = 10


class Engine:
    def __init__(self, rules: Scrabble, progress: Progress = no_progress) -> None:
        self._rules, self._progress = rules, progress
        self._position = KernelPosition(rules, progress)
        self.coach = Coach(self._position, progress)
        self._casual = CasualPlayer(self._position)

    def warm_up(self) -> None:
        (position := self._position).load_new_game()
        with reporting(self._progress, describe_moves, roll_out, search):
            describe(position, position.exchanges())
            roll_out(position.array, position.lexicon, position.best(), False, 0, np.empty((0, 2)))
            search(position.array, position.lexicon, np.zeros(1, TT_ENTRY), 0)

    def rank(self, view: View, budget: Budget = USUAL) -> Ranking:
        if view.turn is None:
            return Ranking(())
        if (budget.nodes != 0 or view.must_answer) and (
            answer := challenging.only_answer(self._rules, view)
        ):
            return answer.ranking
        self._position.load(view)
        if budget.nodes == 0:
            plays = self._position.placements()
            if len(plays) == MAX_PLAYS:
                raise BadInput(f"This rack has {MAX_PLAYS:,} plays or more: too many to list.")
            if budget.exchanges:
                plays = by_value(np.append(plays, self._position.exchanges()))
            values = plays["value"] / POINT
            wins = winning_chance(view, values).round(3)
            if len(view.scores) == 2 and not view.bag:
                goes_out = plays["used"] == (1 << len(view.rack)) - 1
                wins[goes_out] = results(lead(view) + values[goes_out])
            return Ranking(tuple(map(self._rated, plays, values.tolist(), wins.tolist())))
        if is_endgame(view):
            return self._rank_endgame(self._node_budget(budget, _ANALYSED_ENDGAME_NODES))
        if is_last_tile(self._position):
            return self._rank_last_tile(self._node_budget(budget, _ANALYSED_ENDGAME_NODES))
        return self._rank_simulated(budget)

    def hint(self, view: View, level: str = "", seed: int = 0) -> Hint:
        self._take_turn(view)
        return challenging.only_answer(self._rules, view) or self.coach.hint(view, level)

    def choose(
        self, view: View, bot: str, dice: Dice, budget: Budget = USUAL, *, avoid_slurs: bool = False
    ) -> Move:
        position, skill = self._position, skill_of(bot)
        if not skill and (strength := Strength.read(bot)):
            bot = bot_for_turn(BOTS, _TOP_PLACES, strength.rating, dice, len(view.history))
        elif not skill:
            bot = one_of(bot, "The bot", BOTS)
        self._take_turn(view)
        if view.can_challenge and (doubted := self._doubts(view, bot, skill, dice)):
            return challenges.challenge_of(self._rules.options.challenge, doubted)
        if view.must_answer:
            return Accept()
        if skill:
            return self._casual.choose(skill, dice, avoid_slurs=avoid_slurs)
        if bot == "best" and budget.nodes != 0:
            return position.move_of(self._searched(dice, budget, avoid_slurs))
        if bot == "best" and view.bag:
            return position.move_of(leading_moves(position, avoid_slurs=avoid_slurs).plays[0])
        moves = map(position.move_of, self._unsearched(bot, dice))
        allowed = (move for move in moves if not (avoid_slurs and makes_slur(position, move)))
        return next(allowed, give_up_turn(position))

    def level_for(self, views: Sequence[View], asked: str) -> str:
        return self.coach.level_for(asked)

    def appraise(
        self, before: View, move: Move, after: View | None = None, level: str = ""
    ) -> Appraisal:
        def judge(made: Move) -> Appraisal:
            return self.coach.appraise(before, made, after, level)

        return challenging.appraise(self._rules, before, move, after, judge)

    def compare(self, view: View, tried: Sequence[Move], effort: int = 1) -> Comparison:
        self._take_turn(view)
        return compare(self._position, tried, self.coach.candidate, self._progress, effort)

    def explain(self, view: View, move: Move, effort: int = 1) -> Insight:
        self._take_turn(view)
        return explain(self._position, move, self._progress, effort)

    def play_game(self, seed: int, bots: Sequence[str], budget: Budget = USUAL) -> Playout | None:
        options = self._rules.options
        is_plain = not (options.position or self._rules.has_challenges) and options.first == "1"
        if not (is_plain and set(bots) <= {"greedy", "hard"}):
            return None
        position = self._position
        position.load_new_game()
        by_leave = sum((bot == "hard") << seat for seat, bot in enumerate(bots))
        with reporting(self._progress, deal, play_on):
            deal(position.array, seed)
            play_on(position.array, position.lexicon, 1, by_leave, -1)
        state = position.workspace["states"][1]
        scores, moves, sizes = (
            tuple(state[name][: len(bots)].tolist()) for name in ("scores", "moves", "sizes")
        )
        winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        reason = end_reason(int(state["scoreless"]), sizes)
        return Playout(Outcome(scores, True, winners, scores, 0, reason), moves)

    def _take_turn(self, view: View) -> None:
        if view.turn is None:
            raise IllegalMove(_("The game is over."))
        self._position.load(view)

    def _doubts(self, view: View, bot: str, skill: Skill | None, dice: Dice) -> Sequence[str]:
        if skill:
            return self._casual.doubts(skill, view.history[-1].words, dice)
        return () if bot == "random" else challenging.phonies(self._rules, view)

    def _unsearched(self, bot: str, dice: Dice) -> Iterator[KernelRecord]:
        """A bot's moves, favourite first. Those after the first are found only if asked for."""
        position = self._position
        if bot == "random":
            plays = position.placements()
            numbers = list(range(len(plays)))
            while numbers:
                yield plays[numbers.pop(dice.below(len(numbers)))]
        else:
            yield position.best(by_leave=bot != "greedy")
            yield from position.placements(by_leave=bot != "greedy")

    def _searched(self, dice: Dice, budget: Budget, avoid_slurs: bool) -> KernelRecord:
        position = self._position
        if is_endgame(position.view):
            solver = Solver(position, self._node_budget(budget, _ENDGAME_NODES))
            return next(solver.ranked(avoid_slurs=avoid_slurs)).play
        if is_last_tile(position):
            node_budget = self._node_budget(budget, _ENDGAME_NODES)
            return LastTileSolver(position, node_budget, avoid_slurs=avoid_slurs).ranked()[0].play
        moves, __, close = leading_moves(position, avoid_slurs=avoid_slurs)
        if close == 1:
            return moves[0]
        return moves[self._simulated(moves[:close], budget, dice.seed)[0].argmax()]

    def _simulated(
        self, plays: Plays, budget: Budget, seed: int, kept: Collection[int] = ()
    ) -> tuple[Numbers, Numbers]:
        """Each move's value, and its chance of winning."""
        is_solved = has_few_tiles(self._position)
        node_budget = self._node_budget(budget, _FEW_TILES_NODES if is_solved else _NODES)
        simulation = Simulation(self._position, plays, seed, win=ALL_FOR_A_WIN)
        simulation.search(node_budget, kept, until=_SIMULATED_SHARE if is_solved else 1)
        values, __, chances, __ = simulation.estimates()
        if is_solved:
            return solve_close_endings(self._position, plays, values, chances, node_budget)
        return values, chances

    def _rank_simulated(self, budget: Budget) -> Ranking:
        """Moves off the shortlist come last."""
        moves, learned, close = leading_moves(self._position, avoid_slurs=False)
        values, wins = self._simulated(moves[:close], budget, ANALYSIS_SEED, kept=range(3))
        rest = np.minimum(learned[close:] + (values - learned[:close]).mean(), values.min())
        wins = np.append(wins, np.minimum(winning_chance(self._position.view, rest), wins.min()))
        values = np.append(values, rest)
        rated = map(self._rated, moves, values.round(2).tolist(), wins.round(3).tolist())
        return Ranking(tuple(sorted(rated, key=lambda each: -each.value)))

    def _rank_endgame(self, node_budget: NodeBudget) -> Ranking:
        """If the best move is proven, so is the value of every move listed."""
        solutions = Solver(self._position, node_budget).ranked(avoid_slurs=False)
        best = next(solutions)
        rated = [self._rated(best.play, best.spread, result(best.spread))]
        for other in islice(solutions, _RANKED_IN_ENDGAMES - 1):
            if best.exact and not other.exact:
                break
            spread = min(other.spread, rated[-1].value)
            rated.append(self._rated(other.play, spread, result(spread)))
        return Ranking(tuple(rated), best.exact)

    def _rank_last_tile(self, node_budget: NodeBudget) -> Ranking:
        """By the chance of winning. A value is the mean final spread."""
        solver = LastTileSolver(self._position, node_budget, avoid_slurs=False)
        leader, *others = solver.ranked(until=0.7)[:_RANKED_IN_ENDGAMES]
        exact = solver.find_spread(leader) and solver.proven
        if exact:
            others = list(takewhile(solver.find_spread, others))
        listed = [
            (each.play, each.spread, min(each.wins, leader.wins)) for each in [leader, *others]
        ]
        # Without a proof, equal chances stay in the order in which `best` would take them.
        listed.sort(key=lambda each: (-each[2], -each[1] * exact))
        rated = (self._rated(play, round(spread, 2), round(win, 3)) for play, spread, win in listed)
        return Ranking(tuple(rated), exact)

    def _rated(self, play: KernelRecord, value: float, win: float) -> Rated:
        move, leave = self._position.move_of(play), self._position.tiles_of(~int(play["used"]))
        squares = tuple(move.placement) if isinstance(move, Play) else ()
        return Rated(self._rules.write_move(move), int(play["score"]), value, win, leave, squares)

    def _node_budget(self, budget: Budget, usual_nodes: int) -> NodeBudget:
        return NodeBudget(self._position.workspace, budget, usual_nodes, self._progress)
