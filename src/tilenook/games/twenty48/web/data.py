"""What the browser's board of 2048 is told."""

from collections.abc import Sequence

from tilenook.core.chance import Dice
from tilenook.core.engine import Hint
from tilenook.core.language import N_, _, ngettext
from tilenook.games.twenty48.board import DIRECTIONS, Move, tile_moves
from tilenook.games.twenty48.rules import GOAL, Twenty48, View, one_slide_apart

_SLID = {
    "left": N_("The tiles slid left."),
    "up": N_("The tiles slid up."),
    "right": N_("The tiles slid right."),
    "down": N_("The tiles slid down."),
}


def position(rules: Twenty48, view: View, names: Sequence[str], before: View | None) -> object:
    move, newest, trips = view.last_move, view.newest, []
    if move and before and one_slide_apart(before, view):
        trips = list(tile_moves(before.board, move))
    return {
        "board": view.board,
        "newest": newest,
        "trips": trips,
        "canContinue": rules.ended_in_victory(view),
        "news": _("You made {tile}!").format(tile=GOAL) if view.just_won else "",
        "spoken": _describe_move(view),
    }


def _describe_move(view: View) -> str:
    if view.last_move not in DIRECTIONS or not view.newest:
        return ""
    row, column = view.newest
    gain = ngettext("You scored {n} point.", "You scored {n} points.", view.gained)
    new = _("A new {tile} is in row {row}, column {column}.")
    sentences = (
        _(_SLID[view.last_move.value]),
        gain.format(n=view.gained) if view.gained else _("You scored no points."),
        new.format(tile=view.board[row][column], row=row + 1, column=column + 1),
    )
    return " ".join(sentences)


def mark(rules: Twenty48, view: View, move: Move, heat: bytes) -> object:
    return {"move": move.value, "board": view.slide(move)[0] if move in DIRECTIONS else None}


def hint(rules: Twenty48, view: View, hint: Hint) -> object:
    return hint.move


def answer(rules: Twenty48, view: View, question: object, dice: Dice) -> object:
    return None
