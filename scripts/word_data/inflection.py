"""The regular spellings of English endings. Only a word list can say which of them exist."""

import re

_ENDS_IN_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_MAY_DOUBLE = re.compile(r"(?:[^aeiou]|qu|^)[aeiou][^aeiouwxy]$")
_ONE_SYLLABLE = re.compile(r"(?:[^aeiouy]*|s?qu|y)[aeiou][^aeiouy]")


def with_s(word: str) -> list[str]:
    if _ENDS_IN_CONSONANT_Y.search(word):
        return [word[:-1] + "ies", word + "s"]
    if word.endswith(("s", "z")):
        return [word + "es", word + word[-1] + "es"]
    if word.endswith(("x", "sh")):
        return [word + "es"]
    return [word + "s", word + "es"] if word.endswith(("o", "ch", "i")) else [word + "s"]


def plurals(noun: str) -> list[str]:
    borrowed = {"man": "men", "a": "ae", "us": "i", "um": "a", "sis": "ses"}
    others = [noun.removesuffix(old) + new for old, new in borrowed.items() if noun.endswith(old)]
    # In a short word such an ending is mostly chance: BRAE is no plural of BRA.
    return with_s(noun) + (others if len(noun) > 4 else [])


def with_ending(word: str, ending: str) -> list[str]:
    """For an ending such as -ed, -ing, -er, -ness or -y."""
    if _ENDS_IN_CONSONANT_Y.search(word) and ending[0] != "i":
        return [word[:-1] + "i" + ending, word + ending]
    if ending[0] not in "aeiouy":
        return [word + ending]
    if word.endswith("ie") and ending == "ing":
        return [word[:-2] + "ying", word + ending]
    if word.endswith("e"):
        return [word[:-1] + ending] + ([] if ending[0] == "e" else [word + ending])
    if word.endswith("c"):
        return [word + "k" + ending, word + ending]
    if _MAY_DOUBLE.search(word):
        doubled = word + word[-1] + ending
        return [doubled] if _ONE_SYLLABLE.fullmatch(word) else [doubled, word + ending]
    return [word + ending]


def inflections(word: str) -> list[str]:
    """What the word would give as a noun or a verb."""
    return with_s(word) + with_ending(word, "ed") + with_ending(word, "ing")
