"""Running a contest: handing out batches of games, and adding up what comes back."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from copy import deepcopy
from os import PathLike
from pathlib import Path
from time import perf_counter

from msgspec.structs import replace

from tilenook.api import as_settings
from tilenook.arena.contest import Contest, Played, plan_contest
from tilenook.arena.executors import Cluster, Cores, Executor, telling_of_loss
from tilenook.arena.pool import Batch
from tilenook.arena.records import Records
from tilenook.arena.results import Results
from tilenook.arena.tally import Tally
from tilenook.arena.worker import MARK
from tilenook.core.engine import Progress, no_progress
from tilenook.core.errors import BadInput

_SECONDS_A_BATCH = 0.25
_MAX_GAMES_A_BATCH = 500


def run_arena(
    game: str,
    bots: Sequence[object],
    *,
    games: int | None = None,
    sprt: bool = False,
    seed: int | None = None,
    nodes: int | None = None,
    move_time: float = 10.0,
    jobs: int | None = None,
    scheduler: str | None = None,
    records: str | PathLike[str] | None = None,
    **options: object,
) -> Results:
    """`tilenook arena`, whose flags are these keywords. A bot is text, a function or a class."""
    if not isinstance(bots, list | tuple):
        raise BadInput('Give the bots as a list, like ["random", my_bot].')
    contest = plan_contest(
        str(game),
        bots,
        as_settings(options),
        games=games,
        seed=seed,
        nodes=nodes,
        move_time=move_time,
        keeps_records=records is not None,
        sprt=sprt,
    )
    arena = Arena(contest, records)
    arena.run(jobs, scheduler)
    return arena.results()


class Arena:
    """However `run` ends, `results` has the rounds that finished."""

    def __init__(
        self, contest: Contest, records: str | PathLike[str] | None, *, lists_games: bool = True
    ) -> None:
        if MARK in os.environ:
            raise BadInput('It starts an arena itself. Do that under if __name__ == "__main__".')
        self._contest = contest
        self._records = None if records is None else Records(Path(records), contest.game)
        self._tally = Tally(contest)
        self._seconds = 0.0
        self._played: list[Played] | None = [] if lists_games else None

    def results(self) -> Results:
        games = sorted((self._played or [])[: self._tally.games], key=lambda each: each.number)
        return self._tally.results(self._contest, self._seconds, games)

    def run(
        self, jobs: int | None, scheduler: str | None, progress: Progress = no_progress
    ) -> None:
        contest = self._contest
        if scheduler is not None and jobs is not None:
            raise BadInput("On a cluster the workers' threads are the jobs. Leave out the jobs.")
        progress("Preparing the bots (slow only the first time)", 0)
        executor = Cores(contest, jobs) if scheduler is None else Cluster(contest, scheduler)
        with closing(executor):
            executor.prepare()
            started = perf_counter()
            progress(f"0 of {contest.games:,} games", 0)
            batches = _play_all(contest, executor)
            for games in _in_order(batches) if contest.sprt else batches:
                tally = deepcopy(self._tally)  # So that Ctrl-C cannot leave half a round in it.
                tally.add(contest, games)
                del games[tally.games - self._tally.games :]
                if self._records:
                    self._records.keep(games)
                if self._played is not None:
                    self._played += (replace(each, record="") for each in games)
                self._tally, self._seconds = tally, perf_counter() - started
                if contest.sprt and tally.verdict != "open":
                    break
                progress(f"{tally.games:,} of {contest.games:,} games", tally.games / contest.games)


def _in_order(batches: Iterator[list[Played]]) -> Iterator[list[Played]]:
    """So that a test stops at the same game on any number of jobs, and favours no quick games."""
    early: dict[int, list[Played]] = {}
    due = 0
    for batch in batches:
        early[batch[0].number] = batch
        while games := early.pop(due, None):
            due += len(games)
            yield games


def _play_all(contest: Contest, executor: Executor) -> Iterator[list[Played]]:
    """Only a few batches are out at a time. Their size follows the pace, and shrinks at the end."""
    pending: set[Future[Batch]] = set()
    sent, size = 0, 1
    while pending or sent < contest.rounds:
        room = 2 * executor.slots()
        while len(pending) < room and sent < contest.rounds:
            rounds = max(1, min(size, (contest.rounds - sent) // room))
            pending.add(executor.submit(contest.games_of(sent, rounds)))
            sent += rounds
        done, pending = wait(pending, timeout=1, return_when=FIRST_COMPLETED)
        for future in done:
            with telling_of_loss():
                games, seconds = future.result()
            wanted = len(games) * min(4, _SECONDS_A_BATCH / seconds)
            size = int(min(wanted, _MAX_GAMES_A_BATCH)) // len(contest.lineups)
            yield games
