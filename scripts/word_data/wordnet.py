"""WordNet's ordinary senses, read from its database files."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_PART_OF_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}

# The usage domains of disparagement, ethnic slurs and obscenities.
_UNWANTED_USAGE = re.compile(r";u (06717170|06718862|07124340)")
_UNWANTED_GLOSS = re.compile(
    r"\b(offensive|derogatory|disparaging|obscene|vulgar|pejorative) (term|name|slang|word)"
    r"|ethnic slur|slang for sex|street names? for"
    r"|^(an )?(abbreviation|acronym) (for|of)|^(a )?trade ?(name|mark) (for|of)"
)
_COARSE = re.compile(
    r"sexual (intercourse|relations|activity)|prostitut|homosexual|promiscuous|masturbat|orgasm"
    r"|\b(penis|genitals|testic|buttocks|excrement|defecat|urinat|heroin\b|cocaine|marijuana)"
    r"|sexually attractive|(unattractive|unpleasant|ugly) (girl|woman)|subnormal intelligence"
)
_PREAMBLE = re.compile(
    r"used (of|especially|chiefly) |with reference to |especially of |applies to |quantifier$"
)


class Sense(NamedTuple):
    text: str
    uses: int
    """How often WordNet's tagged texts use the sense."""


class _Synset(NamedTuple):
    lemmas: list[str]
    gloss: str
    is_wanted: bool


def senses(folder: Path, avoided: set[str]) -> dict[str, dict[str, Sense]]:
    """For each word and part of speech, the most frequent sense that may be shown.

    A sense that uses one of the `avoided` words may not. Likelier parts of speech come first.
    """
    counts = _counts(folder)
    found: dict[str, list[tuple[tuple[int, ...], str, Sense]]] = defaultdict(list)
    for part, name in PARTS.items():
        synsets = _synsets(folder / f"data.{name}", avoided)
        for fields in map(str.split, _lines(folder / f"index.{name}")):
            word, offsets = fields[0], fields[-int(fields[2]) :]
            usable = [
                Sense(_phrase(synsets[offset].gloss, part), counts.get((word, part, number), 0))
                for number, offset in enumerate(offsets, 1)
                if _is_ordinary(word, synsets[offset])
            ]
            if usable:
                best = min(usable, key=_is_coarse)
                rank = _is_coarse(best), -best.uses, -len(usable)
                found[word].append((rank, part, best))
    return {
        word: {p: s for _, p, s in sorted(parts, key=lambda each: each[0])}
        for word, parts in found.items()
    }


def irregular_forms(folder: Path) -> dict[tuple[str, str], list[str]]:
    """The forms that no rule gives, by word and part of speech."""
    forms = defaultdict(list)
    for part in "nva":
        for form, *bases in map(str.split, _lines(folder / f"{PARTS[part]}.exc")):
            for base in bases:
                if base != form:
                    forms[base, part].append(form)
    return dict(forms)


def _lines(path: Path) -> list[str]:
    """Without the licence, whose lines are indented."""
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]


def _counts(folder: Path) -> dict[tuple[str, str, int], int]:
    counts = {}
    for key, number, count in map(str.split, _lines(folder / "cntlist.rev")):
        word, _, rest = key.partition("%")
        counts[word, _PART_OF_KEY[rest[0]], int(number)] = int(count)
    return counts


def _synsets(path: Path, avoided: set[str]) -> dict[str, _Synset]:
    synsets = {}
    for line in _lines(path):
        head, _, gloss = line.partition("|")
        fields, gloss = head.split(), gloss.partition('"')[0].strip()
        lemmas = [lemma.partition("(")[0] for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        is_name = " @i " in head
        unwanted = is_name or _UNWANTED_USAGE.search(head) or _UNWANTED_GLOSS.search(gloss)
        is_clean = avoided.isdisjoint(re.findall("[a-z]+", gloss.lower()))
        synsets[fields[0]] = _Synset(lemmas, gloss, bool(gloss) and is_clean and not unwanted)
    return synsets


def _is_ordinary(word: str, synset: _Synset) -> bool:
    """Names, symbols and most abbreviations are told by their capitals."""
    initials = ("".join(part[:1] for part in re.split("[_-]", each)) for each in synset.lemmas)
    return synset.is_wanted and word in synset.lemmas and word not in initials


def _is_coarse(sense: Sense) -> bool:
    """Such a sense is shown only for a word that has no other."""
    return bool(_COARSE.search(sense.text))


def _phrase(gloss: str, part: str) -> str:
    """The gloss's first clause, without asides."""
    plain = gloss
    while (shorter := re.sub(r" ?\([^()]*\)", "", plain)) != plain:
        plain = shorter
    clauses = (clause.strip(" ,:.") for clause in re.split(r"[;:(]| ?--", plain))
    telling = (clause for clause in clauses if clause and not _PREAMBLE.match(clause))
    text = next(telling, gloss.strip("(); "))
    text = re.sub(r",? (e\.g|i\.e|as in)\.?$", "", " ".join(text.split())).replace("`", "'")
    return f"to {text}" if part == "v" and not text.startswith("to ") else text
