"""Where batches of games are sent: this machine's cores, or a Dask cluster."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

from tilenook.api import whole
from tilenook.arena import pool
from tilenook.arena.contest import Contest
from tilenook.core.errors import BadInput, MissingExtra, TilenookError
from tilenook.core.text import printable, quoted
from tilenook.cores import usable_cores

MAX_JOBS = 1024
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_WORKERS = 60


@contextmanager
def telling_of_loss() -> Iterator[None]:
    """Dask has many exceptions for a scheduler or a worker that has gone."""
    try:
        yield
    except TilenookError:
        raise
    except (CancelledError, asyncio.CancelledError, OSError):
        raise TilenookError("The Dask scheduler no longer answers.") from None
    except Exception as error:  # Such as its giving up on a batch whose workers keep dying.
        raise TilenookError(f"Games were lost: {type(error).__name__} {error}") from error


class Cores:
    """A thread for each job, which does no more than supervise a worker process."""

    def __init__(self, contest: Contest, jobs: int | None) -> None:
        wanted = usable_cores() if jobs is None else whole(jobs, "The number of jobs", 1, MAX_JOBS)
        self._contest = contest
        self._jobs = min(wanted, contest.rounds)
        self._threads = ThreadPoolExecutor(self._jobs)

    def prepare(self) -> None:
        """Start the workers, and wait until they have loaded and compiled."""
        self._threads.submit(pool.prepare, self._contest, self._jobs).result()

    def slots(self) -> int:
        """How many batches can be played at once."""
        return self._jobs

    def submit(self, games: range) -> Future[pool.Batch]:
        return self._threads.submit(pool.play, self._contest, games)

    def close(self) -> None:
        pool.stop_workers(self._contest.id)
        self._threads.shutdown(cancel_futures=True)


class Cluster:
    """Dask plays a lost worker's batches again elsewhere, and gives each result only once."""

    def __init__(self, contest: Contest, address: str) -> None:
        try:
            import distributed
            from distributed.comm.addressing import get_address_host_port
        except ImportError:
            raise MissingExtra("Playing on a cluster", "cluster") from None
        connect: Any = distributed.Client
        try:
            get_address_host_port(address)  # A client that is given nonsense hangs as it closes.
            self._client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except OSError:
            raise TilenookError(
                f"No Dask scheduler answers at {printable(address)}. Start one: dask scheduler"
            ) from None
        except ValueError:
            raise BadInput(f"{quoted(address)} is no address like tcp://HOST:8786.") from None
        self._id = contest.id
        self._executor = self._client.get_executor(pure=False)
        # Bots can be large. As a task's result they travel once, and can be had again if lost.
        with telling_of_loss():
            self._contest = self._client.submit(lambda: contest, key=f"contest-{contest.id}")

    @telling_of_loss()
    def prepare(self) -> None:
        workers = list(self._workers().items())
        for group in workers[:1], workers[1:]:
            tasks = [
                self._client.get_executor(
                    pure=False, workers=[address], allow_other_workers=True
                ).submit(pool.prepare, self._contest, threads)
                for address, threads in group
            ]
            for task in tasks:
                task.result()

    def slots(self) -> int:
        return sum(self._workers().values())

    @telling_of_loss()
    def submit(self, games: range) -> Future[pool.Batch]:
        future: Future[pool.Batch] = self._executor.submit(pool.play, self._contest, games)
        return future

    def close(self) -> None:
        with suppress(Exception):  # The scheduler may be what was lost.
            self._executor.shutdown(wait=False)
            self._client.run(pool.stop_workers, self._id, on_error="ignore")
        self._client.close()

    def _workers(self) -> dict[str, int]:
        """Each worker's address and threads. Workers may come and go during a run."""
        try:
            if not (workers := self._client.nthreads()):
                self._client.wait_for_workers(1, timeout=_SECONDS_FOR_WORKERS)
            return dict(workers or self._client.nthreads())
        except TimeoutError:
            raise TilenookError("The cluster has no workers. Start one: dask worker URL") from None
        except Exception:
            raise TilenookError("The Dask scheduler no longer answers.") from None


Executor: TypeAlias = Cores | Cluster
