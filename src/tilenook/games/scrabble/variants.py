"""A variant in a player's words."""

import re

from tilenook.core.language import N_, _
from tilenook.games.scrabble.options import LANGUAGE_NAMES

_VARIANT = re.compile(
    r"(?P<players>\d) players, (?P<lexicon>.*), (?P<tiles>.*?) tiles(?P<no_names>, no names)?"
    r"(?:, (?P<challenge>single|double|five|ten|five-per-word) challenge)?"
    r"(?:, clock (?P<clock>[^,]+))?(?:, bingo (?P<bingo>\d+))?(?:, board (?P<board>\w+))?"
)
"""The key that scores are kept by, which rules.py writes."""
_CHALLENGES = {
    "single": N_("single challenge"),
    "double": N_("double challenge"),
    "five": N_("five-point challenge"),
    "ten": N_("ten-point challenge"),
    "five-per-word": N_("five-per-word challenge"),
}
_OWN_WORDS = {
    ("modern", "english"): N_("modern words"),
    ("standard", "english"): N_("standard words"),
    ("enable", "english"): N_("enable words"),
    ("romanian", "romanian"): N_("Romanian words"),
    ("portuguese", "portuguese"): N_("Portuguese words"),
}
_EXTRAS = {"clock": N_("clock {clock}"), "bingo": N_("bingo {bingo}"), "board": N_("board {board}")}


def _name_words(lexicon: str, tiles: str) -> str:
    if (lexicon, tiles) in _OWN_WORDS:
        return _(_OWN_WORDS[lexicon, tiles])
    return _("{lexicon} words") if tiles == "english" else _("{lexicon}, {tiles} tiles")


def name_variant(variant: str) -> str:
    """Two players and English tiles go without saying."""
    if not (facts := _VARIANT.fullmatch(variant)):
        return variant
    names = (
        "" if facts["players"] == "2" else _("{players} players"),
        _name_words(facts["lexicon"], facts["tiles"]),
        _("no names") if facts["no_names"] else "",
        _(_CHALLENGES.get(facts["challenge"], "")),
        *(_(name) for extra, name in _EXTRAS.items() if facts[extra]),
    )
    tiles = _(LANGUAGE_NAMES.get(facts["tiles"], "")).lower() or facts["tiles"]
    return ", ".join(filter(None, names)).format_map(facts.groupdict() | {"tiles": tiles})
