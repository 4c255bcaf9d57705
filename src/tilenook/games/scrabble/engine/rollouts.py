"""The kernel of simulation: what follows a move, with the unseen tiles dealt at random."""

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.engine.crossing import place
from tilenook.games.scrabble.engine.layout import LOWEST, POINT, Boxed, Desk, Record, wide
from tilenook.games.scrabble.engine.lookup import WordMap
from tilenook.games.scrabble.engine.playout import best_move, descend, make_move, refill, take_turn
from tilenook.kernels import copy_record, draw, inline, kernel

THEIRS, OURS = 0, 1


@kernel
def roll_out(
    boxed: Boxed,
    lexicon: WordMap,
    play: Record,
    to_the_end: bool,
    first: int,
    results: NDArray[np.float64],
) -> None:
    """Fill a row of `results` for each deal from number `first` on. Every move gets the same deals.

    THEIRS is the mean static value of the others' replies, and OURS that of the mover's next
    move. With `to_the_end`, they are the best of the others' final scores, and the mover's.
    """
    desk = boxed[0]
    root = desk.tables[0]
    descend(desk, 0)
    if play.length:
        place(desk, lexicon, desk.boards[1], play)
    for row in range(len(results)):
        _deal_unseen(desk, desk.tables[1], first + row)
        take_turn(desk, desk.tables[1], play)
        # A move that ends the game generates no plays, yet must use up the budget.
        desk.nodes += desk.tables[1].over
        results[row, THEIRS] = results[row, OURS] = 0
        # The first reply is found at level 1, so that its slots serve every deal.
        level = 1
        while not desk.tables[level].over:
            ours = desk.tables[level].turn == root.turn
            reply = best_move(boxed, lexicon, level, True)
            value = 0 if reply.value == LOWEST else reply.value / POINT
            results[row, OURS if ours else THEIRS] += value if ours else value / (root.seats - 1)
            if ours and not to_the_end:
                break
            if level == 1:
                descend(desk, 1)
                level = 2
            make_move(desk, lexicon, level, reply)
        if to_the_end:
            table = desk.tables[level]
            results[row, OURS] = table.scores[root.turn]
            results[row, THEIRS] = _best_other_score(table, root.turn)


@inline
def _deal_unseen(desk: Desk, table: Record, number: int) -> None:
    """Copy the first table, with the others' racks put back in the bag and drawn again."""
    copy_record(table, desk.tables[0])
    for seat in range(table.seats):
        if seat != table.turn:
            for at in range(table.sizes[seat]):
                table.bag[table.in_bag] = table.racks[seat, at]
                table.in_bag += 1
    dice = draw(desk.deal_seed, number)
    for last in range(table.in_bag - 1, 0, -1):
        other = (draw(dice, last) >> 31) * (last + 1) >> 32
        table.bag[last], table.bag[other] = table.bag[other], table.bag[last]
    for seat in range(table.seats):
        if seat != table.turn:
            table.sizes[seat] = 0
            refill(table, seat, desk.tables[0].sizes[seat])


@inline
def _best_other_score(table: Record, seat: int) -> int:
    best = table.scores[(seat + 1) % table.seats]
    for other in range(table.seats):
        if other != seat:
            best = max(best, table.scores[other])
    return wide(best)
