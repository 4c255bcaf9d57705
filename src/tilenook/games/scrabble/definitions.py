"""What a word means, in one short phrase. `scripts/word_data` makes the definitions that ship."""

import re
import zipfile
from bisect import bisect_left
from functools import cache

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.games.scrabble.board import Move, Square, run_through, tile_at
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.rules import Scrabble
from tilenook.games.scrabble.state import View
from tilenook.games.scrabble.wordlists import DATA, is_english

MAX_LENGTH = 250

_MAX_LINK_DEPTH = 3
_LINK = re.compile(r"([<{])(\w+)=(\w+)[>}]")


def define(word: str, lexicon: Lexicon) -> str | None:
    """The list's own definition or, if the list is English, ours. The word need not be in it."""
    word = word.upper()
    try:
        if own := lexicon.own_definitions.get(word):
            return cut_to_length(" ".join(printable(_with_links_followed(own, lexicon)).split()))
        return _shipped_definition(word) if is_english(lexicon) else None
    except BadInput:  # A game whose list has gone can still be looked at.
        return None


def format_meanings(rules: Scrabble, view: View, square: Square) -> str:
    """Of the words that run through a square or, if it is empty, of the last play's."""
    runs = (run_through(view.board, square, across) for across in (True, False))
    words = ["".join(tile_at(view.board, at) for at in run).upper() for run in runs if run[1:]]
    if not tile_at(view.board, square):
        words = next((list(turn.words) for turn in reversed(view.history) if turn.words), [])
    if view.can_challenge and set(words) & set(view.history[-1].words):
        return _("No meaning is told while the play can still be challenged.")
    unknown = _("no meaning is on file")
    told = (f"{word}: {define(word, rules.lexicon) or unknown}." for word in words)
    return rules.tiles.spell(" ".join(told)) or _("There is no word on the board yet.")


def words_of(rules: Scrabble, view: View, move: Move | None) -> str:
    """Those that a move would make, to be looked up."""
    words = rules.words_of(view, move)
    return rules.tiles.spell(" ".join(words).upper())


def cut_to_length(text: str) -> str:
    if len(text) <= MAX_LENGTH:
        return text
    return text[: MAX_LENGTH - 3].rsplit(" ", 1)[0].rstrip(",;:") + "..."


def _with_links_followed(text: str, lexicon: Lexicon, depth: int = _MAX_LINK_DEPTH) -> str:
    """In Zyzzyva's lists, <cat=n> stands for a form of the noun CAT, and {cat=n} for a synonym."""

    def follow(link: re.Match[str]) -> str:
        bracket, word, kind = link.groups()
        senses = lexicon.own_definitions.get(word.upper(), "").split(" / ") if depth else [""]
        sense = next((each for each in senses if re.search(rf"\[{kind}\b", each)), senses[0])
        meaning = _with_links_followed(re.sub(r"\s*\[.*?\]", "", sense), lexicon, depth - 1)
        if bracket == "<":
            return f"{word.upper()}, {meaning}" if meaning else word.upper()
        return f"{word} ({meaning})" if meaning else word

    return _LINK.sub(follow, text)


def _shipped_definition(word: str) -> str | None:
    if not re.fullmatch("[A-Z]+", word):
        return None
    lines, key = _lines_under(word[0]), f"{word}\t"

    def line_at(at: int) -> str:
        return lines[lines.rfind("\n", 0, at) + 1 : lines.find("\n", at)]

    line = line_at(bisect_left(range(len(lines) - 1), key, key=line_at))
    return line.removeprefix(key) if line.startswith(key) else None


@cache
def _lines_under(letter: str) -> str:
    """In order, and kept as text, since searching it is far quicker than making a dictionary."""
    with zipfile.ZipFile(DATA / "definitions.zip") as archive:
        return archive.read(f"{letter}.txt").decode()
