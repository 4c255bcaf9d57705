"""Compiling the kernels of hints, reviews and bots before they are needed, with no weights."""

import numpy as np

from tilenook.games.twenty48.engine import human_network, human_snake, search
from tilenook.games.twenty48.engine.bitboard import make_slides
from tilenook.games.twenty48.engine.blocks import Blocks
from tilenook.games.twenty48.engine.human_levels import LEVELS, STRONG
from tilenook.games.twenty48.engine.packing import NO_WEIGHTS
from tilenook.kernels import compile_for


def compile_kernels() -> None:
    unpacked, mapped, values = np.zeros(1, np.int16), np.zeros(2, np.int16), np.zeros(4)
    mapped.flags.writeable = False
    searcher = search.make_searcher(Blocks(mapped.view(np.uint32), mapped), NO_WEIGHTS, 10)
    compile_for(search.rate_moves, searcher, 0, 0, values)
    person = human_network.Person(unpacked, 1.0, make_slides(), LEVELS[STRONG].habits, 10)
    compile_for(human_network.rate_moves, person, 0, values)
    compile_for(human_network.luck, person, 0, 0, 0)
    snake = human_snake.make_snake(looks_ahead=True)
    compile_for(human_snake.rate_moves, person, snake, 0, 0, values)
    compile_for(human_snake.would_make, person, snake, 0, 0)
