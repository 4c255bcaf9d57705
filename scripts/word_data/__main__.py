"""Rebuild Scrabble's word data from ENABLE, Debian's scowl and wordnet-base, and `sources/`.

Run `python -m scripts.word_data` with Debian 12's packages, which gives the same data each time.
To mend a definition, first add a line to `sources/definitions.txt`.
"""

import argparse
import zipfile
from itertools import groupby
from pathlib import Path

from scripts.word_data import lists
from scripts.word_data.meanings import Dictionary
from tilenook.games.scrabble import setup, wordlists


def build(scowl: Path, wordnet: Path, out: Path) -> None:
    lexicon = setup.build(setup.configure({"lexicon": "standard"})).lexicon
    standard = {word.lower() for word in lexicon.words}
    made = lists.build(scowl, standard)
    for name, words in made.items():
        lists.write(out / f"{name}.txt.xz", sorted(words))
    playable = standard | made["modern"]
    dictionary = Dictionary(wordnet, playable, made["everyday"], made["offensive"])
    definitions = dictionary.definitions()
    _write_definitions(out / "definitions.zip", definitions)
    print(*(f"{name}: {len(words):,} words" for name, words in made.items()), sep="\n")
    print(f"definitions: {len(definitions):,} of {len(playable):,} words")


def _write_definitions(path: Path, definitions: dict[str, str]) -> None:
    """A member for each first letter, so that a look-up unpacks little."""
    with zipfile.ZipFile(path, "w") as archive:
        for letter, words in groupby(sorted(definitions), key=lambda word: word[0]):
            member = zipfile.ZipInfo(f"{letter.upper()}.txt")
            member.create_system = 3  # The default depends on the platform.
            text = "".join(f"{word.upper()}\t{definitions[word]}\n" for word in words)
            archive.writestr(member, text, zipfile.ZIP_LZMA)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m scripts.word_data", description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--out", type=Path, default=wordlists.DATA)
    arguments = parser.parse_args()
    if not (arguments.scowl.is_dir() and arguments.wordnet.is_dir()):
        parser.error("install Debian's scowl and wordnet-base, or say where they are")
    arguments.out.mkdir(parents=True, exist_ok=True)
    build(arguments.scowl, arguments.wordnet, arguments.out)
