"""How many of the plays that a coach would advise have a definition, and how fast one is found."""

import subprocess
import sys
from collections.abc import Iterable, Iterator

from tilenook import catalog
from tilenook.core.engine import no_progress
from tilenook.core.record import Player
from tilenook.games.scrabble.board import score_play
from tilenook.games.scrabble.definitions import define
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.wordlists import everyday_vocabulary, offensive_words

GAME = catalog.make_rules("scrabble", {"lexicon": "modern"})
SEEDS = range(100)
"""The words with definitions of our own were found in games with seeds from 1,000 up."""

FIRST_LOOK_UP = """
import time
from tilenook import catalog
lexicon = catalog.make_rules("scrabble", {}).lexicon
started = time.process_time()
from tilenook.games.scrabble.definitions import define
define("STARE", lexicon)
print(time.process_time() - started)
"""


def advised_words(seeds: Iterable[int]) -> Iterator[tuple[str, str]]:
    """A level and the main word of its best play by score and leave, for each turn of each game."""
    engine, position = catalog.make_engine(GAME), KernelPosition(GAME, no_progress)
    bots = ("medium", "hard")
    for seed in seeds:
        match = catalog.new_match(GAME, [Player(bot, bot) for bot in bots], seed)
        while not match.finished:
            position.load(view := match.view())
            yield from _best_words(position).items()
            match.play(engine.choose(view, bots[match.turn], match.dice(match.turn)))


def _best_words(position: KernelPosition) -> dict[str, str]:
    best: dict[str, str] = {}
    for play in position.placements(by_leave=True):
        if best and position.word_of(play) not in everyday_vocabulary(GAME.lexicon):
            continue
        words = score_play(position.view.board, position.move_of(play), GAME.tiles).words
        if offensive_words(GAME.lexicon).isdisjoint(words):
            best.setdefault("expert", words[0])
            if everyday_vocabulary(GAME.lexicon).issuperset(words):
                return best | {"everyday": words[0]}
    return best


def main() -> None:
    advised = list(advised_words(SEEDS))
    for level in "everyday", "expert":
        defined = [define(word, GAME.lexicon) is not None for at, word in advised if at == level]
        print(
            f"Best plays at {level} with a definition: {sum(defined) / len(defined):.1%} "
            f"(n={len(defined):,} turns of {len(SEEDS)} games)"
        )
    seconds = float(subprocess.check_output([sys.executable, "-c", FIRST_LOOK_UP]))
    print(f"The first look-up, under the largest letter: {seconds:.3f} CPU s (n=1)")


if __name__ == "__main__":
    main()
