"""A network as it is played from: its tables in blocks, without the many that are all zero."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.twenty48.engine.network import Weights, entries, symmetries
from tilenook.kernels import inline

_BLOCK_BITS = 6
_BLOCK = 1 << _BLOCK_BITS


class Blocks(NamedTuple):
    starts: NDArray[np.uint32]
    """For each block of the whole tables, where it begins in `weights`."""
    weights: Weights


def squeeze(steps: Weights) -> Weights:
    """The starts and the weights as one array. Empty blocks all begin at its first, of zeros."""
    blocks = steps.reshape(-1, _BLOCK)
    used = blocks.any(axis=1)
    starts = (np.cumsum(used) * used * _BLOCK).astype("<u4")
    head = np.concatenate([starts.view(steps.dtype), np.zeros(_BLOCK, steps.dtype)])
    squeezed = np.empty(len(head) + _BLOCK * np.count_nonzero(used), steps.dtype)
    squeezed[: len(head)] = head
    # Clipping writes in place, which keeps the peak of memory low.
    blocks.take(np.flatnonzero(used), 0, squeezed[len(head) :].reshape(-1, _BLOCK), "clip")
    return squeezed


def as_blocks(squeezed: Weights, size: int) -> Blocks:
    """Views of what `squeeze` made of `size` weights."""
    split = 2 * size // _BLOCK
    return Blocks(squeezed[:split].view("<u4"), squeezed[split:])


def unsqueezed(weights: Weights) -> Blocks:
    """For training, which may come to write anywhere."""
    return Blocks(np.arange(0, len(weights), _BLOCK, dtype=np.uint32), weights)


@inline
def weight(blocks: Blocks, entry: int) -> Any:
    start = blocks.starts[np.uint64(entry >> _BLOCK_BITS)]
    return blocks.weights[start + np.uint64(entry & _BLOCK - 1)]


@inline
def evaluate_blocks(blocks: Blocks, afterstate: int) -> float:
    total = 0
    for image in symmetries(afterstate):
        a, b, c, d, e, f, g, h = entries(image)
        total += weight(blocks, a) + weight(blocks, b) + weight(blocks, c) + weight(blocks, d)
        total += weight(blocks, e) + weight(blocks, f) + weight(blocks, g) + weight(blocks, h)
    return float(total)
