"""How soon commands answer, and how much memory a hint takes."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

RUNS = 7
FIRST_HINT = {
    "2048": (["2048", "--rules=classic"], "hint\n"),
    "scrabble": (["scrabble"], "hint\n"),
    "battleship": (["battleship", "--rules=classic", "--solo"], "hint\n"),
}


def run(arguments: list[str], typed: str, **environment: str) -> tuple[float, float]:
    """Seconds, and the peak of memory in megabytes."""
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "tilenook", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
    ) as process:
        process.stdin.write(typed)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status or ("hint" in typed and "Hint:" not in output):
        raise RuntimeError(f"tilenook {' '.join(arguments)} failed: {output}")
    return time.perf_counter() - started, usage.ru_maxrss / 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILENOOK_HOME"] = folder
        for arguments in (["--help"], ["tasks"], ["2048"], ["battleship"], ["scrabble"]):
            seconds = median(run(arguments, "0\n")[0] for _ in range(RUNS))
            print(f"tilenook {arguments[0]}: {seconds:.2f} s (median of {RUNS})")
        for name, (arguments, typed) in FIRST_HINT.items():
            cold, cold_memory = run(arguments, typed, XDG_CACHE_HOME=folder)
            warm = median(run(arguments, typed, XDG_CACHE_HOME=folder)[0] for _ in range(3))
            print(
                f"First hint in {name}: {cold:.1f} s and {cold_memory:.0f} MB on the first run "
                f"ever, {warm:.2f} s after it (median of 3)"
            )
        for name, (arguments, _) in FIRST_HINT.items():
            typed = "hint\na\nhint\ns\nhint\nd\n" * 100 if name == "2048" else "hint\n-\n"
            print(f"Memory in {name}: {run(arguments, typed, XDG_CACHE_HOME=folder)[1]:.0f} MB")
