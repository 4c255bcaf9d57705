"""Run every benchmark, or the ones named, one after another.

A full run keeps the output of each one that ends, and so goes on from where it was stopped.
"""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measure import FULL, results_file

HERE = Path(__file__).parent
HELPERS = "measure", "terminal", "players_2048", "players_battleship"
HELPERS += tuple(path.stem for path in HERE.glob("habits_*.py"))
NAMES = sorted(path.stem for path in HERE.glob("[a-z]*.py") if path.stem not in HELPERS)


def run(name: str) -> str:
    """Show a benchmark's output as it comes, and return it."""
    command, lines = [sys.executable, "-u", "-m", f"benchmarks.{name}"], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            lines.append(line)
    if process.returncode:
        sys.exit(f"The benchmark {name} failed.")
    return "".join(lines)


if unknown := sorted(set(sys.argv[1:]) - set(NAMES)):
    sys.exit(f"There is no benchmark called {unknown[0]}. Choose from: {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    print(f"\n# {name}", flush=True)
    kept, started = results_file(f"{name}.txt", HERE, HERE.parent / "src"), time.monotonic()
    if FULL and kept.exists():
        print(f"{kept.read_text('utf-8')}(From an earlier run. Remove {kept} to measure again.)")
        continue
    output = run(name)
    print(f"({time.monotonic() - started:.0f} s)")
    if FULL:
        kept.write_text(output, "utf-8")
