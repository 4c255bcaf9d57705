import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from tilenook.kernels import inner, kernel, reporting

HOLDER = np.dtype([("first", "u1"), ("grid", "i2", (3, 4)), ("marks", "u1", 2)], align=True)


def shuffle(holders, table, row, column):
    holder = holders[-1]
    holder.grid[row, column] = table[column, row] + holder.grid[1][-1]
    holder.marks[np.uint8(1)] = holder.grid.size == 12 and len(holder.grid[0]) == 4
    table[-1, row] += 1.75
    return holder.grid[-1, -2]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("tilenook.kernels.files.kernel_folder", lambda _: tmp_path)


@pytest.mark.parametrize("order", "CF")
def test_a_kernel_indexes_as_numpy_does(order):
    compiled = kernel(shuffle)
    for row, column in (0, 0), (2, 3), (-1, -4), (-3, 1):
        results = []
        for function in compiled, shuffle:
            holders = np.zeros(2, HOLDER)
            holders["grid"] = np.arange(24).reshape(2, 3, 4)
            table = np.arange(12.0).reshape(4, 3).copy(order)
            given = holders if function is compiled else holders.view(np.recarray)
            results.append((function(given, table, row, column), holders.tobytes(), table.tolist()))
        assert results[0] == results[1]


@inner
def double(number):
    return 2 * number


@inner
def negate(number):
    return -number


def test_compiling_is_reported_and_goes_on_from_where_it_was_stopped():
    whole, shares = kernel(lambda number: double(number) + negate(number)), []
    usual = numba.types.Function.get_call_type

    def progress(activity, share):
        shares.append(share)
        if share:
            raise InterruptedError

    with reporting(progress, whole):
        with pytest.raises(InterruptedError):
            whole(5)
        assert whole(5) == whole(5) == 5
    first, second = shares
    assert first == 0 < second < 1
    assert numba.types.Function.get_call_type is usual


CALLERS = """
import sys
from tilenook.kernels import inner, kernel, shared

@shared
def square(number):
    return number * number

@inner
def part(number):
    return square(number) + 1

@kernel
def first(number):
    return part(number)

@kernel
def second(number):
    return part(number) + first(number)

print(globals()[sys.argv[1]](3), sum(len(f.stats.cache_misses) for f in (square, first, second)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache as Linux does")
def test_kernels_that_were_compiled_by_different_processes_call_each_other(tmp_path):
    (script := tmp_path / "callers.py").write_text(CALLERS)
    own = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    told = [
        subprocess.check_output([sys.executable, script, name], env=own).split()
        for name in ("first", "second", "second")
    ]
    assert told == [[b"10", b"2"], [b"20", b"1"], [b"20", b"0"]]
