"""A definition for each word: our own, WordNet's, or one through the word that it is made from."""

from collections.abc import Iterator
from pathlib import Path

from scripts.word_data import wordnet
from scripts.word_data.inflection import plurals, with_ending, with_s
from scripts.word_data.lists import SOURCES
from scripts.word_data.shortening import shortened
from scripts.word_data.wordnet import Sense

OFFENSIVE = "an offensive word"

_FREQUENT = 3
"""A form of a base this frequent beats a sense never seen in use: RAN is first a verb."""
_FALSE_PASTS = {("be", "bed"), ("see", "seed"), ("sing", "singed"), ("swing", "swinged")}
_SUFFIXES = (
    ("a", "ly", "r", "in a way that is {}"),
    ("a", "ness", "n", "the state of being {}"),
    ("a", "ish", "a", "somewhat {}"),
    ("v", "er", "n", "one that {}"),
    ("v", "able", "a", "able to be {}"),
    ("n", "less", "a", "without {}"),
    ("n", "like", "a", "like {}"),
    ("n", "ish", "a", "like {}"),
    ("n", "y", "a", "like or full of {}"),
)
"""The base's part of speech, the ending, the new word's part of speech, and its meaning."""
_VERB_PREFIXES = {"re": "again", "mis": "wrongly", "pre": "beforehand"}
_ADJECTIVE_PREFIXES = {"un": "not", "non": "not", "over": "too"}


