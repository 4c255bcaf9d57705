"""Drawing tiles for the first turn."""

from msgspec.structs import replace

from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.games.scrabble.events import FirstDraw
from tilenook.games.scrabble.state import State
from tilenook.games.scrabble.tiles import BLANK, TileSet, without


def draw(tiles: TileSet, seats: int, dice: Dice) -> FirstDraw:
    """After a tie all draw again. A set may have so few letters that ties go on."""
    order = BLANK + tiles.alphabet
    for __ in range(20):
        bag = list(tiles.bag)
        drawn = "".join(dice.take(bag, seats))
        if drawn.count(nearest := min(drawn, key=order.index)) == 1:
            break
    return FirstDraw(drawn.index(nearest), drawn)


def begin(state: State, drawn: FirstDraw, tiles: TileSet) -> State:
    is_whole = len(drawn.tiles) == len(state.racks) and not without(drawn.tiles, tiles.bag)
    if state.history or state.first_draw or not is_whole:
        raise BadInput(_("Those tiles cannot be drawn for the first turn."))
    return replace(state, mover=drawn.seat, first_draw=drawn.tiles)
