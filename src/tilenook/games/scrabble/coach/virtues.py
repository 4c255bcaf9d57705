"""For each habit, whether a move is free of it. Learn makes and judges positions by these."""

from collections.abc import Callable
from typing import TypeAlias

from tilenook.games.scrabble.board import LETTER_TIMES, Challenge, Exchange, Move, Play
from tilenook.games.scrabble.challenges import unlisted
from tilenook.games.scrabble.coach import habits
from tilenook.games.scrabble.coach.features import (
    TRIPLE_WORD,
    is_lopsided,
    kept,
    laid,
    open_triples,
    twins,
)
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.tiles import BLANK, RACK_SIZE

Virtue: TypeAlias = Callable[[Scrabble, View, Move], object]

AWKWARD_TILES = "QVWU"
_DEAR = 12
"""What a tile must make on a letter premium for that to be the point of a play."""


def _covered(rules: Scrabble, move: Move) -> list[tuple[str, str]]:
    """Each tile that is laid, with the sign of its square."""
    placement = move.placement if isinstance(move, Play) else {}
    return [(tile, rules.layout.premiums[row][column]) for (row, column), tile in placement.items()]


def _places_a_dear_tile(rules: Scrabble, view: View, move: Move) -> bool:
    values = rules.tiles.values
    return any(LETTER_TIMES.get(s, 0) * values.get(t, 0) >= _DEAR for t, s in _covered(rules, move))


def _keeps_no_awkward_tile(rules: Scrabble, view: View, move: Move) -> bool:
    return set(kept(view, move)).isdisjoint(AWKWARD_TILES)


def _exchanges_well(rules: Scrabble, view: View, move: Move) -> bool:
    is_even = not (twins(leave := kept(view, move)) or is_lopsided(leave, rules.tiles))
    return isinstance(move, Exchange) and is_even and _keeps_no_awkward_tile(rules, view, move)


def _opens_no_triple(rules: Scrabble, view: View, move: Move) -> bool:
    return open_triples(view.board, move) <= open_triples(view.board, None)


def _answers_rightly(rules: Scrabble, view: View, move: Move) -> bool:
    return isinstance(move, Challenge) == bool(unlisted(view.history[-1].words, rules.lexicon))


def _ends_only_when_ahead(rules: Scrabble, view: View, move: Move) -> bool:
    return isinstance(move, Play) == (view.scores[0] < view.scores[1])


VIRTUES: dict[str, Virtue] = {
    habits.TURN.code: lambda rules, view, move: laid(move),
    habits.PREMIUM.code: lambda rules, view, move: any(
        sign == TRIPLE_WORD for __, sign in _covered(rules, move)
    ),
    habits.SCORING.code: _places_a_dear_tile,
    habits.PARALLEL.code: lambda rules, view, move: rules.words_of(view, move)[1:],
    habits.BINGO.code: lambda rules, view, move: laid(move) == RACK_SIZE,
    habits.BLANK.code: lambda rules, view, move: BLANK in kept(view, move),
    habits.ESS.code: lambda rules, view, move: "S" in kept(view, move),
    habits.VOWELS.code: lambda rules, view, move: not is_lopsided(kept(view, move), rules.tiles),
    habits.TWINS.code: lambda rules, view, move: not twins(kept(view, move)),
    habits.AWKWARD.code: _keeps_no_awkward_tile,
    habits.EXCHANGE.code: _exchanges_well,
    habits.TRIPLE.code: _opens_no_triple,
    habits.ENDGAME.code: lambda rules, view, move: not kept(view, move),
    habits.PHONY.code: lambda rules, view, move: laid(move),
    habits.CHALLENGE.code: _answers_rightly,
    habits.SCORELESS.code: _ends_only_when_ahead,
}
