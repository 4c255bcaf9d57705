"""The sentences of hints and reviews."""

from statistics import fmean

from tilenook.core.engine import Ranking
from tilenook.games.battleship.notation import write_cell, write_move
from tilenook.games.battleship.pieces import DOWN, Fire, Piece, title
from tilenook.games.battleship.view import View


def on_placing(view: View, piece: Piece) -> str:
    direction = "down" if piece.rotation == DOWN else "across"
    lie = direction if view.options.rules == "classic" else f"turned by {piece.rotation}"
    return (
        f"Try the {title(piece.kind)} at {write_cell(piece.cell, view.options)}, {lie}. "
        "Good hunters come to the edges last, but a fleet that only hugs them is easy to guess."
    )


def on_shots(view: View, move: Fire, ranking: Ranking) -> str:
    values = {rated.move: rated.value for rated in ranking.moves}
    chances = [values[write_cell(cell, view.options)] for cell in move.cells]
    shoot = f"Shoot at {write_move(move, view.options)}"
    if len(chances) > 1:
        return f"{shoot}: on average each has {_a_percent(fmean(chances))} chance of a hit."
    if chances[0] == 1:
        return f"{shoot}: it is sure to hit."
    planned = _percent(chances[0]) != _percent(ranking.moves[0].value)
    why = ", and it leaves less to search than the likeliest cell would" if planned else ""
    return f"{shoot}: it has {_a_percent(chances[0])} chance of a hit{why}."


def on_loss(view: View, played: Fire, had: float, best: Fire, offered: float) -> str:
    if len(played.cells) > 1:
        return (
            f"These shots averaged {_a_percent(had)} chance of a hit, "
            f"when a salvo averaging {_percent(offered)} was open."
        )
    shot, better = (write_move(move, view.options) for move in (played, best))
    return (
        f"The shot at {shot} had {_a_percent(had)} chance, "
        f"when {_percent(offered)} was open at {better}."
    )


def _percent(chance: float) -> str:
    """Never 0% for what could happen, nor 100% for what might not."""
    if 0 < chance < 0.1 or 0.99 < chance < 1 - 1e-9:
        return f"{min(max(chance, 0.001), 0.999):.1%}"
    return f"{chance:.0%}"


def _a_percent(chance: float) -> str:
    percent = _percent(chance)
    return f"{'an' if percent.startswith(('8', '11%', '18%')) else 'a'} {percent}"
