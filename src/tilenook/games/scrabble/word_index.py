"""A word list as arrays, in which any search takes a few passes and each draw has its rank."""

from collections import Counter, defaultdict
from collections.abc import Set
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.tiles import BLANK, TileSet

if TYPE_CHECKING:
    from tilenook.games.scrabble.finder import Search

Places: TypeAlias = NDArray[np.intp]
Codes: TypeAlias = NDArray[np.uint8]


class WordIndex:
    """Each length is prepared when it is first searched."""

    def __init__(self, words: Set[str], tiles: TileSet) -> None:
        by_length = defaultdict[int, list[str]](list)
        for word in words:
            by_length[len(word)].append(word)
        self._tiles, self._texts = tiles, {n: " ".join(some) for n, some in by_length.items()}
        self._groups: dict[int, Group] = {}

    def groups(self, lengths: range) -> list["Group"]:
        wanted = [length for length in lengths if length in self._texts]
        for length in set(wanted) - self._groups.keys():
            self._groups[length] = Group(self._texts[length].split(), self._tiles)
        return [self._groups[length] for length in wanted]


class Group:
    """The words of one length, in alphabetical order. A letter's code is its place, from 1."""

    def __init__(self, words: list[str], tiles: TileSet) -> None:
        self._tiles, self._length = tiles, len(words[0])
        self._characters = np.array([0, *map(ord, tiles.alphabet)], np.uint32)
        code_of = np.zeros(self._characters.max() + 1, np.uint8)
        code_of[self._characters] = range(len(self._characters))
        codes = code_of[np.array(words).view(np.uint32)].reshape(-1, self._length)
        codes = codes[np.argsort(_joined(codes))]
        self._columns = np.ascontiguousarray(codes.T)
        self._size = len(words)

    @cached_property
    def ranks(self) -> Places:
        return _ranks(np.sort(np.ascontiguousarray(self._columns.T)), self._tiles)

    def words(self, places: Places) -> list[str]:
        return self._as_text(self._columns.T[places])

    def alphagrams(self, places: Places) -> list[str]:
        return self._as_text(np.sort(self._columns.T[places]))

    def likeliest_first(self, places: Places) -> Places:
        return places[np.argsort(self.ranks[places], kind="stable")]

    def by_alphagram(self, places: Places) -> Places:
        return places[np.argsort(_joined(np.sort(self._columns.T[places])), kind="stable")]

    def find(self, search: "Search") -> Places:
        fits = np.ones(self._size, bool)
        if search.ranks:
            fits &= (search.ranks[0] <= self.ranks) & (self.ranks <= search.ranks[1])
        if search.consonants:
            count = self._length - self._shared(self._tiles.vowels * SIZE)
            fits &= (search.consonants[0] <= count) & (count <= search.consonants[1])
        for rack in search.racks:
            fits &= self._length - self._shared(rack) <= rack.count(BLANK)
        if search.holds:
            fits &= self._shared(search.holds) == len(search.holds)
        if search.pattern:
            fits &= self._match(search.pattern)
        return np.flatnonzero(fits)

    def _shared(self, letters: str) -> Codes:
        """How many of these tiles each word uses."""
        shared, counts = np.zeros(self._size, np.uint8), Counter(letters)
        for code, letter in enumerate(self._tiles.alphabet, 1):
            if letter in counts:
                held = (self._columns == code).sum(axis=0, dtype=np.uint8)
                shared += np.minimum(held, counts[letter])
        return shared

    def _match(self, parts: tuple[str, ...]) -> NDArray[np.bool_]:
        """Baeza-Yates and Gonnet's shift-and, on all words at once. Bit n is n letters matched."""
        takes, stays, bit = np.zeros(len(self._characters), np.uint32), 0, 1
        for part in parts:
            if part == "*":
                stays |= bit
                continue
            bit <<= 1
            for code, letter in enumerate(self._tiles.alphabet, 1):
                if part in "?." or (letter in part) != part.startswith("[^"):
                    takes[code] |= bit
        state: NDArray[np.integer] = np.ones(self._size, np.uint32)
        for column in self._columns:
            state = (state << 1) & takes.take(column) | state & stays
        return (state & bit).astype(bool)

    def _as_text(self, codes: Codes) -> list[str]:
        characters = np.ascontiguousarray(self._characters[codes])
        texts: list[str] = characters.view(f"U{self._length}").ravel().tolist()
        return texts


@lru_cache(maxsize=3)
def index_of(words: Set[str], tiles: TileSet) -> WordIndex:
    return WordIndex(words, tiles)


def _ranks(alphagrams: Codes, tiles: TileSet) -> Places:
    """By the ways to draw the tiles from a bag without blanks, and then alphabetically."""
    in_bag = np.array([0, *(tiles.counts[letter] for letter in tiles.alphabet)])
    ways, drawn, before = np.ones(len(alphagrams)), np.zeros(len(alphagrams)), 0
    for column in alphagrams.T:
        drawn = np.where(column == before, drawn + 1, 0)
        ways, before = ways * np.maximum(in_bag[column] - drawn, 0) / (drawn + 1), column
    names = _joined(alphagrams)
    order, ranks = np.lexsort((names, -ways)), np.empty(len(names), np.intp)
    ranks[order] = np.cumsum(np.r_[True, names[order[1:]] != names[order[:-1]]])
    return ranks


def _joined(codes: Codes) -> NDArray[np.bytes_]:
    """Each row as one value, to sort by."""
    return codes.view(f"S{codes.shape[1]}").ravel()
