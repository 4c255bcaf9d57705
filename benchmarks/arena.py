"""How the arena scales with jobs, its memory as games pile up, and how often it misleads.

`python -m benchmarks.arena errors` runs only the last, which plays no games.
"""

import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from statistics import median

import psutil

from benchmarks.measure import sample
from tilenook import run_arena
from tilenook.arena.contest import Played, plan_contest
from tilenook.arena.tally import Tally
from tilenook.core.elo import chance_of_winning

RUNS = 3
GAMES = 6000
TRIALS = sample(400, 50)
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


def duels(lead, luck):
    """A deal favours one seat, whoever has it."""
    while True:
        bias = luck.gauss(0, 0.1)
        for seat, side in enumerate((1, -1)):
            winner = seat ^ (luck.random() >= chance_of_winning(lead, 0) + side * bias)
            yield (1 - winner, winner), (winner,)


def solos(lead, luck):
    """Scores are skewed, as 2048's are."""
    while True:
        for mean in 10_000 * (1 + lead), 10_000:
            yield (round(luck.gammavariate(4, mean / 4)),), ()


def simulate(game, outcomes, **asked):
    limits = {"seed": 0, "nodes": 0, "move_time": 1, "keeps_records": False}
    contest = plan_contest(game, ["easy", "hard"], {}, **asked, **limits)
    tally = Tally(contest)
    for first in range(0, contest.games, 100):
        tally.add(contest, [Played(first + n, *next(outcomes)) for n in range(100)])
        if tally.games < first + 100:
            break
    return tally.results(contest, 0)


def errors() -> None:
    luck = random.Random(34)
    cases = ("scrabble", duels, None, (0, 20, 50, 200)), ("2048", solos, 1000, (0, 0.1))
    for game, outcomes, most, leads in cases:
        for lead in leads:
            runs = [
                simulate(game, outcomes(lead, luck), games=most, sprt=True) for _ in range(TRIALS)
            ]
            verdicts, games = Counter(run.sprt for run in runs), median(run.games for run in runs)
            print(f"--sprt, {game}, a lead of {lead}: {dict(verdicts)}, a median of {games} games")
    for lead in 0, 200:
        runs = [simulate("scrabble", duels(lead, luck), games=100) for _ in range(5 * TRIALS)]
        ends = (run.pairs[0].win_rate_ci95 for run in runs)
        held = sum(low <= chance_of_winning(lead, 0) <= high for low, high in ends) / len(runs)
        print(f"100 games, a lead of {lead}: the interval held it in {held:.1%} of {len(runs)}")


if __name__ == "__main__":
    errors()
    if not sys.argv[1:]:
        scaling()
        memory(1_000)
        memory(100_000)
