"""Romanian and Portuguese words, from spell checkers that also accept much that is no word."""

import re
from collections.abc import Collection, Iterator, Mapping

from scripts.word_data.hunspell import Entry, Family, Hunspell

_NEUTER = frozenset("CcMPzn")
_MISSPELLED = re.compile("ă[aăe]|aă|ndu$")
"""What a wrong flag makes, and the gerund as it is only before a hyphen: mergându-se."""
_NO_WORD = re.compile("ABR=|CAT=pref|SEM=sigla")
_VERB = frozenset("acdefghituw")
_BRAZILIAN_INFLECTIONS = _VERB | set("ABCDF")
_ORNATE = re.compile("(íssim|dinh|zinh)[oa]s?$|(zão|zões|zona|zonas)$")
_BEFORE_HYPHEN = re.compile("[aeimr]mo$|[êô]$")
"""A verb as it is only in vamo-nos or mantê-lo."""
_MOST_UNEVEN = 300
_LEAST_USE, _LEAST_USE_IF_SHORT = 5e-8, 3e-7
_FORBIDDEN = "ý"


def romanian(speller: Hunspell, used: Collection[str]) -> Iterator[Family]:
    """The speller lets RE start any verb and NE any adjective. Only those in use are kept."""
    entries, stems = set(speller.entries), {entry.stem for entry in speller.entries}
    kept = {}
    for entry in speller.entries:
        family = speller.inflected(entry.stem, entry.flags)
        family = {w: end for w, end in family.items() if _stands_alone(w, entry, family)}
        is_doubtful = _has_free_prefix(entry, entries) or _is_clipped(entry, stems)
        if not is_doubtful or (entry.flags and any(word in used for word in family)):
            kept[entry] = family
    # A short word may begin with RE by chance.
    known = {w for w in used if len(w) > 3} | {e.stem for e in kept if len(e.stem) > 6}
    for entry, family in kept.items():
        yield family
        for prefixed in speller.prefixed(family, entry.flags):
            if not known.isdisjoint(prefixed):
                yield prefixed


def _stands_alone(word: str, entry: Entry, family: Family) -> bool:
    """Not POMU for POMUL, VICIUI for VICIU-I, or the vocative that the speller gives a thing."""
    is_clipped = word.endswith("u") and f"{word}l" in family
    is_clipped |= "P" in entry.flags and word.endswith("ui") and word[:-1] == entry.stem
    is_called = word.endswith("ule") and word[:-1] in family and _NEUTER & set(entry.flags)
    is_odd = word != entry.stem and (is_clipped or is_called or word.endswith("o"))
    return not (is_odd or _MISSPELLED.search(word))


def _is_clipped(entry: Entry, stems: set[str]) -> bool:
    """Such as BARBATU, where an irregular word has an entry for each form."""
    stem, flags, _ = entry
    return not flags and bool(re.search("...[^aeiou]u$", stem)) and {stem[:-1], f"{stem}l"} <= stems


def _has_free_prefix(entry: Entry, entries: set[Entry]) -> bool:
    """Every verb's participle and noun are entered again after RE, so a true RE has a RERE.

    But all verbs in IZA have one.
    """
    stem, flags, _ = entry
    return stem.startswith("rere") or (
        stem.startswith("re")
        and flags in ("A", "F", "Q")
        and entry._replace(stem=stem[2:]) in entries
        and (entry._replace(stem=f"re{stem}") not in entries or "iza" in stem[-5:])
    )


def european(speller: Hunspell) -> Iterator[Family]:
    for stem, flags, note in speller.entries:
        if not _NO_WORD.search(note):
            family = speller.inflected(stem, flags)
            yield family
            yield from speller.prefixed(family, flags)


def brazilian(
    speller: Hunspell, used: Mapping[str, float], chosen: set[str], european: set[str]
) -> Iterator[Family]:
    """It makes millions of forms. These are the entries in use, with their plain inflections.

    A verb that is `european` too is conjugated there, since this speller also allows CONSEGUO.
    """
    forbidden = {entry.stem for entry in speller.entries if _FORBIDDEN in entry.flags}
    for stem, flags, _ in speller.entries:
        least = _LEAST_USE if stem[5:] else _LEAST_USE_IF_SHORT
        if stem in forbidden or not (stem in chosen or (stem[4:] and used.get(stem, 0) > least)):
            continue
        plain = speller.inflected(stem, "".join(_BRAZILIAN_INFLECTIONS.intersection(flags)))
        # An entry that is used in only one form is likely a name.
        *_, second, most = sorted([0, *(used.get(word, 0) for word in plain)])
        if (
            stem in chosen
            or stem.endswith("mente")
            or _MOST_UNEVEN * min(second, used[stem]) > most
        ):
            forms, is_verb = speller.inflected(stem, flags), not _VERB.isdisjoint(flags)
            kept = {word for word in forms.keys() - plain if len(word) > 5 and word in used}
            if not (is_verb and stem in european):
                kept |= {word for word in plain if word in used or not _ORNATE.search(word)}
            kept -= {w for w in kept if w in forbidden or (is_verb and _BEFORE_HYPHEN.search(w))}
            yield {word: end for word, end in forms.items() if word in kept}
