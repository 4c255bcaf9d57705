"""Moves, random fleets and positions as text. Rows and columns count from 1.

A shot is `3 4` or, under classic rules, `C4`. A piece is `T 3 4 90` or `5 C4 across`. Commas join
the shots of a salvo, and the pieces that are placed in one move.
"""

import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from msgspec.structs import asdict

from tilenook.core.errors import BadInput, UnreadableMove
from tilenook.core.language import _
from tilenook.core.text import is_number, listed, quoted
from tilenook.games.battleship.options import MAX_SIZE, MIN_SIZE, Options
from tilenook.games.battleship.pieces import (
    ACROSS,
    DOWN,
    HIT,
    MISS,
    UNTRIED,
    Cell,
    Fire,
    Move,
    Piece,
    Place,
    Shot,
    title,
)
from tilenook.games.battleship.view import View

_MAX_TEXT_LENGTH = 10_000
_COMMA = re.compile("[,;]")
_ANGLES = {"0": 0, "90": 90, "180": 180, "270": 270, "360": 0}
_DIRECTIONS = {"across": ACROSS, "a": ACROSS, "down": DOWN, "d": DOWN}


def write_cell(cell: Cell, options: Options) -> str:
    return _write_cell(cell, options.rules)


def _write_cell(cell: Cell, rules: str) -> str:
    row, column = cell
    if rules == "classic" and 0 <= row < len(ascii_uppercase) and column >= 0:
        return f"{ascii_uppercase[row]}{column + 1}"
    return f"{row + 1} {column + 1}"


def name_cell(cell: Cell, rules: str) -> str:
    """In a sentence, two bare numbers would not read as one cell."""
    if rules == "classic":
        return _write_cell(cell, rules)
    return _("row {row} column {column}").format(row=cell[0] + 1, column=cell[1] + 1)


def read_cell(text: str, options: Options) -> Cell:
    """A cell, which may be off the map."""
    classic = options.rules == "classic"
    if classic and (found := re.fullmatch(r"([A-Za-z])\s*([0-9]{1,9})", text.strip())):
        return ascii_uppercase.index(found[1].upper()), int(found[2]) - 1
    words = text.split()
    if len(words) != 2 or not all(map(is_number, words)):
        if classic:
            told = _("{text} is not two numbers. Type a row and a column, like 2 7 or B7.")
        else:
            told = _("{text} is not two numbers. Type a row and a column, like 2 7.")
        raise UnreadableMove(told.format(text=quoted(text.strip())))
    return int(words[0]) - 1, int(words[1]) - 1


def read_rotation(text: str, options: Options) -> int:
    word = text.strip().lower()
    if options.rules == "classic":
        if word not in _DIRECTIONS:
            message = _("Bad direction: {word}. A ship lies across or down.")
            raise UnreadableMove(message.format(word=quoted(word)))
        return _DIRECTIONS[word]
    if word not in _ANGLES:
        message = _("Bad angle: {word}. The rotation is {choices}.")
        raise UnreadableMove(message.format(word=quoted(word), choices=listed(_ANGLES)))
    return _ANGLES[word]


def write_piece(piece: Piece, options: Options) -> str:
    direction = "down" if piece.rotation == DOWN else "across"
    rotation = direction if options.rules == "classic" else piece.rotation
    return f"{piece.kind} {write_cell(piece.cell, options)} {rotation}"


def read_piece(text: str, options: Options) -> Piece:
    words = text.upper().split()
    if len(words) < 3 or words[0] not in list(options.kinds):
        example = write_piece(Piece(options.kinds[0], (2, 3), DOWN), options)
        message = _("{text} is no piece. Write one like {example}.")
        raise UnreadableMove(message.format(text=quoted(text.strip()), example=example))
    cell = read_cell(" ".join(words[1:-1]), options)
    return Piece(words[0], cell, read_rotation(words[-1], options))


