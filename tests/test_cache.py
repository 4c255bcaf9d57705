import json
import os
import subprocess
import sys
import time

import pytest

from tests.support import tilenook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache as Linux does")

STEP = """
import gymnasium, numba, tilenook.envs
env = gymnasium.make("tilenook/2048-v0")
env.reset(seed=1)
print(env.step(0)[1], repr(numba.config.CACHE_DIR), int(numba.config.DISABLE_JIT))
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "tilenook"


def step(**variables):
    return subprocess.check_output([sys.executable, "-c", STEP], env=os.environ | variables).split()


def test_numbas_settings_stay_the_users_and_a_damaged_kernel_is_compiled_again(cache, tmp_path):
    mine = str(tmp_path / "mine")
    told = step(NUMBA_CACHE_DIR=mine, NUMBA_DISABLE_JIT="1")
    assert told == [b"8.0", repr(mine).encode(), b"1"]
    kernel = max(cache.rglob("*.nbc"), key=lambda path: path.stat().st_size)
    data = kernel.read_bytes()
    kernel.write_bytes(data[:4096] + bytes(4096) + data[8192:])
    assert step()[0] == b"8.0"
    assert bytes(4096) not in kernel.read_bytes()


def test_drafts_of_killed_runs_and_what_has_long_lain_unused_are_cleared(cache):
    ended = subprocess.Popen([sys.executable, "-c", ""])
    ended.wait()
    days = {
        f"2048/.{ended.pid}-0123abcd-a.int16": 0,
        f"2048/.{os.getpid()}-0123abcd-a.int16": 0,
        "kernels/old/a.nbc": 8,
        "kernels/other/a.nbc": 1,
        "training/a.npz": 400,
    }
    for name, age in days.items():
        (cache / name).parent.mkdir(parents=True, exist_ok=True)
        (cache / name).touch()
        for path in cache / name, (cache / name).parent:
            os.utime(path, (time.time() - age * 86_400,) * 2)
    subprocess.run([sys.executable, "-c", "import tilenook.cache as c; c.cache_folder()"])
    assert [(cache / name).exists() for name in days] == [False, True, False, True, True]


def test_without_a_cache_the_arena_plays_and_leaves_nothing(cache, tmp_path, monkeypatch):
    cache.write_text("a file is in the way")
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    done = tilenook("arena", "2048", "medium", "--games", 1, "--jobs", 1, "--json")
    assert json.loads(done.stdout)["bots"][0]["forfeits"] == 0
    assert list(scratch.iterdir()) == []
