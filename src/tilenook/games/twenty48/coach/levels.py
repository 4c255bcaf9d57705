"""The kinds of player that a game can be judged for, and which of them played it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from tilenook.core.language import N_
from tilenook.games.twenty48.board import DIRECTIONS, is_cornered, is_stuck
from tilenook.games.twenty48.rules import View

if TYPE_CHECKING:
    from tilenook.games.twenty48.engine.human_rater import HumanRater


class Level(NamedTuple):
    network: str
    description: str
    reach: float = 1
    """The share of the network's further points that such a player makes."""
    keeps_to_a_snake: bool = False


LEVELS = {
    "newcomer": Level(
        "beginner", N_("The coach's figures suppose that you play on like a newcomer."), reach=0.3
    ),
    "beginner": Level(
        "beginner", N_("The coach's figures suppose that you play on like a beginner.")
    ),
    "casual": Level(
        "casual",
        N_(
            "The coach's figures suppose that you play on like a casual player who builds in a "
            "corner."
        ),
    ),
    "freestyle": Level(
        "freestyle",
        N_("The coach's figures suppose that you play on like a player who keeps to no corner."),
    ),
    "strong": Level(
        "strong",
        N_(
            "The coach's figures suppose that you play on like a strong player who builds in a "
            "corner."
        ),
    ),
    "hasty snake": Level(
        "beginner",
        N_(
            "The coach's figures suppose that you go on laying your tiles in order, a move at a "
            "time."
        ),
        reach=0.5,
        keeps_to_a_snake=True,
    ),
    "snake": Level(
        "strong",
        N_(
            "The coach's figures suppose that you go on laying your tiles in order, and look ahead."
        ),
        keeps_to_a_snake=True,
    ),
}
OF_HINTS = "strong"
_NEWCOMER_TILES, _BEGINNER_TILES, _CASUAL_TILES = 350, 900, 1800
"""The sum of a game's last tiles, below which each level judges it."""
_SELDOM = 0.3
"""A player whose largest tile is in a corner less often than this keeps to none."""
_MOSTLY, _LEAST_MOVES = 0.7, 50
"""A player keeps to a snake if this share of their moves are a snake player's, and this many."""


def level_for(views: Sequence[View], people: HumanRater) -> str:
    last = views[-1].board
    if len(last) != 4:
        return ""
    moves = [(a.board, b.last_move) for a, b in pairwise(views) if b.last_move in DIRECTIONS]
    alike, snake = max(
        (
            sum(people.suits_a_snake(board, move, level.network) for board, move in moves if move),
            name,
        )
        for name, level in LEVELS.items()
        if level.keeps_to_a_snake
    )
    if alike >= max(_MOSTLY * len(moves), _LEAST_MOVES):
        return snake
    if (tiles := sum(map(sum, last))) < _BEGINNER_TILES:
        finished = "newcomer" if tiles < _NEWCOMER_TILES else "beginner"
        return finished if is_stuck(last) else "casual"
    if sum(is_cornered(view.board) for view in views) / len(views) < _SELDOM:
        return "freestyle"
    return "casual" if tiles < _CASUAL_TILES else "strong"
