"""Questions that a learner asks of a word list."""

import re
from collections import Counter

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import quoted
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.tiles import BLANK, TileSet

MAX_QUERY_LENGTH = 30


class Found(Struct, frozen=True):
    word: str
    """Lower case is a letter that takes a blank."""
    points: int
    """What its tiles are worth, without premiums."""


def read_query(text: str, tiles: TileSet, wild: str = "") -> str:
    """Letters as the word list spells them. Of other characters, only the wild ones may appear."""
    query = "".join(tiles.read(tiles.fold(tiles.upper(text)), join=True).split())
    if not 0 < len(query) <= MAX_QUERY_LENGTH:
        message = _("Give from 1 to {most} letters, not {count}.")
        raise BadInput(message.format(most=MAX_QUERY_LENGTH, count=len(query)))
    for character in query:
        if not character.isalpha() and character not in wild:
            told = _("{text} has {character}. Use only letters.")
            if wild:
                told = _("{text} has {character}. Use only letters, and {wild}.")
            raise BadInput(
                told.format(text=quoted(text), character=quoted(character), wild=" ".join(wild))
            )
    return query


def find_words(
    lexicon: Lexicon, tiles: TileSet, letters: str | None = None, pattern: str = "*"
) -> list[Found]:
    """The words that fit a pattern and that the letters can make: longest first, then dearest.

    In a pattern, `?` or `.` is any letter and `*` is any run. Its own letters are taken to be on
    the board, so they need not be among `letters`.
    """
    fits = _compile(pattern).fullmatch
    words = [word for word in lexicon.words if fits(word)]
    if letters is not None:
        stock = Counter(letters + re.sub("[?.*]", "", pattern))
        words = [spelled for word in words if (spelled := _spell(word, stock))]
    words.sort(key=lambda word: (-len(word), -tiles.value(word), tiles.spell(word.upper())))
    return [Found(tiles.spell(word), tiles.value(word)) for word in words]


def _compile(pattern: str) -> re.Pattern[str]:
    """Each run but the last stops as soon as it can and stays so: no pattern can take long."""
    first, *rest = pattern.replace("?", ".").split("*")
    middle = "".join(f"(?>.*?{part})" for part in rest[:-1])
    return re.compile(first + middle + (f".*{rest[-1]}" if rest else ""))


def _spell(word: str, stock: Counter[str]) -> str:
    """The word with a blank for each letter that the stock lacks, or "" if the blanks run out."""
    spelled, blanks = "", stock[BLANK]
    for letter in word:
        if spelled.count(letter) < stock[letter]:
            spelled += letter
        elif blanks:
            spelled, blanks = spelled + letter.lower(), blanks - 1
        else:
            return ""
    return spelled
