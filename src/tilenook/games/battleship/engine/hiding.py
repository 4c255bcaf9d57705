"""How `best` places its fleet."""

from tilenook.core.chance import Dice
from tilenook.games.battleship.engine.survey import Survey
from tilenook.games.battleship.pieces import Piece, Place
from tilenook.games.battleship.placing import Room
from tilenook.games.battleship.view import View

_LOOKS = (0, 2, 4, 8)
"""How many other places a piece considers. Some take none, so no cell is safe to skip."""


def hide(view: View, survey: Survey, dice: Dice) -> Place:
    """Place at random, then move each piece to where a density search would come to it late."""
    survey.learn(())
    chances = survey.chances(nodes=0)

    def exposure(piece: Piece) -> float:
        return float(sum(chances[survey.index(cell)] for cell in piece.cells))

    pieces = list(view.random_placement(dice).pieces)
    for number, piece in enumerate(pieces):
        room = Room.beside([*view.fleet, *pieces[:number], *pieces[number + 1 :]], view.options)
        others = (room.any_place(piece.kind, dice) for _ in range(dice.choice(_LOOKS)))
        pieces[number] = min([piece, *filter(None, others)], key=exposure)
    return Place(tuple(pieces))
