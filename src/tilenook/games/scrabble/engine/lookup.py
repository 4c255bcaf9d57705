"""The word map: words are found by the letters that they hold, in whatever order.

The key of some letters is the sum of a random number for each, so the key of a rack's subset
played through tiles on the board is one addition. Most keys spell nothing, and a Bloom filter
small enough to stay in the processor's cache says so.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.engine.dtypes import (
    MAX_SPELLINGS,
    UNKNOWN,
    Workspace,
    as_int64,
    record,
)
from tilenook.kernels import inline, inner, kernel, lowest_bit, prefetch

FRONT, BACK = 0, 1
FAR = 7

WORD = record(
    key="i8",
    letters=("u1", SIZE),
    length="u1",
    hooks=("i8", 2),  # The letters that make it another word, at its FRONT and its BACK.
    neighbours=("i8", 2),  # The letters that stand there inside any longer word.
    reach="i8",  # Bit 8 * b + a: a word has b letters before it and a after. FAR means or more.
)


class WordMap(NamedTuple):
    words: NDArray[np.void]
    """Every word and every single letter, in order of bucket."""
    buckets: NDArray[np.int32]
    """Where each bucket starts in `words`."""
    bloom: NDArray[np.int64]
    """A Bloom filter of the words' keys."""
    blank_bloom: NDArray[np.int64]
    """Another, of those keys with any one letter taken out."""


@inline
def _cell(key: int, cells: int) -> Any:
    """A key's place in a table whose size is a power of two. Unsigned, it indexes faster."""
    return np.uint64(key >> 32 & cells - 1)


@inline
def _marks(key: int) -> int:
    return 1 << (key & 63) | 1 << (key >> 6 & 63) | 1 << (key >> 12 & 63)


@inline
def passes(bloom: NDArray[np.int64], key: int) -> bool:
    return bool(_marks(key) & ~bloom[_cell(key, len(bloom))] == 0)


@inline
def _bucket(lexicon: WordMap, key: int) -> tuple[int, int]:
    cell = _cell(key, len(lexicon.buckets) - 1)
    return lexicon.buckets[cell], lexicon.buckets[cell + np.uint64(1)]


@inline
def ask_for(lexicon: WordMap, key: int) -> None:
    """Most buckets miss the processor's cache, so it pays to ask for several before reading any."""
    first, last = _bucket(lexicon, key)
    prefetch(lexicon.words, as_int64(first))
    prefetch(lexicon.words, as_int64(first + last) >> 1)
    prefetch(lexicon.words, as_int64(last) - 1)


@inner
def find_word(lexicon: WordMap, key: int, letters: Any, start: int, length: int) -> int:
    """The number of the word in `letters[start:start + length]`, which has this key, or UNKNOWN."""
    if passes(lexicon.bloom, key):
        first, last = _bucket(lexicon, key)
        for number in range(first, last):
            word = lexicon.words[number]
            if word.key == key:
                differences = 0
                for at in range(length):
                    differences |= word.letters[at] ^ letters[start + at]
                if differences == 0:
                    return number
    return UNKNOWN


@inline
def _list_anagrams(workspace: Workspace, lexicon: WordMap, key: int) -> None:
    first, last = _bucket(lexicon, key)
    for number in range(first, last):
        if lexicon.words[number].key == key and workspace.spelling_count < MAX_SPELLINGS:
            workspace.spellings[workspace.spelling_count] = number
            workspace.spelling_count += 1


@inner
def spell(workspace: Workspace, lexicon: WordMap, key: int, blanks: int) -> None:
    """Add to `workspace.spellings` each word made of a key's letters and this many more."""
    if blanks == 0:
        _list_anagrams(workspace, lexicon, key)
        return
    # All blanks but the last turn like an odometer whose digits never fall from left to right.
    designated, wheels = workspace.designated, blanks - 1
    for wheel in range(blanks):
        designated[wheel] = 0
    while True:
        partial, lowest = key, 0
        for wheel in range(wheels):
            lowest = designated[wheel]
            partial += workspace.keys[lowest]
        if passes(lexicon.blank_bloom, partial):
            letters = 0
            for letter in range(lowest, workspace.blank):
                letters |= passes(lexicon.bloom, partial + workspace.keys[letter]) << letter
            waiting = letters
            while waiting:
                ask_for(lexicon, partial + workspace.keys[lowest_bit(waiting)])
                waiting &= waiting - 1
            while letters:
                _list_anagrams(workspace, lexicon, partial + workspace.keys[lowest_bit(letters)])
                letters &= letters - 1
        turning = wheels - 1
        while turning >= 0 and designated[turning] == workspace.blank - 1:
            turning -= 1
        if turning < 0:
            return
        following = designated[turning] + 1
        for wheel in range(turning, wheels):
            designated[wheel] = following


@kernel
def fill_blooms(lexicon: WordMap, keys: NDArray[np.int64]) -> None:
    for number in range(len(lexicon.words)):
        word = lexicon.words[number]
        lexicon.bloom[_cell(word.key, len(lexicon.bloom))] |= _marks(word.key)
        for at in range(word.length):
            short = word.key - keys[word.letters[at]]
            lexicon.blank_bloom[_cell(short, len(lexicon.blank_bloom))] |= _marks(short)


@kernel
def link_parts(
    lexicon: WordMap, keys: NDArray[np.int64], numbers: NDArray[np.intp], parts: NDArray[np.int64]
) -> None:
    """Tell each word that lies inside one of these what stands around it there.

    `parts` keeps what was found by start and end, for as far as the next word begins alike.
    """
    last, last_length = lexicon.words[0].letters, 0
    for number in numbers:
        letters, length = lexicon.words[number].letters, as_int64(lexicon.words[number].length)
        alike = 0
        while alike < min(length, last_length) and letters[alike] == last[alike]:
            alike += 1
        last, last_length = letters, length
        for before in range(length):
            key = 0
            for end in range(before + 1, length + 1):
                key += keys[letters[end - 1]]
                if end > alike:
                    parts[before, end] = find_word(lexicon, key, letters, before, end - before)
                found = parts[before, end]
                if found == UNKNOWN:
                    continue
                part, after = lexicon.words[found], length - end
                part.reach |= 1 << 8 * min(before, FAR) + min(after, FAR)
                if before:
                    part.neighbours[FRONT] |= 1 << letters[before - 1]
                    part.hooks[FRONT] |= (before + after == 1) << letters[0]
                if after:
                    part.neighbours[BACK] |= 1 << letters[end]
                    part.hooks[BACK] |= (before + after == 1) << letters[end]
