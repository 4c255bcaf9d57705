"""The workers that one machine keeps for a contest. These three functions are all that a thread
here, or a Dask worker anywhere, is ever asked to run."""

from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from time import perf_counter
from typing import NamedTuple

from tilenook.arena.contest import Contest, Fault, Played
from tilenook.arena.supervisor import Stopped, Supervisor
from tilenook.core.errors import TilenookError

_MAX_ACCIDENTS = 3


class Batch(NamedTuple):
    games: list[Played]
    seconds: float


def prepare(contest: Contest, workers: int) -> None:
    """The first worker fills the caches, and the others then start side by side."""
    pool = _pool(contest.id)
    pool.idle.append(pool.start(contest))
    with ThreadPoolExecutor(workers) as threads:
        pool.idle += threads.map(pool.start, [contest] * (workers - 1))


def play(contest: Contest, games: range) -> Batch:
    """Play each game once, with a new worker whenever one is lost."""
    pool, started = _pool(contest.id), perf_counter()
    played: list[Played] = []
    accidents = 0
    while left := games[len(played) :]:
        worker = pool.take(contest)
        worker.assign(left)
        try:
            for _ in left:
                played.append(worker.next_game())
            pool.idle.append(worker)
        except Stopped as stopped:
            pool.living.discard(worker)
            if bot_call := stopped.bot_call:
                fault = Fault(bot_call.who, bot_call.move, str(stopped))
                played.append(Played(games[len(played)], fault=fault))
            elif (accidents := accidents + 1) == _MAX_ACCIDENTS:
                raise TilenookError(f"Workers keep failing. The last {stopped}.") from None
    return Batch(played, perf_counter() - started)


def stop_workers(contest_id: str) -> None:
    """Kill the workers. The pool is remembered, so that a late task cannot start another."""
    pool = _pool(contest_id)
    with pool.lock:
        pool.stopped = True
    pool.idle.clear()
    for worker in pool.living.copy():
        worker.kill()
    pool.living.clear()


class _Pool:
    def __init__(self) -> None:
        self.lock = Lock()
        self.stopped = False
        self.living: set[Supervisor] = set()
        self.idle: list[Supervisor] = []

    def take(self, contest: Contest) -> Supervisor:
        try:
            return self.idle.pop()
        except IndexError:
            return self.start(contest)

    def start(self, contest: Contest) -> Supervisor:
        with self.lock:
            if self.stopped:
                raise TilenookError("The contest is over.")
            self.living.add(worker := Supervisor())
        worker.prepare(contest)
        return worker


_POOLS: dict[str, _Pool] = {}


def _pool(contest_id: str) -> _Pool:
    return _POOLS.setdefault(contest_id, _Pool())
