"""Run every benchmark, or the ones named, one after another."""

import subprocess
import sys
from pathlib import Path

modules = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))
helpers = "measure", "terminal", "players_2048", "players_battleship"
for name in sys.argv[1:] or [module for module in modules if module not in helpers]:
    print(f"\n# {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
