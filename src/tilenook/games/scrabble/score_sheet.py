"""The moves of a game, a line each."""

from typing import NamedTuple

from tilenook.core.language import N_, _
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.text import spelled
from tilenook.games.scrabble.tiles import ENGLISH, TileSet

_REASONS = {
    "tiles": N_("tiles"),
    "challenge": N_("challenge"),
    "time": N_("time"),
    "miscount": N_("miscount"),
}


class LogLine(NamedTuple):
    """A line of the score sheet. A player's entries add up to their score."""

    seat: int
    what: str
    points: int


def entries(view: View, tiles: TileSet = ENGLISH) -> list[LogLine]:
    lines = []
    for turn in view.history:
        if turn.withdrawn:
            lines.append(LogLine(turn.seat, f"{'✗':3} {tiles.spell(spelled(turn))}", 0))
        elif turn.squares:
            lines.append(
                LogLine(
                    turn.seat, f"{turn.move.split()[0]:3} {tiles.spell(spelled(turn))}", turn.score
                )
            )
        else:
            what = (
                _("exchange {tiles}").format(tiles=turn.move[1:]) if turn.exchanged else _("pass")
            )
            what = _("turn lost") if turn.lost else what
            lines.append(LogLine(turn.seat, tiles.spell(what, brackets=True), 0))
    for each in view.adjustments:
        told = _("out: {tiles}") if view.is_gain(each) else _("left: {tiles}")
        what = told.format(tiles=each.tiles) if each.tiles else _(_REASONS[each.reason])
        lines.append(LogLine(each.seat, tiles.spell(what, brackets=True), each.points))
    return lines
