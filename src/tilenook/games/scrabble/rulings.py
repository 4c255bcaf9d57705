"""What only an imported record can tell: racks, challenges, clocks and other endings."""

from msgspec.structs import replace

from tilenook.core.errors import BadInput
from tilenook.games.scrabble.events import Ending, Rack, Withdrawal
from tilenook.games.scrabble.state import Adjustment, State, adjusted, ended, off_board
from tilenook.games.scrabble.tiles import TileSet, in_order, shared, without

MAX_ADJUSTMENTS = 200


def tell_rack(state: State, rack: Rack, tiles: TileSet) -> State:
    """Records contradict themselves, so the newest word on a tile's place is the one believed."""
    left = off_board(state.board, tiles)
    if without(rack.tiles, left) or len(rack.tiles) > state.rack_sizes[rack.seat]:
        raise BadInput("That rack cannot be held now.")
    left, racks = without(left, rack.tiles), []
    for seat, held in enumerate(state.racks):
        racks.append(in_order(rack.tiles) if seat == rack.seat else shared(held, left))
        left = left if seat == rack.seat else without(left, held)
    return replace(state, racks=tuple(racks), set_aside="")


def withdraw(state: State, withdrawal: Withdrawal) -> State:
    """Take the last play back. Its turn is spent, and was scoreless."""
    before = state.before_play
    if before is None or before.mover != withdrawal.seat:
        raise BadInput("There is no play of that player's to withdraw.")
    history = (*before.history, replace(state.history[-1], withdrawn=True))
    return replace(before, mover=state.mover, scoreless=before.scoreless + 1, history=history)


def award(state: State, adjustment: Adjustment) -> State:
    if len(state.adjustments) >= MAX_ADJUSTMENTS:
        raise BadInput(f"A game can have at most {MAX_ADJUSTMENTS} bonuses and penalties.")
    return replace(adjusted(state, [adjustment]), before_play=None)


def end(state: State, ending: Ending, tiles: TileSet) -> State:
    for adjustment in ending.adjustments:
        tiles.check_known(adjustment.tiles)
    return replace(ended(state, ending.adjustments), before_play=None)
