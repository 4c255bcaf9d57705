"""What the browser's Battleship board is told, and the questions that it asks."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from msgspec import Struct, convert

from tilenook.core.chance import Dice, draw
from tilenook.core.engine import Hint
from tilenook.core.errors import IllegalMove
from tilenook.core.language import _
from tilenook.games.battleship.coach.units import unpack_heat
from tilenook.games.battleship.empty_water import beside_sunk
from tilenook.games.battleship.fleet_draft import FleetDraft
from tilenook.games.battleship.notation import read_cell
from tilenook.games.battleship.pieces import Cell, Fire, Move, Piece, Place, rotations, shape, title
from tilenook.games.battleship.rules import Battleship
from tilenook.games.battleship.text import format_last_round
from tilenook.games.battleship.view import View


class Scatter(Struct, tag="scatter"):
    attempt: int


class Check(Struct, tag="check"):
    pieces: tuple[Piece, ...]


def position(rules: Battleship, view: View, names: Sequence[str], before: View | None) -> object:
    options, numbers = view.options, [str(line + 1) for line in range(view.size)]
    return {
        "size": view.size,
        "seat": view.seat,
        "rows": list(ascii_uppercase[: view.size]) if options.rules == "classic" else numbers,
        "isClassic": options.rules == "classic",
        "toPlace": view.to_place if view.phase == "placing" else "",
        "kinds": {
            kind: {"title": title(kind), "shapes": [shape(kind, r) for r in rotations(kind)]}
            for kind in options.fleet
        },
        "fleet": view.fleet,
        "enemyFleet": view.enemy_fleet,
        "shots": view.shots,
        "incoming": view.incoming,
        "lastShots": [shot.cell for shot in view.last_turn],
        "lastIncoming": [shot.cell for shot in view.last_incoming_turn],
        "emptyWater": sorted(beside_sunk(view)),
        "shotsDue": view.shots_due,
        "wholeFleet": options.fleet,
        "left": view.left,
        "enemyLeft": view.enemy_left,
        "news": format_last_round(view, names),
    }


def mark(rules: Battleship, view: View, move: Move, heat: bytes) -> object:
    return _mark(move, unpack_heat(heat).items())


def hint(rules: Battleship, view: View, hint: Hint) -> object:
    chances = ((read_cell(rated.move, view.options), rated.value) for rated in hint.ranking.moves)
    return _mark(rules.read_move(hint.move), chances)


def answer(rules: Battleship, view: View, question: object, dice: Dice) -> object:
    asked = convert(question, Scatter | Check)
    if not view.to_place:
        raise IllegalMove(_("Your fleet is placed already."))
    if isinstance(asked, Scatter):
        return view.random_placement(Dice(draw(dice.seed, asked.attempt))).pieces
    if sorted(piece.kind for piece in asked.pieces) != sorted(view.to_place):
        raise IllegalMove(_("Those are not the ships that are left to place."))
    move = rules.write_move(Place(asked.pieces))
    pieces = rules.read_move(move, view)
    assert isinstance(pieces, Place)
    for at, piece in enumerate(pieces.pieces):
        if fault := FleetDraft(view, pieces.pieces[:at]).fault(piece):
            return {"move": None, "text": fault, "piece": at}
    return {"move": move, "text": "", "piece": None}


def _mark(move: Move, chances: Iterable[tuple[Cell, float]]) -> object:
    return {
        "cells": move.cells if isinstance(move, Fire) else (),
        "pieces": move.pieces if isinstance(move, Place) else (),
        "heat": [(cell, round(chance, 4)) for cell, chance in chances if chance],
    }
