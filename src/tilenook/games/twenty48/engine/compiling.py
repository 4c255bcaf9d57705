"""Compiling the kernels of hints, reviews and bots before they are needed, with no weights."""

from typing import Any

import numpy as np

from tilenook.core.engine import Progress
from tilenook.games.twenty48.engine import human_network, human_snake, search, solved_table
from tilenook.games.twenty48.engine.bitboard import make_slides
from tilenook.games.twenty48.engine.blocks import Blocks
from tilenook.games.twenty48.engine.human_levels import LEVELS, STRONG
from tilenook.games.twenty48.engine.packing import NO_WEIGHTS
from tilenook.kernels import compile_for, reporting


def compile_kernels(progress: Progress) -> None:
    mapped, values = np.zeros(2, np.int16), np.zeros(4)
    mapped.flags.writeable = False
    network = Blocks(mapped.view(np.uint32), mapped)
    searcher = search.make_searcher(network, NO_WEIGHTS, 10)
    person = human_network.Person(network, 1.0, make_slides(), LEVELS[STRONG].habits, 10)
    snake = human_snake.make_snake(looks_ahead=True)
    calls: dict[Any, tuple[object, ...]] = {
        human_network.rate_moves: (person, 0, values),
        search.rate_moves: (searcher, 0, 0, values),
        human_network.luck: (person, 0, 0, 0),
        human_snake.rate_moves: (person, snake, 0, 0, values),
        human_snake.would_make: (person, snake, 0, 0),
        solved_table.fill_table: (solved_table.NO_TABLE, *solved_table.NO_TABLE),
    }
    with reporting(progress, *calls):
        for kernel, arguments in calls.items():
            compile_for(kernel, *arguments)
