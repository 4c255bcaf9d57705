"""How many processes are worth running at once."""

import os


def usable_cores() -> int:
    """A container, or `taskset`, may allow fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def shorten_idle_spinning() -> None:
    """On NumPy's import, its BLAS would keep each other core busy for a tenth of a second."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
