"""What follows a move: the best line of an endgame, or the replies in a simulation.

These are searches of their own, so that a ranking pays nothing for them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean

import numpy as np

from tilenook.core.chance import Dice
from tilenook.core.engine import USUAL, Progress
from tilenook.core.insight import Insight, Sequel
from tilenook.core.language import N_
from tilenook.core.rules import after_chance
from tilenook.games.scrabble.board import Move, Play, fit
from tilenook.games.scrabble.coach.outlook import LineEnds, Outlook
from tilenook.games.scrabble.coach.ranking import ANALYSIS_SEED
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.casual import makes_slur
from tilenook.games.scrabble.engine.dtypes import RACK, KernelRecord
from tilenook.games.scrabble.engine.endgame import Solver, is_endgame
from tilenook.games.scrabble.engine.playout import list_plays
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.engine.rollouts import roll_out
from tilenook.games.scrabble.state import State
from tilenook.games.scrabble.text import move_phrase

_DEALS, _DEALS_A_REPORT, _REPLIES = 1000, 250, 5
_NODES_A_TURN = 100_000


def explain(position: KernelPosition, move: Move, progress: Progress, effort: int) -> Insight:
    """For a legal move of the view that is set out."""
    rules, view = position.rules, position.view
    move = fit(view.board, move) if isinstance(move, Play) else move
    after = _after(position, rules.sample_state(view, Dice(0)), move)
    if is_endgame(view):
        return _best_line(position, after, progress, effort)
    if after.over:
        return Insight(N_("This move ends the game."))
    return _replies(position, move, after, progress, effort)


def _after(position: KernelPosition, state: State, move: Move) -> State:
    return after_chance(position.rules, position.rules.apply(state, move), Dice(0))


def _best_line(position: KernelPosition, state: State, progress: Progress, effort: int) -> Insight:
    """Each turn is solved in its turn, and each is quicker than the last."""
    rules, seat, sequels, is_proven = position.rules, position.view.seat, [], True
    while not state.over:
        position.load(view := rules.view(state, state.mover))
        budget = NodeBudget(position.workspace, USUAL, effort * _NODES_A_TURN, progress)
        best = next(Solver(position, budget).ranked(avoid_slurs=True, until=1))
        move, is_proven = position.move_of(best.play), is_proven and best.exact
        name = move_phrase(rules, view, move)
        sequels.append(Sequel(rules.write_move(move), name, int(best.play["score"])))
        state = _after(position, state, move)
    lead = state.scores[seat] - state.scores[1 - seat]
    return Insight(LineEnds(lead, is_proven).phrase, tuple(sequels), is_line=True)


def _replies(
    position: KernelPosition, move: Move, after: State, progress: Progress, effort: int
) -> Insight:
    """Few racks make the very same play, so replies are counted by their row or column."""
    rules, deals = position.rules, effort * _DEALS
    scores, bingos, own_bingos = [], 0, 0
    by_line: dict[int, list[tuple[Move, int]]] = defaultdict(list)
    for reply, is_own_bingo in _next_turns(position, position.play_of(move), deals, progress):
        scores.append(int(reply["score"]))
        bingos, own_bingos = bingos + _is_bingo(reply), own_bingos + is_own_bingo
        if reply["length"]:
            by_line[int(reply["line"])].append((position.move_of(reply), scores[-1]))
    position.load(view := rules.view(after, after.mover))
    sequels = []
    for replies in sorted(by_line.values(), key=len, reverse=True)[:_REPLIES]:
        mean = fmean(score for __, score in replies)
        # The example is the commonest play, or of equals the one whose score is most typical.
        counts = Counter(replies)
        for reply, __ in sorted(counts, key=lambda each: (-counts[each], abs(each[1] - mean))):
            assert isinstance(reply, Play)
            play = fit(after.board, reply)
            if not makes_slur(position, play):
                name = move_phrase(rules, view, play)
                sequels.append(
                    Sequel(rules.write_move(play), name, round(mean), len(replies) / deals)
                )
                break
    outlook = Outlook(deals, round(fmean(scores)), bingos / deals, own_bingos / deals)
    return Insight(outlook.phrase, tuple(sequels))


def _next_turns(
    position: KernelPosition, play: KernelRecord, deals: int, progress: Progress
) -> Iterator[tuple[KernelRecord, bool]]:
    """For each deal of the simulation, the reply, and whether the mover then has a bingo.

    A rollout keeps no moves, but it leaves its two positions set out, so they are asked again.
    """
    array, lexicon, workspace = position.array, position.lexicon, position.workspace
    states, plays, results = workspace["states"], workspace["plays"], np.empty((1, 2))
    workspace["deal_seed"] = ANALYSIS_SEED

    def best_at(level: int) -> KernelRecord:
        return plays[list_plays(array, lexicon, level, True, 0, 0) - 1]

    for deal in range(deals):
        if not deal % _DEALS_A_REPORT:
            progress(N_("Simulating"), deal / deals)
        roll_out(array, lexicon, play, False, deal, results)
        is_own_bingo = not states[2]["over"] and _is_bingo(best_at(2))
        yield best_at(1), is_own_bingo


def _is_bingo(play: KernelRecord) -> bool:
    return bool(play["length"]) and int(play["used"]).bit_count() == RACK
