"""The Romanian and Portuguese lists: the wait for a first move, and their leaves."""

import os
import shutil
import tempfile
from pathlib import Path
from statistics import fmean, median

from benchmarks.measure import mean_and_interval, sample
from benchmarks.scrabble import share_won
from benchmarks.starting import in_lines
from tilenook import catalog
from tilenook.cache import cache_folder
from tilenook.core.engine import no_progress
from tilenook.games.scrabble.engine.leaves import learned_leaves, use_leaves
from tilenook.games.scrabble.engine.playout import deal, play_on
from tilenook.games.scrabble.engine.position import KernelPosition
from tilenook.games.scrabble.options import LANGUAGE_LISTS

RUNS = 3


def first_move(name: str, cache: Path, *, cold: bool) -> float:
    """CPU seconds for a whole run of line mode in which the bot moves once."""
    if cold:
        shutil.rmtree(cache / "tilenook" / "words", ignore_errors=True)
    arguments = ["scrabble", "--lexicon", name, "--vs", "medium", "--first", "2", "--seed", "1"]
    return in_lines(arguments, "", "Before you: ", XDG_CACHE_HOME=str(cache))


def first_moves() -> None:
    """The kernels are compiled already, as that is done once for all lists."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILENOOK_HOME"], cache = folder, Path(folder, "cache")
        shutil.copytree(cache_folder() / "kernels", cache / "tilenook" / "kernels")
        first_move("modern", cache, cold=True)
        for name in "modern", *LANGUAGE_LISTS:
            runs = [[first_move(name, cache, cold=c) for c in (True, False)] for _ in range(RUNS)]
            cold, warm = map(median, zip(*runs, strict=True))
            print(f"First move, {name}: {cold:.1f} s, then {warm:.1f} s (medians of {RUNS})")


def leaves(name: str) -> None:
    """`hard` with the trained leaves against `hard` with the estimate, from each seat in turn."""
    rules = catalog.make_rules("scrabble", {"lexicon": name})
    position = KernelPosition(rules, no_progress, learned=False)
    use_leaves(position.workspace, learned_leaves(rules))
    state = position.workspace["states"][1]

    def play(seed: int, trained: int) -> tuple[float, int]:
        deal(position.array, seed)
        while not state["over"]:
            position.workspace["learned"] = state["turn"] == trained
            play_on(position.array, position.lexicon, 1, 0b11, 1)
        scores = state["scores"].tolist()
        return 100 * share_won(scores, trained), scores[trained] - scores[1 - trained]

    pairs = [[play(seed, seat) for seat in (0, 1)] for seed in range(sample(5000, 500))]
    wins, leads = ([fmean(game[part] for game in pair) for pair in pairs] for part in (0, 1))
    print(
        f"Trained leaves, {name}: win {mean_and_interval(wins, 1)} percent, by "
        f"{mean_and_interval(leads, 1)} points, n in swapped pairs"
    )


if __name__ == "__main__":
    for each in LANGUAGE_LISTS:
        leaves(each)
    first_moves()