def write_move(move: Move, options: Options) -> str:
    if isinstance(move, Place):
        return ", ".join(write_piece(piece, options) for piece in move.pieces)
    return ", ".join(write_cell(cell, options) for cell in move.cells)


def read_move(text: str, options: Options, *, placing: bool | None = None) -> Move:
    """Unless `placing` says which is meant, three words make a piece and fewer a shot."""
    if len(text) > _MAX_TEXT_LENGTH:
        message = _("A move is at most {most:,} characters long.")
        raise UnreadableMove(message.format(most=_MAX_TEXT_LENGTH))
    parts = _COMMA.split(text)
    if len(parts[0].split()) > 2 if placing is None else placing:
        return Place(tuple(read_piece(part, options) for part in parts))
    return Fire(read_cells(text, options))


def read_cells(text: str, options: Options) -> tuple[Cell, ...]:
    parts = _COMMA.split(text)
    if all(map(is_number, parts)):
        parts = [text]  # So that the complaint about "3,4" quotes all of it.
    return tuple(read_cell(part, options) for part in parts)


def write_fleet(seat: int, pieces: tuple[Piece, ...], options: Options) -> str:
    return f"fleet {seat + 1}: {write_move(Place(pieces), options)}"


def read_fleet(text: str, options: Options) -> tuple[int, tuple[Piece, ...]]:
    found = re.fullmatch(r"fleet ([12]): (.*)", text)
    if not found or not isinstance(move := read_move(found[2], options), Place):
        raise BadInput(_('A random fleet is written like "fleet 1: I 3 4 90, P 9 9 0".'))
    return int(found[1]) - 1, move.pieces


def write_position(rows: Iterable[str]) -> str:
    return "/".join(rows)


def read_position(text: str, options: Options) -> View:
    """An attack map. Under course rules its rows give the size."""
    if len(text) > _MAX_TEXT_LENGTH:
        message = _("A position is at most {most:,} characters long.")
        raise BadInput(message.format(most=_MAX_TEXT_LENGTH))
    rows = "".join(text.upper().split()).split("/")
    classic = options.rules == "classic"
    if len(rows) not in ([options.size] if classic else range(MIN_SIZE, MAX_SIZE + 1)):
        if classic:
            told = _(
                "Under classic rules a position is the attack map's {size} rows joined by /, but "
                "this has {count}."
            )
        else:
            told = _(
                "Under course rules a position is the attack map's {least} to {most} rows joined "
                "by /, but this has {count}."
            )
        raise BadInput(
            told.format(size=options.size, least=MIN_SIZE, most=MAX_SIZE, count=len(rows))
        )
    marks = [UNTRIED, MISS, *([HIT] if classic else []), *options.kinds]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            message = _("Row {number} needs {count} cells, but has {found}.")
            raise BadInput(message.format(number=number, count=len(rows), found=len(row)))
        if wrong := [mark for mark in row if mark not in marks]:
            message = _("Row {number} has {text}. A cell is {choices}.")
            raise BadInput(
                message.format(number=number, text=quoted(wrong[0]), choices=listed(marks))
            )
    shots = [Shot((r, c), mark) for r, row in enumerate(rows) for c, mark in enumerate(row)]
    # A map does not tell the order of its shots. With the sinkings last, none rules anything out.
    shots = sorted((s for s in shots if s.mark != UNTRIED), key=lambda s: s.mark in options.kinds)
    fields: dict[str, Any] = asdict(options) | {"size": len(rows)}
    view = View(Options(**fields), shots=tuple(shots))
    for kind in options.kinds:
        if view.enemy_left.get(kind, -sum(row.count(kind) for row in rows)) < 0:
            message = _("The map shows more of the {ship} than this fleet has.")
            raise BadInput(message.format(ship=title(kind)))
    if view.enemy_hit_points < 0:
        message = _("The map shows more hits than the fleet's {hit_points} cells.")
        raise BadInput(message.format(hit_points=options.hit_points))
    return view if view.enemy_hit_points else View(view.options, 0, "over", None, shots=view.shots)
