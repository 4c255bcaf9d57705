"""The sentences of hints."""

from statistics import fmean

from tilenook.core.engine import Ranking
from tilenook.core.text import listed
from tilenook.games.battleship.coach.reasons import chance_of_hit
from tilenook.games.battleship.notation import name_cell, write_cell
from tilenook.games.battleship.pieces import DOWN, Fire, Place, title
from tilenook.games.battleship.view import View


def on_placing(view: View, fleet: Place) -> str:
    piece = fleet.pieces[0]
    direction = "down" if piece.rotation == DOWN else "across"
    lie = direction if view.options.rules == "classic" else f"turned by {piece.rotation}"
    return (
        f"Try a fleet with the {title(piece.kind)} at {name_cell(piece.cell, view.options)}, "
        f"{lie}. "
        "Good hunters come to the edges last, but a fleet that only hugs them is easy to guess."
    )


def on_shots(view: View, move: Fire, ranking: Ranking) -> str:
    values = {rated.move: rated.value for rated in ranking.moves}
    chance = chance_of_hit(fmean(values[write_cell(cell, view.options)] for cell in move.cells))
    said = chance if chance.endswith("hit") else f"{chance} of a hit"
    shoot = f"Shoot at {listed((name_cell(cell, view.options) for cell in move.cells), 'and')}"
    if len(move.cells) > 1:
        return f"{shoot}: on average each {said}."
    planned = chance != chance_of_hit(ranking.moves[0].value)
    why = ", and it leaves less to search than the likeliest cell would" if planned else ""
    return f"{shoot}: it {said}{why}."
