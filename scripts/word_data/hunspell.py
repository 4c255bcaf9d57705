"""Reading a Hunspell dictionary: its entries, and the forms that their affixes make."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

Family = dict[str, str]
"""The forms of one entry, each with a name for its ending."""


class Entry(NamedTuple):
    stem: str
    flags: str
    note: str


class _Affix(NamedTuple):
    strip: str
    add: str
    condition: re.Pattern[str]


class Hunspell:
    """Only for flags of one character. An affix with a hyphen makes no playable word."""

    def __init__(self, path: Path) -> None:
        self._affixes = {kind: defaultdict[str, list[_Affix]](list) for kind in ("PFX", "SFX")}
        rules = path.with_suffix(".aff").read_text("utf-8-sig")
        for rule in re.findall(r"(?m)^([PS]FX) +(\S) +(\S+) +([^\s/-]+)(?:/\S*)? +(\S+)", rules):
            kind, flag, strip, add, condition = rule
            pattern = re.compile(f"^{condition}" if kind == "PFX" else f"{condition}$")
            self._affixes[kind][flag].append(_Affix(strip.strip("0"), add.strip("0"), pattern))
        lines = path.with_suffix(".dic").read_text("utf-8-sig").partition("\n")[2]
        entries = list(map(Entry._make, re.findall(r"(?m)^([^/\t\n]+)/?(\S*)(.*)", lines)))
        self.entries = [each for each in entries if each.stem.isalpha() and each.stem.islower()]
        self.names = {each.stem.lower() for each in entries if not each.stem.islower()}
        """Names and abbreviations with a capital, in lower case."""

    def inflected(self, stem: str, flags: str) -> Family:
        return {stem: flags[:1]} | {
            stem.removesuffix(strip) + add: f"{flag}{add}"
            for flag in sorted(flags)
            for strip, add, condition in self._affixes["SFX"][flag]
            if stem.endswith(strip) and condition.search(stem)
        }

    def prefixed(self, family: Family, flags: str) -> Iterator[Family]:
        for flag in flags:
            for strip, add, condition in self._affixes["PFX"][flag]:
                yield {
                    add + word.removeprefix(strip): end
                    for word, end in family.items()
                    if word.startswith(strip) and condition.match(word)
                }
