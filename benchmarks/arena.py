"""How the arena scales with jobs, and its memory as games pile up."""

import subprocess
import sys
import time
from contextlib import suppress
from statistics import median

import psutil

from tilenook import run_arena

RUNS = 3
GAMES = 6000
NEARLY_LOST = "2,2,64/128,256,512/8,16,32"
"""Games from here last a few moves, so 100,000 of them take well under a minute."""


def scaling() -> None:
    def games_a_second(jobs: int) -> float:
        results = run_arena("scrabble", ["hard", "greedy"], games=GAMES, seed=1, jobs=jobs)
        return results.games / results.seconds

    runs = [(games_a_second(1), games_a_second(2)) for _ in range(RUNS)]
    one, two = map(median, zip(*runs, strict=True))
    print(
        f"Scrabble, hard against greedy: {one:,.0f} games/s on one job and {two:,.0f} on two: "
        f"{two / one:.2f}x (medians of {RUNS} interleaved runs of {GAMES} games)"
    )


def memory(games: int) -> None:
    arguments = ["2048", "random", "--position", NEARLY_LOST, "--jobs", "2", "--games", str(games)]
    command = [sys.executable, "-m", "tilenook", "arena", *arguments]
    arena = psutil.Popen(command, stdout=subprocess.DEVNULL)
    own = worker = 0
    while arena.poll() is None:
        with suppress(psutil.NoSuchProcess):
            own = max(own, arena.memory_info().rss)
            worker = max([worker, *(child.memory_info().rss for child in arena.children())])
        time.sleep(0.05)
    if arena.returncode:
        raise subprocess.CalledProcessError(arena.returncode, command)
    print(
        f"{games:,} short games of 2048 on two jobs: at most {own / 1e6:.1f} MB in the command "
        f"and {worker / 1e6:.1f} MB in a worker (n=1)"
    )


if __name__ == "__main__":
    scaling()
    memory(1_000)
    memory(100_000)
