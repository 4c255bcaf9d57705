"""A bot for 2048 that keeps its largest tiles in the top left corner.

Run: tilenook arena 2048 examples/corner.py:corner easy random
"""


def corner(view):
    return max(view.legal_moves, key=lambda move: worth(*view.slide(move)))


def worth(board, points):
    """Tiles count for more the nearer they are to the corner, and empty cells are precious."""
    cells = [(r + c, tile) for r, row in enumerate(board) for c, tile in enumerate(row)]
    return points + sum(tile / 2**distance if tile else 8 for distance, tile in cells)
