"""The network's weights as a small file, and as the large one that is played from.

A pack is a checksum of the unpacked tables, and then one xz stream: a bit for each weight, set if
it is not zero; the low bytes of those weights; and their high bytes.
"""

import lzma
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from tilenook.cache import cache_folder, mark_used
from tilenook.core.engine import Progress
from tilenook.core.errors import TilenookError
from tilenook.folders import replacing
from tilenook.games.twenty48.engine.blocks import Blocks, as_blocks, squeeze
from tilenook.games.twenty48.engine.network import NETWORK_SIZE, STEP, Weights
from tilenook.games.twenty48.engine.stage import STAGE_SIZE

WEIGHTS_VARIABLE = "TILENOOK_2048_WEIGHTS"

SHIPPED = Path(__file__).with_name("data")
STAGE = "classic-stage"
NO_WEIGHTS: Weights = np.frombuffer(b"", "<i2")
_CHUNK = 1 << 20
_HEADER = 64
"""The bytes for a cached file's checksum: so many that its tables stay aligned."""


def file_name(rules: str) -> str:
    return f"{rules}.pack"


def weights_in_use(rules: str) -> Path:
    return Path(os.environ.get(WEIGHTS_VARIABLE) or SHIPPED) / file_name(rules)


def pack(weights: Weights, experience: Weights, coarseness: float, progress: Progress) -> bytes:
    """Round each weight as coarsely as its rarity allows, which makes most of the rare ones zero.

    Steps that grow as one over the root of `experience` spread the harm evenly over the bits.
    """
    steps = np.zeros(len(weights), "<i2")
    for start in range(0, len(weights), 8 * _CHUNK):
        progress("Packing the weights", start / len(weights))
        used = start + np.flatnonzero(weights[start : start + 8 * _CHUNK])
        ideal = coarseness / np.sqrt(experience[used] + 1) / STEP
        grain = 2 ** np.round(np.log2(np.maximum(ideal, 1)))
        steps[used] = np.clip(np.round(weights[used] / STEP / grain) * grain, -32768, 32767)
    kept = steps != 0
    planes = steps[kept].view(np.uint8).reshape(-1, 2).T
    # Neighbouring bytes hardly repeat, so the cheapest match finder does as well as any.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 4, "lc": 4, "pb": 0}]
    stream = lzma.compress(np.packbits(kept).tobytes() + planes.tobytes(), filters=filters)
    return zlib.crc32(steps.data).to_bytes(4) + stream


def load_network(source: Path, progress: Progress) -> Blocks:
    unpacking = partial(progress, "Unpacking the 2048 network", 0)
    return as_blocks(_cached(source, NETWORK_SIZE, squeeze, unpacking), NETWORK_SIZE)


def load_stage(progress: Progress) -> Weights:
    """Empty for a folder without it, such as release 1 trained: that network plays alone."""
    source = weights_in_use(STAGE)
    if source.parent != SHIPPED and not source.exists():
        return NO_WEIGHTS
    return _cached(source, STAGE_SIZE, np.asarray, partial(progress, "Unpacking the last stage", 0))


def _cached(
    source: Path, size: int, arrange: Callable[[Weights], Weights], unpacking: Callable[[], None]
) -> Weights:
    """The tables, mapped from the cache so that all processes share one copy."""
    try:
        with source.open("rb") as file:
            name = file.read(4).hex()
    except OSError as error:
        raise TilenookError(f"Cannot read the weights in {source}: {error.strerror}.") from None
    cached = cache_folder() / "2048" / f"{name}.tables"
    if not _is_whole(cached):
        unpacking()
        tables = arrange(unpack(source, size))
        try:
            with replacing(cached) as draft, draft.open("wb") as file:
                file.write(zlib.crc32(tables.data).to_bytes(_HEADER))
                file.write(tables.data)
        except OSError:
            tables.flags.writeable = False
            return tables
    mark_used(cached)
    return np.asarray(np.memmap(cached, "<i2", mode="r", offset=_HEADER))


def unpack(source: Path, size: int) -> Weights:
    with suppress(OSError, lzma.LZMAError, ValueError):
        packed = source.read_bytes()
        data = np.frombuffer(lzma.decompress(packed[4:]), np.uint8)
        steps = np.zeros(size, "<i2")
        bitmap, planes = data[: len(steps) // 8], data[len(steps) // 8 :].reshape(2, -1)
        taken = 0
        # A piece at a time, to keep the peak of memory low.
        for start in range(0, len(steps), 8 * _CHUNK):
            kept = np.flatnonzero(np.unpackbits(bitmap[start // 8 :][:_CHUNK]))
            low, high = planes[:, taken : taken + len(kept)].astype(np.uint16)
            steps[start + kept] = (low | high << 8).view(np.int16)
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
