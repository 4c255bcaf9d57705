"""The network's weights as a small file, and as the large one that is played from.

A pack is a checksum of the unpacked tables, and then one xz stream: a bit for each weight, set if
it is not zero; the low bytes of those weights; and their high bytes.
"""

import lzma
import os
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from tilenook.cache import cache_folder, mark_used
from tilenook.core.engine import Progress
from tilenook.core.errors import TilenookError
from tilenook.folders import replacing
from tilenook.games.twenty48.engine.network import ALL_RANKS, STEP, Weights, network_size

WEIGHTS_VARIABLE = "TILENOOK_2048_WEIGHTS"

SHIPPED = Path(__file__).with_name("data")
_CHUNK = 1 << 20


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


def load(source: Path, progress: Progress) -> Weights:
    """The tables, mapped from the cache so that all processes share one copy."""
    try:
        with source.open("rb") as file:
            checksum = int.from_bytes(file.read(4))
    except OSError as error:
        raise TilenookError(f"Cannot read the weights in {source}: {error.strerror}.") from None
    cached = cache_folder() / "2048" / f"{checksum:08x}.int16"
    if _checksum_of(cached) != checksum:
        progress("Unpacking the 2048 network", 0)
        steps = unpack(source, network_size(ALL_RANKS))
        try:
            with replacing(cached) as draft:
                steps.tofile(draft)
        except OSError:
            steps.flags.writeable = False
            return steps
    mark_used(cached)
    return np.asarray(np.memmap(cached, "<i2", mode="r"))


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


def _checksum_of(path: Path) -> int | None:
    checksum = 0
    try:
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                checksum = zlib.crc32(chunk, checksum)
    except OSError:
        return None
    return checksum
