"""Building a list's word map, and keeping it in the cache."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

import numpy as np

from tilenook.cache import cache_folder, mark_used
from tilenook.core.chance import draw, seed_from
from tilenook.core.engine import Progress
from tilenook.core.language import N_
from tilenook.folders import replacing
from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.engine.dtypes import KINDS
from tilenook.games.scrabble.engine.lookup import WORD, WordMap, fill_blooms, link_parts

KEYS = np.array([draw(seed_from("letters"), letter) for letter in range(KINDS)], np.int64)

_FORMAT = 2
_SLICE = 50_000
_ACTIVITY = N_("Indexing the word list")


def word_map(
    digest: str, alphabet: str, words: Callable[[], Collection[str]], progress: Progress
) -> WordMap:
    """The map of the list with this hash. Its words are asked for only if it must be built."""
    path = cache_folder() / "words" / f"{seed_from(_FORMAT, digest, alphabet):016x}.npz"
    # The archive's checksums catch damage, which zipfile and NumPy report in many ways.
    with suppress(Exception):
        kept = _read(path)
        mark_used(path)
        return kept
    built = build(alphabet, words(), progress)
    with suppress(OSError), replacing(path) as draft, draft.open("wb") as new:
        np.savez(new, **built._asdict())
    return built


@lru_cache(maxsize=2)
def _read(path: Path) -> WordMap:
    """Engines with the same words share one."""
    with path.open("rb") as file, np.load(file) as saved:
        kept = WordMap(**saved)
    # A file forgets that its records are aligned, and kernels would be compiled again.
    return kept._replace(words=kept.words.view(WORD))


def build(alphabet: str, words: Collection[str], progress: Progress) -> WordMap:
    """Letters are numbered by their place in `alphabet`."""
    progress(_ACTIVITY, 0)
    letters, lengths, keys = _encode(alphabet, words)
    count = len(keys)
    buckets = _power_of_two(2 * count)
    bucket_of = keys >> 32 & buckets - 1
    order = np.argsort(bucket_of, kind="stable")
    entries = np.zeros(count, WORD)
    entries["key"], entries["length"] = keys[order], lengths[order]
    entries["letters"] = letters[order]
    starts = np.zeros(buckets + 1, np.int32)
    np.cumsum(np.bincount(bucket_of, minlength=buckets), out=starts[1:])
    blooms = (np.zeros(_power_of_two(size), np.int64) for size in (count // 6, count // 4))
    lexicon = WordMap(entries, starts, *blooms)
    fill_blooms(lexicon, KEYS)
    alphabetical, parts = np.argsort(order), np.zeros((SIZE, SIZE + 1), np.int64)
    for first in range(0, count, _SLICE):
        progress(_ACTIVITY, first / count)
        link_parts(lexicon, KEYS, alphabetical[first : first + _SLICE], parts)
    progress(_ACTIVITY, 1)
    return lexicon


def _encode(alphabet: str, words: Collection[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The letters, lengths and keys of all single letters and words, in alphabetical order."""
    numbers = np.zeros(max(map(ord, alphabet)) + 1, np.uint8)
    numbers[list(map(ord, alphabet))] = range(len(alphabet))
    spellings = chain(alphabet, sorted(words))
    parts = []
    while some := list(islice(spellings, _SLICE)):
        characters = np.array(some, f"U{SIZE}").view(np.uint32).reshape(-1, SIZE)
        letters, filled = numbers[characters], characters != 0
        parts.append((letters, filled.sum(1, np.uint8), (KEYS[letters] * filled).sum(1)))
    letters, lengths, keys = map(np.concatenate, zip(*parts, strict=True))
    return letters, lengths, keys


def _power_of_two(least: int) -> int:
    return 1 << least.bit_length()
