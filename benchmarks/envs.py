"""Steps a second of the 2048 environments, beside two from PyPI in an environment of their own."""

import random
import subprocess
import sys
import time
import venv
from collections.abc import Callable
from pathlib import Path
from statistics import median

PEERS = ["gymnasium-2048==0.1.2", "open_spiel==2.0.2"]
RUNS = 7
SECONDS = 0.5
VECTOR = 1024


def rate(play: Callable[[], int]) -> float:
    """Steps a CPU second. `play` makes some steps, and says how many."""
    play()
    steps, started = 0, time.process_time()
    while (seconds := time.process_time() - started) < SECONDS:
        steps += play()
    return steps / seconds


def single(name: str, **options: str) -> float:
    """Random directions, legal or not, through `gymnasium.make` and its usual wrappers."""
    import gymnasium

    env = gymnasium.make(name, **options)
    env.reset(seed=1)

    def play() -> int:
        for action in random.choices(range(4), k=200):
            if env.step(action)[2]:
                env.reset()
        return 200

    return rate(play)


def vector() -> float:
    """Random legal directions. Choosing them is timed; a step that only deals is not counted."""
    import gymnasium
    import numpy as np

    envs = gymnasium.make_vec("tilenook/2048-v0", VECTOR, rules="classic")
    generator, masks = np.random.default_rng(1), envs.reset(seed=1)[1]["action_mask"]

    def play() -> int:
        nonlocal masks
        actions = (generator.random((VECTOR, 4), np.float32) + masks).argmax(axis=1)
        *_, over, _, info = envs.step(actions)
        masks = info["action_mask"]
        return VECTOR - np.count_nonzero(over)

    return rate(play)


def open_spiel() -> float:
    """Random legal directions, with no observation asked for."""
    import pyspiel

    game = pyspiel.load_game("2048")

    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(*random.choices(*zip(*state.chance_outcomes(), strict=True)))
            else:
                state.apply_action(random.choice(state.legal_actions()))
                steps += 1
        return steps

    return rate(play)


def peers_python() -> Path:
    """Made once, in the cache folder."""
    from tilenook.cache import cache_folder

    folder = cache_folder() / "benchmark-peers"
    python = folder / "bin" / "python"
    if not (stamp := folder / " ".join(PEERS)).exists():
        venv.create(folder, clear=True, with_pip=True)
        quiet = ["--quiet", "--no-compile", "--disable-pip-version-check"]
        subprocess.run([python, "-m", "pip", "install", *quiet, *PEERS], check=True)
        stamp.touch()
    return python


def measure_peers() -> None:
    print(single("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0"), open_spiel())


def main() -> None:
    import tilenook.envs  # noqa: F401

    command = [peers_python(), "-W", "ignore", "-m", "benchmarks.envs", "peers"]
    runs = []
    for _ in range(RUNS):
        theirs = subprocess.check_output(command, text=True).split()[-2:]
        runs.append((single("tilenook/2048-v0", rules="classic"), vector(), *map(float, theirs)))
    print(f"Steps a CPU second, the median of {RUNS} interleaved runs of {SECONDS} s:")
    for at, name in enumerate(["Single", f"Vector of {VECTOR:,}"]):
        ours, theirs = (median(run[column] for run in runs) for column in (at, at + 2))
        print(f"{name}: {ours:,.0f}, against {theirs:,.0f} for {PEERS[at]}: {ours / theirs:.0f}x")


if __name__ == "__main__":
    measure_peers() if sys.argv[1:] == ["peers"] else main()
