"""Word lists at scale, and the plain move generator against another program's counts."""

import os
import tempfile
import time
import tracemalloc
from itertools import islice, product
from pathlib import Path

from benchmarks.measure import OUTSIDE_DATA
from tilenook import catalog
from tilenook.games.scrabble.lexicon import read_words
from tilenook.games.scrabble.plays import legal_plays
from tilenook.games.scrabble.tiles import ENGLISH


def load(count: int, folder: Path) -> None:
    made_up = islice(product("aeinrstlé", repeat=9), count)
    text = "".join("".join(word) + "\n" for word in made_up)
    path = folder / f"{count}.txt"
    path.write_text(text, "utf-8")
    started = time.process_time()
    catalog.make_rules("scrabble", {"lexicon": str(path)})
    seconds = time.process_time() - started
    tracemalloc.start()
    read_words(text, ENGLISH)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"A list of {count:,} lines: {seconds:.2f} CPU s, {peak / 1e6:.0f} MB at most (n=1)")
    started = time.process_time()
    catalog.make_engine(catalog.make_rules("scrabble", {"lexicon": str(path)})).warm_up()
    print(f"Building its word map: {time.process_time() - started:.1f} CPU s")


def compare_plays() -> None:
    game = catalog.make_rules("scrabble", {"lexicon": "enable"})
    rows = [line.split("\t") for line in (OUTSIDE_DATA / "movegen.tsv").read_text().splitlines()]
    started, agreed = time.process_time(), 0
    for position, *expected, _ in rows:
        view = game.read_position(position)
        plays = legal_plays(view.board, view.rack, game.lexicon)
        scores = [game.preview(view, play).score for play in plays]
        agreed += [len(scores), sum(scores), max(scores, default=0)] == list(map(int, expected))
    print(
        f"The plain generator agrees in count, score sum and top score on {agreed} of "
        f"{len(rows)} positions, in {time.process_time() - started:.0f} CPU s"
    )


def main() -> None:
    catalog.make_engine(catalog.make_rules("scrabble", {})).warm_up()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for count in (200_000, 2_000_000):
            load(count, Path(folder))
    if (OUTSIDE_DATA / "movegen.tsv").exists():
        compare_plays()


if __name__ == "__main__":
    main()
