"""How often words are used, from the counts of `wordfreq`."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from statistics import fmean, median_low

import wordfreq

from scripts.word_data.hunspell import Family

_ENGLISH_MARGIN = 3
_WELL_COUNTED = 2e-5
_TYPICAL_FORMS = 5
_DOUBT = 30


def counted(code: str) -> dict[str, float]:
    """Each word's share of all text, but for words that come from quoted English."""
    own, english = wordfreq.get_frequency_dict(code), wordfreq.get_frequency_dict("en")
    quoted = _ENGLISH_MARGIN * own["the"] / english["the"]
    return {word: share for word, share in own.items() if share > quoted * english.get(word, 0)}


def estimate(
    families: list[Family], counts: Mapping[str, float], names: Collection[str]
) -> dict[str, float]:
    """A word's count, unless it has none or shares it with a name. Then its family's tells."""
    usual, least = _usual_shares(families, counts), min(counts.values())
    estimates = dict[str, float]()
    for family in families:
        shares = {word: usual[ending] for word, ending in family.items() if ending in usual}
        typical = sorted(shares.keys() - names, key=lambda word: (-shares[word], word))
        weights = sorted(counts.get(word, 0) / shares[word] for word in typical[:_TYPICAL_FORMS])
        # One form alone may be spelled like a commoner word.
        weight = max([median_low(weights), *(w / _DOUBT for w in weights[-2:-1])]) if weights else 0
        for word in family:
            share = counts.get(word, least)
            if word not in counts or (word in names and weights):
                share = min(share, weight * shares.get(word, 0))
            estimates[word] = max(share, estimates.get(word, 0))
    return estimates


def _usual_shares(families: list[Family], counts: Mapping[str, float]) -> dict[str, float]:
    """How often each ending is used, beside the commonest form of the same word."""
    samples = defaultdict[str, list[float]](list)
    for family in families:
        if (most := max((counts.get(word, 0) for word in family), default=0)) > _WELL_COUNTED:
            for word, ending in family.items():
                samples[ending].append(counts.get(word, 0) / most)
    return {ending: fmean(shares) for ending, shares in samples.items() if any(shares)}
