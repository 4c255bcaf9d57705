"""Games in kernels: taking turns as the rules do, and playing by static value."""

from tilenook.games.scrabble.engine.crossing import place
from tilenook.games.scrabble.engine.generator import generate
from tilenook.games.scrabble.engine.layout import LOWEST, RACK, UNKNOWN, Boxed, Desk, Record
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.rack import face_value, split_rack
from tilenook.games.scrabble.rules import MOST_SCORELESS
from tilenook.kernels import copy_record, draw, inline, inner, kernel


@kernel
def list_plays(
    boxed: Boxed, lexicon: WordMap, level: int, by_leave: bool, margin: int, first: int
) -> int:
    """Put the mover's best exchange, or a pass, at `desk.plays[first]`, and placements after it.

    Returns where they end. With no margin, the last of them all is the best move.
    """
    desk = boxed[0]
    table, idle = desk.tables[level], desk.plays[first]
    split_rack(desk, table, by_leave)
    idle.value, idle.score, idle.length, idle.used = LOWEST, 0, 0, 0
    if table.in_bag >= RACK:
        for size in range(table.sizes[table.turn], 0, -1):
            subset = desk.subsets[desk.of_size[size, 0]]
            if subset.value > idle.value:
                idle.value, idle.used = subset.value, subset.used
    return generate(desk, lexicon, level, idle.value - margin, margin, first + 1)


@inline
def best_move(boxed: Boxed, lexicon: WordMap, level: int, by_leave: bool) -> Record:
    return boxed[0].plays[list_plays(boxed, lexicon, level, by_leave, 0, 0) - 1]


@inner
def refill(table: Record, seat: int, size: int) -> None:
    """Draw up to this many tiles in all, as `Match.roll` and the rules would."""
    rack, wanted = table.racks[seat], min(size - table.sizes[seat], table.in_bag)
    dice = draw(table.seed, table.draws)
    table.draws += wanted > 0
    for roll in range(wanted):
        if table.seed != UNKNOWN:
            at = draw(dice, roll) % table.in_bag
        else:  # From opposite ends, so that a longer or shorter play changes nobody else's luck.
            at = table.in_bag - 1 if seat == table.viewer else 0
        tile = table.bag[at]
        table.in_bag -= 1
        for later in range(at, table.in_bag):
            table.bag[later] = table.bag[later + 1]
        at = table.sizes[seat]
        while at and rack[at - 1] > tile:
            rack[at] = rack[at - 1]
            at -= 1
        rack[at] = tile
        table.sizes[seat] += 1


@inner
def take_turn(desk: Desk, table: Record, play: Record) -> None:
    """Everything that a move does, except to the board."""
    seat = table.turn
    rack, kept, spent = table.racks[seat], 0, 0
    for at in range(table.sizes[seat]):
        if play.used >> at & 1:
            desk.scratch[spent] = rack[at]
            spent += 1
        else:
            rack[kept] = rack[at]
            kept += 1
    table.sizes[seat] = kept
    refill(table, seat, RACK)
    if play.length == 0:
        for at in range(spent):
            _return_to_bag(desk, table, desk.scratch[at])
    table.scores[seat] += play.score
    table.moves[seat] += 1
    table.scoreless = 0 if play.score else table.scoreless + 1
    table.turn = (seat + 1) % table.seats
    went_out = table.sizes[seat] == 0
    table.over = went_out or table.scoreless >= MOST_SCORELESS
    if table.over:
        for other in range(table.seats):
            left = face_value(desk, table, other)
            table.scores[seat] += went_out * left
            if went_out and table.seats == 2:
                table.scores[seat] += left
            else:
                table.scores[other] -= left


@inline
def _return_to_bag(desk: Desk, table: Record, tile: int) -> None:
    """Into its sorted place, or anywhere in a shuffled bag."""
    at = table.in_bag
    table.in_bag += 1
    if table.seed == UNKNOWN:
        place = draw(table.in_bag, table.bag[0] + table.draws) % table.in_bag
        table.bag[at] = table.bag[place]
        at = place
    else:
        while at and desk.bag_order[table.bag[at - 1]] > desk.bag_order[tile]:
            table.bag[at] = table.bag[at - 1]
            at -= 1
    table.bag[at] = tile


@inner
def make_move(desk: Desk, lexicon: WordMap, level: int, play: Record) -> None:
    take_turn(desk, desk.tables[level], play)
    if play.length and not desk.tables[level].over:
        place(desk, lexicon, desk.boards[level], play)


@inline
def descend(desk: Desk, level: int) -> None:
    """Copy a position to the next level. Its slots are shared until they go stale."""
    copy_record(desk.boards[level + 1], desk.boards[level])
    copy_record(desk.tables[level + 1], desk.tables[level])


@kernel
def deal(boxed: Boxed, seed: int) -> None:
    """Start a game at level 1 from an empty board and a full bag at level 0."""
    desk = boxed[0]
    descend(desk, 0)
    table = desk.tables[1]
    table.seed, desk.longest = seed, RACK
    for seat in range(table.seats):
        refill(table, seat, RACK)


@kernel
def play_on(boxed: Boxed, lexicon: WordMap, level: int, by_leave: int, moves: int) -> None:
    """Make some moves, or all that are left. `by_leave` has a bit for each seat that uses it."""
    table = boxed[0].tables[level]
    while moves and not table.over:
        play = best_move(boxed, lexicon, level, by_leave >> table.turn & 1 == 1)
        make_move(boxed[0], lexicon, level, play)
        moves -= 1
