"""Speed and strength. Each module prints its figures; `python -m benchmarks` runs them all."""
