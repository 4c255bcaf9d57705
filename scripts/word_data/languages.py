"""Rebuild the Romanian and Portuguese lists from Debian's spellers, `wordfreq` and `sources/`.

`python -m scripts.word_data.languages` needs the `words` extra, and Debian 12's hunspell-ro,
hunspell-pt-pt and hunspell-pt-br.
"""

import argparse
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path

from scripts.word_data import frequency, spellers
from scripts.word_data.hunspell import Family, Hunspell
from scripts.word_data.lists import source_words, write
from tilenook.games.scrabble.lexicon import read_words
from tilenook.games.scrabble.tiles import TILE_SETS
from tilenook.games.scrabble.wordlists import DATA

_SIZES = {"common": 30_000, "everyday": 45_000, "wider": 70_000}
"""How many of the most frequent words each grade takes: about as many as in English."""


def romanian(folder: Path) -> dict[str, set[str]]:
    speller, counts = Hunspell(folder / "ro_RO"), frequency.counted("ro")
    families = [*spellers.romanian(speller, counts.keys() - speller.names)]
    return _lists("romanian", families, counts, speller.names)


def portuguese(folder: Path) -> dict[str, set[str]]:
    european, brazilian = Hunspell(folder / "pt_PT"), Hunspell(folder / "pt_BR")
    counts, names = frequency.counted("pt"), european.names | brazilian.names
    used = {word: share for word, share in counts.items() if word not in names}
    chosen = source_words("portuguese-chosen.txt")
    families = [*spellers.european(european)]
    families += spellers.brazilian(brazilian, used, chosen, {e.stem for e in european.entries})
    return _lists("portuguese", families, counts, names)


def _lists(
    language: str, families: list[Family], counts: Mapping[str, float], names: set[str]
) -> dict[str, set[str]]:
    """Each list by the name of its file, in lower case and as the tiles spell it."""
    tiles = TILE_SETS[language]

    def playable(words: Iterable[str]) -> set[str]:
        return {word.lower() for word in read_words("\n".join(words), tiles).playable}

    left_out = source_words(f"{language}-left-out.txt")
    families = [each for each in families if each and next(iter(each)) not in left_out]
    families += [{word: ""} for word in source_words(f"{language}-added.txt")]
    estimates = frequency.estimate(families, counts, names)
    words = playable(estimates) - playable(left_out)
    offensive = playable(_offensive(language, families)) & words
    labelled = playable(source_words(f"{language}-everyday.txt")) & words
    by_use = sorted(filter(estimates.get, estimates), key=lambda word: (-estimates[word], word))
    usual = words - offensive - playable(source_words(f"{language}-unusual.txt"))
    folded = dict.fromkeys(tiles.fold("\n".join(by_use)).split())
    ranked = [*labelled, *(w for w in folded if len(w) > 3 and w in usual and w not in labelled)]
    grades = {grade: set(ranked[:size]) for grade, size in _SIZES.items()}
    grades["wider"] |= {word for word in folded if len(word) <= 3 and word in usual}
    grades["wider"] -= grades["common"]
    return {
        language: words,
        f"{language}-offensive": offensive,
        **{f"{language}-{grade}": known for grade, known in grades.items()},
    }


def _offensive(language: str, families: list[Family]) -> set[str]:
    """A source's word stands for itself alone or, with a star, for every word that starts so."""
    pattern = "|".join(source_words(f"{language}-offensive.txt")).replace("*", ".*")
    return set(filter(re.compile(pattern).fullmatch, set().union(*families)))


def _coded(words: set[str]) -> Iterator[str]:
    """As `wordlists.py` reads it. Sorted forms differ little, so this saves most of the room."""
    for before, word in pairwise(["", *sorted(words)]):
        shared = len(commonprefix([before, word]))  # noqa: RUF071  These are no paths.
        yield f"{shared:x}{word[shared:]}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scripts.word_data.languages", description=__doc__)
    parser.add_argument("--hunspell", type=Path, default=Path("/usr/share/hunspell"))
    parser.add_argument("--out", type=Path, default=DATA)
    arguments = parser.parse_args()
    if not all((arguments.hunspell / f"{n}.dic").exists() for n in ("ro_RO", "pt_PT", "pt_BR")):
        parser.error("install Debian's hunspell-ro, hunspell-pt-pt and hunspell-pt-br")
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name, words in (romanian(arguments.hunspell) | portuguese(arguments.hunspell)).items():
        write(arguments.out / f"{name}.coded.xz", _coded(words))
        print(f"{name}: {len(words):,} words")
