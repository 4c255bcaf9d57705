"""The word lists: SCOWL's sizes, with the corrections in `sources/`. All is in lower case."""

import lzma
import re
from collections.abc import Iterable
from pathlib import Path

from scripts.word_data.inflection import inflections

SOURCES = Path(__file__).parent / "sources"
_SIZES = (10, 20, 35, 40, 50, 55, 60)


def source_words(name: str) -> set[str]:
    return set(re.sub("#.*", "", (SOURCES / name).read_text("utf-8")).split())


def write(path: Path, lines: Iterable[str]) -> None:
    text = "".join(f"{line}\n" for line in lines).encode()
    # Another version of xz may pack the same words differently, which is no change.
    if not path.exists() or lzma.decompress(path.read_bytes()) != text:
        path.write_bytes(lzma.compress(text))


def scowl(folder: Path, largest: int) -> set[str]:
    """The plain words up to a size. SCOWL keeps most names and abbreviations in other files."""
    return {
        word
        for size in _SIZES
        if size <= largest
        for spelling in ("english", "american")
        for word in (folder / f"{spelling}-words.{size}").read_text("utf-8").split()
        if re.fullmatch("[a-z]{2,15}", word)
    }


def build(folder: Path, standard: set[str]) -> dict[str, set[str]]:
    """Each list by the name of its file. `modern` holds only what it adds to `standard`."""
    offensive = source_words("offensive.txt")
    modern = _modern_additions(folder, standard, offensive)
    common = scowl(folder, 35) & standard
    return {
        "common": common,
        "wider": (scowl(folder, 50) & standard) - common,
        "modern": modern,
        "everyday": _everyday(folder, standard | modern) - offensive,
        "offensive": offensive,
    }


def _modern_additions(folder: Path, standard: set[str], offensive: set[str]) -> set[str]:
    unwanted = standard | offensive | source_words("modern-left-out.txt")
    # What larger sizes add is rare, and mixed with abbreviations and names.
    return (scowl(folder, 60) | source_words("modern-added.txt")) - unwanted


def _everyday(folder: Path, playable: set[str]) -> set[str]:
    added = source_words("everyday-added.txt")
    # Size 35 alone lacks OATS, YEAH and PIXEL.
    longer = scowl(folder, 40) | added | {form for word in added for form in inflections(word)}
    longer = {word for word in longer if len(word) > 3} - source_words("everyday-left-out.txt")
    return (longer | source_words("everyday-short.txt")) & playable
