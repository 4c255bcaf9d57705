"""Splitting a rack into its distinct subsets, each with the value of what it would leave."""

from tilenook.games.scrabble.engine.dtypes import (
    ANY_LETTER,
    POINT,
    RACK,
    KernelRecord,
    Workspace,
    as_int64,
)
from tilenook.kernels import copy_record, inline, lowest_bit, shared

_STRANDED = 10
"""With the bag empty, the points that it costs not to go out, besides twice the tiles kept."""


@inline
def face_value(workspace: Workspace, state: KernelRecord, seat: int) -> int:
    points = 0
    for place in range(state.sizes[seat]):
        points += workspace.values[state.racks[seat, place]]
    return points


@shared
def split_rack(workspace: Workspace, state: KernelRecord, by_leave: bool) -> None:
    """Prepare the mover's rack for `generate`. Without `by_leave`, only the score has value.

    Subsets are numbered in mixed radix, a digit for each kind of tile, so the tiles that subset
    n leaves are subset `whole - n`.
    """
    rack, subsets = state.racks[state.turn], workspace.subsets
    count = block = 1
    for place in range(state.sizes[state.turn]):
        if place == 0 or rack[place] != rack[place - 1]:
            block = count
        for number in range(count, count + block):
            copy_record(subsets[number], subsets[number - block])
            _add_tile(workspace, subsets[number], rack, place)
        count += block
    workspace.whole = count - 1
    going_out = 0
    for seat in range(state.seats):
        if seat != state.turn:
            going_out += 2 * face_value(workspace, state, seat)
    for number in range(count):
        kept = subsets[workspace.whole - number]
        if not by_leave:
            value = 0
        elif state.in_bag:
            value = _worth(workspace, kept)
        elif kept.size:
            value = -POINT * (2 * kept.dearest[kept.size] + _STRANDED)
        else:
            value = POINT * going_out
        subsets[number].value = value
    _sort_by_value(workspace)


@inline
def _add_tile(workspace: Workspace, subset: KernelRecord, rack: KernelRecord, place: int) -> None:
    tile, size = rack[place], subset.size
    if tile == workspace.blank:
        subset.blanks += 1
        subset.letters = ANY_LETTER
    else:
        subset.key += workspace.keys[tile]
        subset.letters |= 1 << tile
    if workspace.learned:
        subset.rank += workspace.rank_steps[size, tile]
    else:
        subset.worth += workspace.singles[tile]
        others = as_int64(subset.used)
        while others:
            subset.worth += workspace.pairs[tile, rack[lowest_bit(others)]]
            others &= others - 1
    subset.dearest[size + 1] = subset.dearest[size] + workspace.values[tile]
    subset.size += 1
    subset.used |= 1 << place


@inline
def _worth(workspace: Workspace, kept: KernelRecord) -> int:
    """The table has no full racks, which only a pass keeps."""
    if workspace.learned and kept.size < RACK:
        return as_int64(workspace.leaves[kept.rank])
    return as_int64(kept.worth)


@inline
def _sort_by_value(workspace: Workspace) -> None:
    for size in range(RACK + 1):
        workspace.count_of_size[size] = 0
    for number in range(1, workspace.whole + 1):
        size, value = workspace.subsets[number].size, workspace.subsets[number].value
        listed, place = workspace.of_size[size], workspace.count_of_size[size]
        workspace.count_of_size[size] += 1
        while place and workspace.subsets[listed[place - 1]].value < value:
            listed[place] = listed[place - 1]
            place -= 1
        listed[place] = number
