"""An engine in line mode's own process. Nothing else can be done while it thinks, or need be."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import Any, TypeAlias

from tilenook import catalog
from tilenook.core.engine import AnyEngine, Progress, no_progress
from tilenook.core.errors import TilenookError
from tilenook.core.rules import AnyRules
from tilenook.session.engine_jobs import Job

ProgressBar: TypeAlias = Callable[[], AbstractContextManager[Progress]]


class InlineEngine:
    """Runs the jobs of one game, each as it is submitted."""

    runs_in_background = False

    def __init__(self, progress_bar: ProgressBar) -> None:
        self._progress_bar = progress_bar
        self._progress: Progress = no_progress
        self._engine: AnyEngine | None = None

    def submit(
        self, rules: AnyRules, job: Job[Any], progress: Progress = no_progress, seconds: float = 0
    ) -> Future[Any]:
        answer: Future[Any] = Future()
        with self._progress_bar() as self._progress:
            try:
                if self._engine is None:
                    self._engine = catalog.make_engine(rules, lambda *told: self._progress(*told))
                answer.set_result(job.run(rules, self._engine, no_progress))
            except TilenookError as error:
                answer.set_exception(error)
        return answer
