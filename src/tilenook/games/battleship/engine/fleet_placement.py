"""How `best` places its fleet."""

from tilenook.core.chance import Dice
from tilenook.games.battleship.engine.attack_model import AttackModel
from tilenook.games.battleship.pieces import Piece, Place
from tilenook.games.battleship.placing import FreeCells
from tilenook.games.battleship.view import View

_LOOKS = (0, 2, 4, 8)
"""How many other places a piece considers. Some take none, so no cell is safe to skip."""


def place_fleet(view: View, model: AttackModel, dice: Dice) -> Place:
    """Place at random, then move each piece to where a density search would come to it late."""
    model.learn(())
    chances = model.chances(nodes=0)

    def exposure(piece: Piece) -> float:
        return float(sum(chances[model.index(cell)] for cell in piece.cells))

    pieces = list(view.random_placement(dice).pieces)
    for number, piece in enumerate(pieces):
        room = FreeCells.beside(
            [*view.fleet, *pieces[:number], *pieces[number + 1 :]], view.options
        )
        others = (room.any_place(piece.kind, dice) for _ in range(dice.choice(_LOOKS)))
        pieces[number] = min([piece, *filter(None, others)], key=exposure)
    return Place(tuple(pieces))
