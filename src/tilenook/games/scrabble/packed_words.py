"""A set of words in a tenth of the memory, for a list that comes nearly in order."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Set
from itertools import chain, groupby

_WORDS_A_BLOCK = 100


class PackedWords(Set[str]):
    def __init__(self, words: Iterable[str]) -> None:
        ordered = [word for word, _ in groupby(sorted(words))]
        self._count, starts = len(ordered), range(0, len(ordered) or 1, _WORDS_A_BLOCK)
        self._blocks = [f" {' '.join(ordered[at : at + _WORDS_A_BLOCK])} " for at in starts]

    def __contains__(self, word: object) -> bool:
        # "!" sorts after a space and before any letter.
        block = self._blocks[bisect(self._blocks, f" {word}!") - 1]
        return f" {word} " in block and f"{word}".isalpha()

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(str.split, self._blocks))

    def __len__(self) -> int:
        return self._count

    __hash__ = object.__hash__
    _from_iterable = frozenset
