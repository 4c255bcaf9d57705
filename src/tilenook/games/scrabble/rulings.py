"""What an imported record can tell: racks, withdrawals, bonuses, miscounts and other endings."""

from msgspec.structs import replace

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.games.scrabble.events import Ending, Rack, Recount, Withdrawal
from tilenook.games.scrabble.state import (
    Adjustment,
    State,
    adjusted,
    ended,
    off_board,
    refunded,
    turns_since_play,
    with_item,
)
from tilenook.games.scrabble.tiles import TileSet, in_order, shared, without

MAX_ADJUSTMENTS = 200


def tell_rack(state: State, rack: Rack, tiles: TileSet) -> State:
    """Records contradict themselves, so the newest word on a tile's place is the one believed."""
    left = off_board(state.board, tiles)
    if without(rack.tiles, left) or len(rack.tiles) > state.rack_sizes[rack.seat]:
        raise BadInput(_("That rack cannot be held now."))
    left, racks = without(left, rack.tiles), []
    for seat, held in enumerate(state.racks):
        racks.append(in_order(rack.tiles) if seat == rack.seat else shared(held, left))
        left = left if seat == rack.seat else without(left, held)
    return replace(state, racks=tuple(racks), set_aside="")


def withdraw(state: State, withdrawal: Withdrawal) -> State:
    """Take the last play back. Its turn is spent, and was scoreless."""
    before = state.before_play
    if before is None or before.mover != withdrawal.seat:
        raise BadInput(_("There is no play of that player's to withdraw."))
    history = (*before.history, replace(state.history[-1], withdrawn=True))
    after = replace(before, mover=state.mover, scoreless=before.scoreless + 1, history=history)
    since = state.adjustments[len(before.adjustments) :]
    return adjusted(after, [each for each in since if each.reason == "miscount"])


def recount(state: State, given: Recount) -> State:
    if not state.history or state.history[-1].seat != given.seat or state.before_play is None:
        raise BadInput(_("There is no play of that player's to give another score."))
    *earlier, last = state.history
    total = state.scores[given.seat] - last.score + given.score
    history = (*earlier, replace(last, score=given.score))
    return replace(state, scores=with_item(state.scores, given.seat, total), history=history)


def can_go_on(state: State) -> bool:
    """Whether a play of no points is counted among the scoreless turns."""
    since = turns_since_play(state.history)
    return since is not None and since < state.scoreless and 0 not in state.rack_sizes


def go_on(state: State) -> State:
    if not can_go_on(state):
        raise BadInput(_("The game cannot go on from here."))
    if state.over and state.clocks:
        state = refunded(state, "time")
    scoreless = turns_since_play(state.history) or 0
    return replace(refunded(state, "tiles"), over=False, scoreless=scoreless)


def award(state: State, adjustment: Adjustment) -> State:
    if len(state.adjustments) >= MAX_ADJUSTMENTS:
        message = _("A game can have at most {most} bonuses and penalties.")
        raise BadInput(message.format(most=MAX_ADJUSTMENTS))
    # A play can still be withdrawn after its total was added up wrongly.
    is_open = adjustment.reason == "miscount" or state.last_play != "closed"
    before_play = state.before_play if is_open else None
    return replace(adjusted(state, [adjustment]), before_play=before_play)


def end(state: State, ending: Ending, tiles: TileSet) -> State:
    for adjustment in ending.adjustments:
        tiles.check_known(adjustment.tiles)
    return replace(ended(state, ending.adjustments), before_play=None, last_play="closed")
