"""Splitting a rack into its distinct subsets, each with the value of what it would leave."""

from tilenook.games.scrabble.engine.layout import ANY_LETTER, POINT, RACK, Desk, Record, wide
from tilenook.kernels import copy_record, inline, inner, lowest_bit

_STRANDED = 10
"""With the bag empty, the points that it costs not to go out, besides twice the tiles kept."""


@inline
def face_value(desk: Desk, table: Record, seat: int) -> int:
    points = 0
    for place in range(table.sizes[seat]):
        points += desk.values[table.racks[seat, place]]
    return points


@inner
def split_rack(desk: Desk, table: Record, by_leave: bool) -> None:
    """Prepare the mover's rack for `generate`. Without `by_leave`, only the score has value.

    Subsets are numbered in mixed radix, a digit for each kind of tile, so the tiles that subset
    n leaves are subset `whole - n`.
    """
    rack, subsets = table.racks[table.turn], desk.subsets
    count = block = 1
    for place in range(table.sizes[table.turn]):
        if place == 0 or rack[place] != rack[place - 1]:
            block = count
        for number in range(count, count + block):
            copy_record(subsets[number], subsets[number - block])
            _add_tile(desk, subsets[number], rack, place)
        count += block
    desk.whole = count - 1
    going_out = 0
    for seat in range(table.seats):
        if seat != table.turn:
            going_out += 2 * face_value(desk, table, seat)
    for number in range(count):
        kept = subsets[desk.whole - number]
        if not by_leave:
            value = 0
        elif table.in_bag:
            value = _worth(desk, kept)
        elif kept.size:
            value = -POINT * (2 * kept.dearest[kept.size] + _STRANDED)
        else:
            value = POINT * going_out
        subsets[number].value = value
    _sort_by_value(desk)


@inline
def _add_tile(desk: Desk, subset: Record, rack: Record, place: int) -> None:
    tile, size = rack[place], subset.size
    if tile == desk.blank:
        subset.blanks += 1
        subset.letters = ANY_LETTER
    else:
        subset.key += desk.keys[tile]
        subset.letters |= 1 << tile
    if desk.learned:
        subset.rank += desk.rank_steps[size, tile]
    else:
        subset.worth += desk.singles[tile]
        others = wide(subset.used)
        while others:
            subset.worth += desk.pairs[tile, rack[lowest_bit(others)]]
            others &= others - 1
    subset.dearest[size + 1] = subset.dearest[size] + desk.values[tile]
    subset.size += 1
    subset.used |= 1 << place


@inline
def _worth(desk: Desk, kept: Record) -> int:
    """The table has no full racks, which only a pass keeps."""
    if desk.learned and kept.size < RACK:
        return wide(desk.leaves[kept.rank])
    return wide(kept.worth)


@inline
def _sort_by_value(desk: Desk) -> None:
    for size in range(RACK + 1):
        desk.count_of_size[size] = 0
    for number in range(1, desk.whole + 1):
        size, value = desk.subsets[number].size, desk.subsets[number].value
        listed, place = desk.of_size[size], desk.count_of_size[size]
        desk.count_of_size[size] += 1
        while place and desk.subsets[listed[place - 1]].value < value:
            listed[place] = listed[place - 1]
            place -= 1
        listed[place] = number
