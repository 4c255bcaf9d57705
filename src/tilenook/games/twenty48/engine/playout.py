"""A whole 4x4 game in a kernel, for the arena. It draws its tiles just as a Match does."""

from tilenook.games.twenty48.engine.bitboard import new_tile, slide, top_cells
from tilenook.games.twenty48.engine.search import IMPOSSIBLE, Searcher, Values, rate_moves
from tilenook.kernels import count_bits, inline, kernel


@kernel
def play_on(
    searcher: Searcher,
    values: Values,
    nodes: int,
    goal: int,
    seed: int,
    board: int,
    moves: int,
    until: int,
) -> tuple[int, int, int]:
    """Play from move number `moves` up to `until`. Returns the board, the move number and points.

    It stops sooner if the game is lost, a tile has the rank `goal`, or 65536 comes in sight.
    """
    if not board:
        for number in range(2):
            board |= new_tile(board, searcher.percent_fours, seed, number)
    score = 0
    while moves < until and _largest_rank(board) < goal and count_bits(top_cells(board)) < 2:
        direction = rate_moves(searcher, board, nodes, values)
        if values[direction] == IMPOSSIBLE:
            break
        for winning in range(3, -1, -1):
            after, points = slide(searcher.slides, board, winning)
            if points >= 1 << goal and _largest_rank(after) == goal:
                direction = winning
        board, points = slide(searcher.slides, board, direction)
        board |= new_tile(board, searcher.percent_fours, seed, moves + 2)
        score += points
        moves += 1
    return board, moves, score


@inline
def _largest_rank(board: int) -> int:
    largest = 0
    for shift in range(0, 64, 4):
        largest = max(largest, board >> shift & 15)
    return largest
