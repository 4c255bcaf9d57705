"""The best moves of a position, with any move that was played valued beside them."""

from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from tilenook.core.advice import MAX_CANDIDATES
from tilenook.core.chance import seed_from
from tilenook.core.engine import USUAL, Progress
from tilenook.core.remarks import Phrase
from tilenook.games.scrabble.board import PREMIUMS, Exchange, Move, Play
from tilenook.games.scrabble.coach.remarks import Outline
from tilenook.games.scrabble.engine.budget import NodeBudget
from tilenook.games.scrabble.engine.candidates import leading_moves
from tilenook.games.scrabble.engine.casual import words_made
from tilenook.games.scrabble.engine.dtypes import POINT, KernelRecord
from tilenook.games.scrabble.engine.endgame import Solution, Solver, is_endgame
from tilenook.games.scrabble.engine.last_tile import LastTileSolver, Prospect, is_last_tile
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.engine.simulation import Simulation
from tilenook.games.scrabble.engine.winning import in_points, result
from tilenook.games.scrabble.text import move_phrase
from tilenook.games.scrabble.tiles import ENGLISH, TileSet, without

_SEED = seed_from("appraisal")
_NODES = 4_000
_ENDGAME_NODES, _NODES_FOR_OTHERS = 60_000, 4_000
_MIN_MARGIN = 1.0
_UNSOLVED_MARGIN = 5.0


class Choice(Struct, frozen=True):
    """A move, with all that the coach knows of it."""

    move: Move
    name: Phrase
    words: tuple[str, ...]
    score: int
    leave: str
    leave_value: float
    value: float
    """In points. In the endgame, the final spread."""
    win: float
    reply: float = 0
    """How much more the next player can expect after it than after the best move."""
    exact: bool = False
    tiles: TileSet = ENGLISH
    premiums: tuple[str, ...] = PREMIUMS

    @property
    def worth(self) -> float:
        """Its static value: what can be told without a search."""
        return self.score + self.leave_value

    @property
    def outline(self) -> Outline:
        leave = self.tiles.spell(" ".join(self.leave))
        rest = self.score, leave, round(100 * self.win), round(self.value), bool(self.exact)
        if isinstance(self.move, Exchange):
            return Outline("exchange", self.tiles.spell(self.move.tiles, brackets=True), *rest)
        if isinstance(self.move, Play):
            return Outline("play", str(self.name), *rest, len(self.move.tiles))
        return Outline("pass", "", *rest)


class Choices(NamedTuple):
    best_first: list[Choice]
    played: Choice
    """With no move given, the best."""
    margin: float
    """The points by which the search may be wrong about the two."""


def find_choices(
    position: KernelPosition, move: Move | None, progress: Progress, effort: float = 1
) -> Choices:
    """For the view that is set out. The best, unless it is the move, is the same for any move."""
    view = position.view
    solve = _solved if is_endgame(view) else _last_tile if is_last_tile(position) else None
    nodes = round(effort * (_ENDGAME_NODES if solve else _NODES))
    node_budget = NodeBudget(position.workspace, USUAL, nodes, progress)
    if solve:
        return solve(position, move, node_budget)
    return _simulated(position, move, node_budget, effort)


def _simulated(
    position: KernelPosition, move: Move | None, node_budget: NodeBudget, effort: float
) -> Choices:
    leading = leading_moves(position, avoid_slurs=True)
    plays = leading.plays[: max(leading.close, MAX_CANDIDATES)]
    listed, among = list(map(position.move_of, plays)), len(plays)
    if move and move not in listed:
        plays, listed = np.append(plays, position.play_of(move)), [*listed, move]
    simulation = Simulation(position, plays, _SEED)
    simulation.search(node_budget, among=among)
    if move:
        simulation.measure(listed.index(move), effort)
    values, errors, chances, replies = simulation.estimates()
    order = np.argsort(-values, kind="stable").tolist()
    best, played = order[0], listed.index(move) if move else order[0]
    choices = {
        at: choice_of(position, plays[at], values[at], chances[at], replies[at] - replies[best])
        for at in dict.fromkeys([*order[:MAX_CANDIDATES], played])
    }
    margin = _MIN_MARGIN + 1.5 * float(max(errors[played], errors[best]))
    return Choices([choices[at] for at in order[:MAX_CANDIDATES]], choices[played], margin)


def _solved(position: KernelPosition, move: Move | None, node_budget: NodeBudget) -> Choices:
    def choice(solution: Solution, most: float = np.inf) -> Choice:
        spread = min(solution.spread, most)
        return choice_of(position, solution.play, spread, result(spread), exact=solution.exact)

    solver = Solver(position, node_budget)
    solutions = solver.ranked(avoid_slurs=True, until=0.6)
    best = played = choice(next(solutions))
    if move and move != best.move:
        played = choice(solver.value_of(position.play_of(move)))
    # No grade rests on the others, so they get little. A shallow search must not put one first.
    node_budget.limit_to(_NODES_FOR_OTHERS)
    others = (choice(each, best.value) for each in islice(solutions, MAX_CANDIDATES - 1))
    by_move = {each.move: each for each in (played, best, *others, played)}
    ranked = sorted(by_move.values(), key=lambda each: (-each.value, each not in (played, best)))
    margin = 0 if best.exact and played.exact else _UNSOLVED_MARGIN
    return Choices(ranked[:MAX_CANDIDATES], played, margin)


def _last_tile(position: KernelPosition, move: Move | None, node_budget: NodeBudget) -> Choices:
    solver = LastTileSolver(position, node_budget, avoid_slurs=True)
    prospects = solver.ranked(until=0.7)
    if move and move != position.move_of(prospects[0].play):
        played = solver.measure(position.play_of(move))
        prospects = [each for each in prospects if position.move_of(each.play) != move]
        prospects.insert(_place_among(prospects, played), played)
    else:
        played = prospects[0]
    leader = prospects[0]
    choices: dict[Prospect, Choice] = {}
    most = np.inf
    for each in prospects:
        win = min(each.wins, leader.wins)
        # A move that wins less often must not come first for its spread.
        most = min(most, float(in_points(each.spread, win - leader.wins, leader.wins)))
        if each is played or len(choices) < MAX_CANDIDATES:
            choices[each] = choice_of(position, each.play, most, win)
    # Spreads are only estimates here, so a difference is sure only if the chances differ.
    sure = leader.proven and played.proven and leader.wins > played.wins
    margin = _MIN_MARGIN if sure else _UNSOLVED_MARGIN
    return Choices(list(choices.values())[:MAX_CANDIDATES], choices[played], margin)


def _place_among(prospects: list[Prospect], played: Prospect) -> int:
    """The first has been searched, and the others only as far as to show that it is better."""
    most = prospects[0].wins
    ahead = [
        (min(each.wins, most), each.promise) > (played.wins, played.promise) for each in prospects
    ]
    return ahead.index(False) if False in ahead else len(ahead)


def choice_of(
    position: KernelPosition,
    play: KernelRecord,
    value: float,
    win: float,
    reply: float = 0,
    *,
    exact: bool = False,
) -> Choice:
    view, move, score = position.view, position.move_of(play), int(play["score"])
    return Choice(
        move=move,
        name=move_phrase(position.rules, view, move),
        words=words_made(position, move),
        score=score,
        leave=without(view.rack, position.tiles_of(play["used"])),
        leave_value=int(play["value"]) / POINT - score,
        value=float(value),
        win=float(win),
        reply=float(reply),
        exact=exact,
        tiles=position.rules.tiles,
        premiums=position.rules.layout.premiums,
    )
