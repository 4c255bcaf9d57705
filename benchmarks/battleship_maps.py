"""The quadtree against the matrix in time and memory, and how fast a long game resumes."""

import gc
import time
import tracemalloc
from itertools import product

from tilenook import catalog
from tilenook.core.chance import Dice, draw
from tilenook.core.record import Player
from tilenook.games.battleship.pieces import Fire
from tilenook.games.battleship.side import GRIDS

REPEATS = 15


def scattered(size, count):
    cells = list(product(range(size), repeat=2))
    return sorted(cells, key=lambda cell: draw(size, cell[0] * size + cell[1]))[:count]


def filled(structure, size, cells):
    grid = GRIDS[structure](size)
    for cell in cells:
        grid = grid.put(cell, True)
    return grid


def quickest(job):
    """The least CPU seconds of several runs."""
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return min(times)


def kilobytes(make):
    """What the thing made keeps alive."""
    gc.collect()  # This empties the free lists, whose tuples would be reused untraced.
    tracemalloc.start()
    kept = make()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    return size / 1000


def print_map(structure, size, count):
    cells, everywhere = scattered(size, count), scattered(size, size * size)
    grid = filled(structure, size, cells)
    put = quickest(lambda: filled(structure, size, cells)) / count
    get = quickest(lambda: list(map(grid.get, everywhere))) / len(everywhere)
    memory = kilobytes(lambda: filled(structure, size, cells))
    print(
        f"{size}x{size}, {count:5,} cells  {structure:9} "
        f"get {get * 1e6:.2f} us, put {put * 1e6:.2f} us, {memory:.1f} kB"
    )


def print_game(structure):
    game = catalog.make_rules("battleship", {"size": "40", "map": structure})
    match = catalog.new_match(game, [Player("A"), Player("B")], 1)
    cells = scattered(40, 1600)
    while not match.finished:
        view = match.view()
        placing = view.phase == "placing"
        match.play(view.random_placement(Dice(1)) if placing else Fire((cells[len(view.shots)],)))
    record = match.record()
    seconds = quickest(lambda: catalog.open_match(record))
    memory = kilobytes(lambda: catalog.open_match(record)) / 1000
    print(f"Resuming {match.moves:,} moves  {structure:9} {seconds:.2f} s, {memory:.1f} MB")


if __name__ == "__main__":
    print(f"The quickest of {REPEATS} runs")
    for (size, count), structure in product([(20, 25), (40, 25), (40, 320), (40, 1600)], GRIDS):
        print_map(structure, size, count)
    for structure in GRIDS:
        print_game(structure)
