"""What the benchmarks share."""

import resource
import subprocess
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

OUTSIDE_DATA = Path(__file__).parent.parent.parent / "shared" / "data"


def yardstick() -> float:
    """User CPU seconds of a fixed job, to compare speeds across noisy machines."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run("seq 1 400000 | xz -6 -T1 >/dev/null", shell=True, check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def mean_and_interval(samples: Sequence[float], digits: int = 0) -> str:
    """The mean with its 95% interval and the sample's size."""
    half_width = 1.96 * stdev(samples) / len(samples) ** 0.5
    return f"{fmean(samples):,.{digits}f} ± {half_width:,.{digits}f} (n={len(samples):,})"