def own_senses() -> dict[str, dict[str, Sense]]:
    senses: dict[str, dict[str, Sense]] = {}
    for line in (SOURCES / "definitions.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            words, part, text = line.split(maxsplit=2)
            for word in words.split(","):
                senses.setdefault(word, {})[part] = Sense(text, 1)
    return senses


class Dictionary:
    def __init__(
        self, folder: Path, words: set[str], everyday: set[str], offensive: set[str]
    ) -> None:
        self._words, self._everyday, self._offensive = words, everyday, offensive
        self._irregular = wordnet.irregular_forms(folder)
        own = own_senses()
        # WordNet's two-letter words are mostly symbols, and it does not mark every obscenity.
        self._senses = {
            word: parts
            for word, parts in wordnet.senses(folder, offensive - own.keys()).items()
            if word in words and len(word) > 2 and word not in offensive
        }
        for word, parts in own.items():
            others = {p: s for p, s in self._senses.get(word, {}).items() if p not in parts}
            self._senses[word] = parts | others

    def definitions(self) -> dict[str, str]:
        found = self._inflected(self._senses)
        texts = {word: sense.text for word, sense in found.items()}
        for word, parts in self._senses.items():
            first, form = next(iter(parts.values())), found.get(word)
            if first.uses or not form or form.uses < _FREQUENT or word.endswith(("er", "est")):
                texts[word] = first.text
        # Guesses from a word's shape come last, and only fill gaps.
        for word, text in self._prefixed_verbs():
            texts.setdefault(word, text)
        derived: dict[str, dict[str, Sense]] = {}
        for word, part, text in self._derived():
            if word in self._words and word not in texts:
                derived.setdefault(word, {part: Sense(text, 0)})
        texts |= {word: next(iter(parts.values())).text for word, parts in derived.items()}
        for word, sense in self._inflected(derived).items():
            texts.setdefault(word, sense.text)
        for word in self._offensive:
            texts.setdefault(word, OFFENSIVE)
        return {word: shortened(text) for word, text in texts.items() if word in self._words}

    def _inflected(self, senses: dict[str, dict[str, Sense]]) -> dict[str, Sense]:
        """Where two bases give one form, the more frequent explains it."""
        found: dict[str, Sense] = {}
        for base, parts in sorted(senses.items(), key=lambda item: (-len(item[0]), item[0])):
            for part, sense in parts.items():
                for form, kind in self._forms(base, part):
                    is_hidden = form in self._offensive and base not in self._offensive
                    if not is_hidden and (form not in found or sense.uses > found[form].uses):
                        found[form] = Sense(f"{kind} of {base.upper()}: {sense.text}", sense.uses)
        return found

    def _forms(self, base: str, part: str) -> list[tuple[str, str]]:
        irregular = self._irregular.get((base, part), [])
        forms = []
        if part == "n":
            forms = [(form, "plural") for form in plurals(base) + irregular]
        elif part == "v":
            regular = with_s(base) + with_ending(base, "ing") + with_ending(base, "ed")
            forms = [
                (form, "form" if form.endswith(("s", "ing")) else "past")
                for form in regular + irregular
                if (base, form) not in _FALSE_PASTS
            ]
        elif part == "a" and (most := self._listed(with_ending(base, "est"))):
            forms = [(form, "comparative") for form in with_ending(base, "er")]
            forms += [(form, "superlative") for form in most]
        return [(form, kind) for form, kind in forms if form in self._words]

    def _prefixed_verbs(self) -> Iterator[tuple[str, str]]:
        for base, sense in self._bases("v"):
            forms = [form for form, _ in self._forms(base, "v")]
            aside = self._aside(base, sense)
            for prefix, adverb in _VERB_PREFIXES.items():
                # Without an -ing form it is no verb, and the prefix is chance.
                if self._listed(with_ending(prefix + base, "ing")):
                    yield prefix + base, f"to {base} {adverb}{aside}"
                    yield from ((prefix + form, f"{form} {adverb}{aside}") for form in forms)

    def _derived(self) -> Iterator[tuple[str, str, str]]:
        """Words that may exist, each with its part of speech and its meaning."""
        for part, ending, new_part, meaning in _SUFFIXES:
            for base, sense in self._bases(part):
                for word in self._suffixed(base, ending):
                    shown = self._as_shown(base, ending)
                    yield word, new_part, f"{meaning.format(shown.upper())}: {sense.text}"
        for base, sense in self._bases("a"):
            aside = self._aside(base, sense)
            for prefix, adverb in _ADJECTIVE_PREFIXES.items():
                if not self._listed(with_s(prefix + base)):
                    yield prefix + base, "a", f"{adverb} {base}{aside}"
        for base, sense in self._bases("v"):
            aside = self._aside(base, sense)
            if self._listed(with_ending("un" + base, "ing")) and "un" + base in self._words:
                doings = self._listed(with_ending(base, "ing"))
                yield from (("un" + base, "v", f"to undo the {d} of{aside}") for d in doings[:1])
            else:
                pasts = (form for form, kind in self._forms(base, "v") if kind == "past")
                yield from (("un" + past, "a", f"not {past}{aside}") for past in pasts)
            for doing in self._listed(with_ending(base, "ing")):
                origin = f"from {base.upper()}: {sense.text}"
                yield doing + "s", "x", f"plural of {doing.upper()}, {origin}"

    def _suffixed(self, base: str, ending: str) -> list[str]:
        words = with_ending(base, ending)
        if ending == "ly" and base.endswith(("le", "ic")):
            words.append(base[:-1] + "y" if base.endswith("le") else base + "ally")
        words = self._listed(words)
        if ending == "er":
            return [word for word in words if word + "s" in self._words]
        if ending in ("y", "ish", "ly"):
            # With a plural it is a noun that only looks derived: PUNTY is not like a PUNT.
            return [word for word in words if not self._listed(with_s(word))]
        return words

    def _as_shown(self, base: str, ending: str) -> str:
        """The form of the base that the meaning of the ending calls for."""
        if ending == "er":
            return (self._listed(with_s(base)) or [base])[0]
        if ending == "able":
            pasts = [form for form, kind in self._forms(base, "v") if kind == "past"]
            return (pasts or [base])[-1]
        return base

    def _aside(self, base: str, sense: Sense) -> str:
        """The meaning of a base that a reader may not know."""
        return "" if base in self._everyday else f", from {base.upper()}: {sense.text}"

    def _bases(self, part: str) -> Iterator[tuple[str, Sense]]:
        """Longer ones first, so that of two bases for a word the closer is used."""
        for base in sorted(self._senses, key=lambda word: (-len(word), word)):
            if len(base) > 2 and base not in self._offensive and part in self._senses[base]:
                yield base, self._senses[base][part]

    def _listed(self, words: list[str]) -> list[str]:
        return [word for word in words if word in self._words]
