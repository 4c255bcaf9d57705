"""Games in kernels: taking turns as the rules do, and playing by static value."""

from tilenook.games.scrabble.engine.cross_checks import place
from tilenook.games.scrabble.engine.dtypes import (
    LOWEST,
    RACK,
    UNKNOWN,
    KernelRecord,
    Workspace,
    WorkspaceArray,
)
from tilenook.games.scrabble.engine.generator import generate
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.rack_subsets import face_value, split_rack
from tilenook.games.scrabble.state import MAX_SCORELESS
from tilenook.kernels import copy_record, draw, inline, inner, kernel, shared


@kernel
def list_plays(
    array: WorkspaceArray, lexicon: WordMap, level: int, by_leave: bool, margin: int, first: int
) -> int:
    """Put the best exchange, or a pass, at `workspace.plays[first]`, and placements after it.

    Returns where they end. With no margin, the last of them all is the best move.
    """
    workspace = array[0]
    state, idle = workspace.states[level], workspace.plays[first]
    split_rack(workspace, state, by_leave)
    idle.value, idle.score, idle.length, idle.used = LOWEST, 0, 0, 0
    if state.in_bag >= workspace.least_to_exchange:
        for size in range(min(state.sizes[state.turn], state.in_bag), 0, -1):
            subset = workspace.subsets[workspace.of_size[size, 0]]
            if subset.value > idle.value:
                idle.value, idle.used = subset.value, subset.used
    return generate(workspace, lexicon, level, idle.value - margin, margin, first + 1)


@inline
def best_move(array: WorkspaceArray, lexicon: WordMap, level: int, by_leave: bool) -> KernelRecord:
    return array[0].plays[list_plays(array, lexicon, level, by_leave, 0, 0) - 1]


@shared
def refill(state: KernelRecord, seat: int, size: int) -> None:
    """Draw up to this many tiles in all, as `Match.roll` and the rules would."""
    rack, wanted = state.racks[seat], min(size - state.sizes[seat], state.in_bag)
    dice = draw(state.seed, state.draws)
    state.draws += wanted > 0
    for roll in range(wanted):
        if state.seed != UNKNOWN:
            at = draw(dice, roll) % state.in_bag
        else:  # From opposite ends, so that a longer or shorter play changes nobody else's luck.
            at = state.in_bag - 1 if seat == state.viewer else 0
        tile = state.bag[at]
        state.in_bag -= 1
        for later in range(at, state.in_bag):
            state.bag[later] = state.bag[later + 1]
        at = state.sizes[seat]
        while at and rack[at - 1] > tile:
            rack[at] = rack[at - 1]
            at -= 1
        rack[at] = tile
        state.sizes[seat] += 1


@shared
def take_turn(workspace: Workspace, state: KernelRecord, play: KernelRecord) -> None:
    """Everything that a move does, except to the board."""
    seat = state.turn
    rack, kept, spent = state.racks[seat], 0, 0
    for at in range(state.sizes[seat]):
        if play.used >> at & 1:
            workspace.scratch[spent] = rack[at]
            spent += 1
        else:
            rack[kept] = rack[at]
            kept += 1
    state.sizes[seat] = kept
    refill(state, seat, RACK)
    if play.length == 0:
        for at in range(spent):
            _return_to_bag(workspace, state, workspace.scratch[at])
    state.scores[seat] += play.score
    state.moves[seat] += 1
    state.scoreless = 0 if play.length else state.scoreless + 1
    state.turn = (seat + 1) % state.seats
    went_out = state.sizes[seat] == 0
    state.over = went_out or state.scoreless >= MAX_SCORELESS
    if state.over:
        for other in range(state.seats):
            left = face_value(workspace, state, other)
            state.scores[seat] += went_out * left
            if went_out and state.seats == 2:
                state.scores[seat] += left
            else:
                state.scores[other] -= left


@inline
def _return_to_bag(workspace: Workspace, state: KernelRecord, tile: int) -> None:
    """Put the tile in its sorted place, or anywhere in a shuffled bag."""
    at = state.in_bag
    state.in_bag += 1
    if state.seed == UNKNOWN:
        place = draw(state.in_bag, state.bag[0] + state.draws) % state.in_bag
        state.bag[at] = state.bag[place]
        at = place
    else:
        while at and workspace.bag_order[state.bag[at - 1]] > workspace.bag_order[tile]:
            state.bag[at] = state.bag[at - 1]
            at -= 1
    state.bag[at] = tile


@inner
def make_move(workspace: Workspace, lexicon: WordMap, level: int, play: KernelRecord) -> None:
    take_turn(workspace, workspace.states[level], play)
    if play.length and not workspace.states[level].over:
        place(workspace, lexicon, workspace.boards[level], play)


@inline
def descend(workspace: Workspace, level: int) -> None:
    """Copy a position to the next level. Its slots are shared until they go stale."""
    copy_record(workspace.boards[level + 1], workspace.boards[level])
    copy_record(workspace.states[level + 1], workspace.states[level])


@kernel
def deal(array: WorkspaceArray, seed: int) -> None:
    """Start a game at level 1 from an empty board and a full bag at level 0."""
    workspace = array[0]
    descend(workspace, 0)
    state = workspace.states[1]
    state.seed, workspace.longest = seed, RACK
    for seat in range(state.seats):
        refill(state, seat, RACK)


@kernel
def play_on(array: WorkspaceArray, lexicon: WordMap, level: int, by_leave: int, moves: int) -> None:
    """Make some moves, or all that are left. `by_leave` has a bit for each seat that uses it."""
    state = array[0].states[level]
    while moves and not state.over:
        play = best_move(array, lexicon, level, by_leave >> state.turn & 1 == 1)
        make_move(array[0], lexicon, level, play)
        moves -= 1
