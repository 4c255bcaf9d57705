"""Whether a view that came from a host is one that its game could have made."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from tilenook.games.battleship import pieces
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.view import View as SeaView
from tilenook.games.scrabble import board
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import Turn
from tilenook.games.scrabble.state import View as WordView
from tilenook.games.scrabble.tiles import RACK_SIZE, without


def _battleship(game: Battleship, view: SeaView, moves: int) -> bool:
    options = game.options
    shots = view.shots + view.incoming + view.last_shots + view.last_incoming
    fleets = view.fleet, view.enemy_fleet
    placed = view.fleet + view.enemy_fleet
    return (
        view.options == options
        and {view.turn, view.mover, view.winner} <= {None, 0, 1}
        and (view.phase == "over") == (view.turn is None)
        and all(Counter(p.kind for p in fleet) <= Counter(options.fleet) for fleet in fleets)
        and all(piece.rotation in pieces.rotations(piece.kind) for piece in placed)
        and all(pieces.on_map(cell, view.size) for piece in placed for cell in piece.cells)
        and all(pieces.on_map(shot.cell, view.size) for shot in shots)
        and {shot.mark for shot in shots} <= {pieces.MISS, pieces.HIT, *options.fleet}
        and all(len(dict(fired)) == len(fired) for fired in (view.shots, view.incoming))
        and (view.turn != view.seat or (view.phase == "placing") == bool(view.to_place))
    )


def _scrabble(game: Scrabble, view: WordView, moves: int) -> bool:
    seats = range(game.seats)
    return (
        [len(row) for row in view.board] == [board.SIZE] * board.SIZE
        and set("".join(view.board).upper()) <= {board.EMPTY, *game.tiles.letters}
        and len(view.unseen) <= len(game.tiles.bag)
        and not without(board.tiles_on(view.board) + view.rack + view.unseen, game.tiles.bag)
        and len(view.scores) == len(view.rack_sizes) == game.seats
        and all(0 <= size <= RACK_SIZE for size in (len(view.rack), *view.rack_sizes))
        and 0 <= view.bag <= len(view.unseen)
        and view.turn in (None, *seats)
        and len(view.history) == moves
        and all(turn.seat in seats and _is_whole(turn) for turn in view.history)
        and all(adjustment.seat in seats for adjustment in view.adjustments)
    )


def _is_whole(turn: Turn) -> bool:
    """A play has a place and a word, as long as the main word that it made."""
    lengths = [len(part) for part in turn.move.split()[1:]]
    return not turn.squares or (
        all(map(board.on_board, turn.squares))
        and bool(turn.words)
        and lengths == [len(turn.words[0])]
    )


CHECKS: dict[str, Callable[[Any, Any, int], bool]] = {
    "battleship": _battleship,
    "scrabble": _scrabble,
}
