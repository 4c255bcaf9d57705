"""The network's weights as a small file, and as the large one that is played from.

A pack is a checksum of the unpacked tables, and then one xz stream: a bit for each weight, set if
it is not zero; the lowest bytes of those weights; and then their next bytes, if they have more.
"""

import lzma
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from tilenook.cache import cache_folder, mark_used
from tilenook.core.engine import Progress
from tilenook.core.errors import TilenookError
from tilenook.core.language import N_
from tilenook.folders import replacing
from tilenook.games.twenty48.engine import solved_table
from tilenook.games.twenty48.engine.blocks import Blocks, as_blocks, squeeze
from tilenook.games.twenty48.engine.network import NETWORK_SIZE, Weights
from tilenook.games.twenty48.engine.survival import SURVIVAL_SIZE

WEIGHTS_VARIABLE = "TILENOOK_2048_WEIGHTS"

SHIPPED = Path(__file__).with_name("data")
SOLVED = SHIPPED / "classic-solved.pack"
SURVIVAL = "classic-survival"
NO_WEIGHTS: Weights = np.frombuffer(b"", "i1")
_CHUNK = 1 << 20
_HEADER = 64
"""The bytes for a cached file's checksum: so many that its tables stay aligned."""


def file_name(rules: str) -> str:
    return f"{rules}.pack"


def weights_in_use(rules: str) -> Path:
    return Path(os.environ.get(WEIGHTS_VARIABLE) or SHIPPED) / file_name(rules)


def rounded(
    weights: Weights, experience: Weights, coarseness: float, progress: Progress, kind: str = "<i2"
) -> Weights:
    """Whole steps, each as coarse as its weight's rarity allows, so most of the rare ones are zero.

    Steps that grow as one over the root of `experience` spread the harm evenly over the bits.
    """
    steps = np.zeros(len(weights), kind)
    limits = np.iinfo(steps.dtype)
    for start in range(0, len(weights), 8 * _CHUNK):
        progress("Packing the weights", start / len(weights))
        used = start + np.flatnonzero(weights[start : start + 8 * _CHUNK])
        ideal = coarseness / np.sqrt(experience[used] + 1e-9)
        grain = 2 ** np.round(np.log2(np.maximum(ideal, 1)))
        steps[used] = np.clip(np.round(weights[used] / grain) * grain, limits.min, limits.max)
    return steps


def pack(steps: Weights) -> bytes:
    kept = steps != 0
    planes = steps[kept].view(np.uint8).reshape(-1, steps.itemsize).T
    # Neighbouring bytes hardly repeat, so the cheapest match finder does as well as any.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 4, "lc": 4, "pb": 0}]
    stream = lzma.compress(np.packbits(kept).tobytes() + planes.tobytes(), filters=filters)
    return zlib.crc32(steps.data).to_bytes(4) + stream


def load_network(source: Path, progress: Progress, size: int = NETWORK_SIZE) -> Blocks:
    def make() -> Weights:
        progress(N_("Unpacking the 2048 network"), 0)
        return squeeze(unpack(source, size))

    return as_blocks(_cached(_checksum_in(source), "<i2", make), size)


def load_survival(progress: Progress) -> Weights:
    """Empty for a folder without it: that network plays alone."""

    def make() -> Weights:
        progress(N_("Unpacking the survival network"), 0)
        return unpack(source, SURVIVAL_SIZE, "i1")

    source = weights_in_use(SURVIVAL)
    if source.parent != SHIPPED and not source.exists():
        return NO_WEIGHTS
    return _cached(_checksum_in(source), "i1", make)


def load_solved_table(progress: Progress) -> solved_table.SolvedTable:
    progress(N_("Unpacking the solved table"), 0)
    return _solved_table(SOLVED)


@cache
def _solved_table(source: Path) -> solved_table.SolvedTable:
    """One for all engines. Its pack has the gaps between the sorted keys, and then the chances."""
    gaps, chances = unpack(source, 2 * solved_table.ENTRIES, "<i8").reshape(2, -1)
    return solved_table.make_table(gaps.cumsum(out=gaps), chances.astype(np.uint16))


def _checksum_in(source: Path) -> str:
    try:
        with source.open("rb") as file:
            return file.read(4).hex()
    except OSError as error:
        raise TilenookError(f"Cannot read the weights in {source}: {error.strerror}.") from None


def _cached(name: str, kind: str, make: Callable[[], Weights]) -> Weights:
    """The tables, mapped from the cache so that all processes share one copy."""
    cached = cache_folder() / "2048" / f"{name}.tables"
    if not _is_whole(cached):
        tables = make()
        try:
            with replacing(cached) as draft, draft.open("wb") as file:
                file.write(zlib.crc32(tables.data).to_bytes(_HEADER))
                file.write(tables.data)
        except OSError:
            tables.flags.writeable = False
            return tables
    mark_used(cached)
    return np.asarray(np.memmap(cached, kind, mode="r", offset=_HEADER))


def unpack(source: Path, size: int, kind: str = "<i2") -> Weights:
    with suppress(OSError, lzma.LZMAError, ValueError):
        packed = source.read_bytes()
        data = np.frombuffer(lzma.decompress(packed[4:]), np.uint8)
        steps = np.zeros(size, kind)
        bitmap, planes = data[: size // 8], data[size // 8 :].reshape(steps.itemsize, -1)
        taken = 0
        # A piece at a time, to keep the peak of memory low.
        for start in range(0, len(steps), 8 * _CHUNK):
            kept = np.flatnonzero(np.unpackbits(bitmap[start // 8 :][:_CHUNK]))
            steps[start + kept] = planes[:, taken : taken + len(kept)].T.ravel().view(kind)
            taken += len(kept)
        if zlib.crc32(steps.data) == int.from_bytes(packed[:4]):
            return steps
    raise TilenookError(f"The weights in {source} are damaged. Install or train them again.")


def _is_whole(path: Path) -> bool:
    checksum = 0
    try:
        with path.open("rb") as file:
            expected = int.from_bytes(file.read(_HEADER))
            while chunk := file.read(_CHUNK):
                checksum = zlib.crc32(chunk, checksum)
            return checksum == expected and file.tell() > _HEADER
    except OSError:
        return False
