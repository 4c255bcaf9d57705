"""What the browser's board of 2048 is told."""

from collections.abc import Sequence

from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.games.twenty48.board import DIRECTIONS, Move, tile_moves, with_tile
from tilenook.games.twenty48.rules import GOAL, Twenty48, View


def position(rules: Twenty48, view: View, names: Sequence[str], before: View | None) -> object:
    move, newest, news, trips = view.last_move, view.newest, "", []
    if move and newest:
        row, column = newest
        new = f"A new {view.board[row][column]} is in row {row + 1}, column {column + 1}"
        news = f"{move.value.capitalize()}, for {view.gained or 'no'} points. {new}."
        if before and before.slide(move)[0] == with_tile(view.board, newest, 0):
            trips = list(tile_moves(before.board, move))
    elif move in DIRECTIONS and before and before.slide(move)[0] == view.board:
        trips = list(tile_moves(before.board, move))
    return {
        "board": view.board,
        "newest": newest,
        "trips": trips,
        "canContinue": rules.ended_in_victory(view),
        "news": f"You made {GOAL}!" if view.just_won else "",
        "spoken": news,
    }


def mark(rules: Twenty48, view: View, move: Move, heat: bytes) -> object:
    return move.value


def hint(rules: Twenty48, view: View, hint: Hint) -> object:
    return hint.move


def answer(rules: Twenty48, view: View, question: object, dice: Dice) -> object:
    return None
