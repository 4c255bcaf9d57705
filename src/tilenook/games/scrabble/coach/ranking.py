"""The analysis board's list: the best moves, and those that were tried, from one search."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from tilenook.core.advice import Candidate, Comparison
from tilenook.core.chance import seed_from
from tilenook.core.engine import USUAL, Progress
from tilenook.core.language import N_
from tilenook.games.scrabble.board import Move, Play, fit
from tilenook.games.scrabble.coach.choices import Choice, choice_of
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.candidates import leading_moves
from tilenook.games.scrabble.engine.dtypes import KernelRecord
from tilenook.games.scrabble.engine.endgame import Solution, Solver, is_endgame
from tilenook.games.scrabble.engine.position import KernelPosition, Plays
from tilenook.games.scrabble.engine.simulation import Simulation
from tilenook.games.scrabble.engine.winning import result

Records = Sequence[KernelRecord]

LISTED = 8
_DEVIATIONS = 2
"""In a margin of error."""
ANALYSIS_SEED = seed_from("analysis")
_NODES, _ENDGAME_NODES = 60_000, 200_000


def compare(
    position: KernelPosition,
    tried: Sequence[Move],
    describe: Callable[[Choice], Candidate],
    progress: Progress,
    effort: int,
) -> Comparison:
    """For the view that is set out. The tried moves are legal. `effort` multiplies the nodes."""
    endgame = is_endgame(position.view)
    every = np.concatenate([position.placements(), position.exchanges(), [position.idle("")]])
    records = [_record_of(position, every, move) for move in tried]
    own = list(map(position.move_of, records))
    nodes = effort * (_ENDGAME_NODES if endgame else _NODES)
    budget, errors = NodeBudget(position.workspace, USUAL, nodes, progress), dict[Move, float]()
    if endgame:
        found = _solved(position, records, budget)
    else:
        found, errors = _simulated(position, records, budget, is_thorough=effort > 1)
    ranked = sorted(found, key=lambda choice: -choice.value)
    listed, places = ranked[:LISTED], list[int | None](range(1, min(len(ranked), LISTED) + 1))
    for place, choice in enumerate(ranked[LISTED:], LISTED + 1):
        if choice.move in own:
            # Most moves are not searched, so go by static values. In an endgame those say little.
            ahead = int((every["value"] > records[own.index(choice.move)]["value"]).sum())
            places.append(None if endgame else max(place, ahead + 1))
            listed.append(choice)
    remark = ""
    if endgame and all(choice.exact for choice in listed):
        remark = N_("The bag is empty, so a value is the final lead, with best play.")
    elif endgame:
        remark = N_(
            "The bag is empty, so a value is the final lead, as far as the search could see."
        )
    rows = tuple(map([choice.move for choice in listed].index, own))
    margins = tuple(_DEVIATIONS * errors[choice.move] for choice in listed if errors)
    candidates = tuple(map(describe, listed))
    return Comparison(candidates, tuple(places), rows, len(every), remark, margins)


def _mirrored(play: Play) -> Play:
    return Play(play.column, play.row, not play.across, play.word)


def _record_of(position: KernelPosition, every: Plays, move: Move) -> KernelRecord:
    """The generator's own record, since a play of one tile can be written across or down."""
    if isinstance(move, Play):
        move = fit(position.view.board, move)
    made = position.play_of(move)
    for play in every[(every["score"] == made["score"]) & (every["used"] == made["used"])]:
        other = position.move_of(play)
        if isinstance(move, Play) and isinstance(other, Play) and other.placement == move.placement:
            return play
        # On an empty board it lists only plays across. A record with no word of the list has its
        # letters in one buffer, which the next such record would overwrite.
        if isinstance(move, Play) and "." not in move.word and other == _mirrored(move):
            made["word"] = play["word"]
    return made


def _simulated(
    position: KernelPosition, tried: Records, budget: NodeBudget, *, is_thorough: bool
) -> tuple[list[Choice], dict[Move, float]]:
    """Also the standard deviation of each move's distance from the best."""
    leading = leading_moves(position, avoid_slurs=True)
    best = leading.plays[: max(leading.close, LISTED)]
    by_move = {position.move_of(play): play for play in (*best, *tried)}
    kept = {
        *range(LISTED if is_thorough else 3),
        *(list(by_move).index(position.move_of(play)) for play in tried),
    }
    plays = np.array(list(by_move.values()), best.dtype)
    simulation = Simulation(position, plays, ANALYSIS_SEED)
    simulation.search(budget, kept, may_settle=not is_thorough)
    values, errors, chances, _ = simulation.estimates()
    choices = [choice_of(position, *each) for each in zip(plays, values, chances, strict=True)]
    return choices, dict(
        zip(by_move, np.maximum(errors, errors[values.argmax()]).tolist(), strict=True)
    )


def _solved(position: KernelPosition, tried: Records, budget: NodeBudget) -> list[Choice]:
    solver = Solver(position, budget)
    solutions = solver.ranked(avoid_slurs=True, until=0.5)
    best = next(solutions)
    found: dict[Move, Solution] = {position.move_of(best.play): best}
    for play in tried:
        if (move := position.move_of(play)) not in found:
            found[move] = solver.value_of(play)
    # What is left of the budget searches these less deeply, so it must not put one of them first.
    for other in islice(solutions, LISTED - 1):
        capped = other._replace(spread=min(other.spread, best.spread))
        found.setdefault(position.move_of(other.play), capped)
    return [
        choice_of(position, each.play, each.spread, result(each.spread), exact=each.exact)
        for each in found.values()
    ]
