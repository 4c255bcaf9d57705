"""Questions that a learner asks of a word list."""

import re
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.settings import Settings
from tilenook.core.text import quoted, whole_number
from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.lexicon import Lexicon
from tilenook.games.scrabble.tiles import BLANK, TileSet

if TYPE_CHECKING:
    from tilenook.games.scrabble.word_index import Group, Places

MAX_QUERY_LENGTH = 30
_MAX_RANK = 10_000_000

Range: TypeAlias = tuple[int, int]
"""It has both its ends."""


class Search(NamedTuple):
    """What words must meet. Letters are as the list spells them."""

    lengths: Range = 2, SIZE
    ranks: Range | None = None
    consonants: Range | None = None
    pattern: tuple[str, ...] = ()
    """Letters, wild characters and classes, such as [JQXZ] or [^AEIOU]."""
    racks: tuple[str, ...] = ()
    """Each must be able to make the word."""
    holds: str = ""


class Found(Struct, frozen=True):
    word: str
    """Lower case is a letter that takes a blank."""
    points: int
    """What its tiles are worth, without premiums."""


def read_query(text: str, tiles: TileSet, wild: str = "") -> str:
    """Letters as the word list spells them. Of other characters, only the wild ones may appear."""
    query = "".join(tiles.read(tiles.fold(tiles.upper(text)), join=True).split())
    _check_length(len(query))
    for character in query:
        if not character.isalpha() and character not in wild:
            told = _("{text} has {character}. Use only letters.")
            if wild:
                told = _("{text} has {character}. Use only letters, and {wild}.")
            raise BadInput(
                told.format(text=quoted(text), character=quoted(character), wild=" ".join(wild))
            )
    return query


def read_pattern(text: str, tiles: TileSet) -> str:
    """Like `read_query`, with classes. Brackets round a tile of several letters are that tile."""
    pattern = ""
    for at, part in enumerate(re.split(r"(\[[^][]*\])", tiles.read(tiles.upper(text)))):
        if at % 2:
            letters = part[1:-1].removeprefix("^")
            if not letters.strip():
                raise BadInput(_("A class needs letters, as in [JQXZ]."))
            # Letter by letter, since a C beside an H is no CH here.
            read = (read_query(letter, tiles) for letter in "".join(letters.split()))
            pattern += f"[{'^' * part.startswith('[^')}{''.join(read)}]"
        elif {"[", "]"} & set(part):
            raise BadInput(_("The brackets in {text} do not pair up.").format(text=quoted(text)))
        elif part.strip():
            pattern += read_query(part, tiles, wild="?.*")
    _check_length(len(_parts_of(pattern)))
    return pattern


def read_search(values: Settings, tiles: TileSet) -> Search:
    """The values are those of `core.words.SEARCH`."""

    def letters(name: str, wild: str = BLANK) -> str:
        return read_query(values[name], tiles, wild) if values.get(name) else ""

    def numbers(name: str, what: str, lowest: int, highest: int) -> Range | None:
        if not (text := values.get(name)):
            return None
        ends = [
            whole_number(end, what, lowest, highest)
            for end in re.split("(?<=.)[-–]", text, maxsplit=1)
        ]
        return min(ends), max(ends)

    least, most = numbers("length", N_("The length"), 2, SIZE) or (2, SIZE)
    stem = letters("stem")
    whole = [each for each in (letters("anagram"), stem and stem + BLANK) if each]
    return Search(
        (max([least, *map(len, whole)]), most),
        numbers("probability", N_("The probability"), 1, _MAX_RANK),
        numbers("consonants", N_("The number of consonants"), 0, SIZE),
        _parts_of(read_pattern(values["pattern"], tiles)) if values.get("pattern") else (),
        tuple(filter(None, [*whole, letters("rack")])),
        letters("holds", wild=""),
    )


def find(lexicon: Lexicon, tiles: TileSet, search: Search) -> list[tuple["Group", "Places"]]:
    """For each length, the shortest first, the places of the words that fit."""
    from tilenook.games.scrabble.word_index import index_of

    least, most = search.lengths
    most = min([most, *map(len, search.racks)])
    if parts := search.pattern:
        least = max(least, len(parts) - parts.count("*"))
        most = most if "*" in parts else min(most, len(parts))
    groups = index_of(lexicon.words, tiles).groups(range(least, most + 1))
    return [(group, group.find(search)) for group in groups]


def find_words(
    lexicon: Lexicon, tiles: TileSet, letters: str | None = None, pattern: str = "*"
) -> list[Found]:
    """The words that fit a pattern and that the letters can make: longest first, then dearest.

    In a pattern, `?` or `.` is any letter and `*` is any run. Its own letters, outside its classes,
    are taken to be on the board, so they need not be among `letters`.
    """
    parts = _parts_of(pattern)
    stock = letters and letters + "".join(filter(str.isalpha, parts))
    groups = find(lexicon, tiles, Search(pattern=parts, racks=(stock,) if stock else ()))
    words = [word for group, places in groups for word in group.words(places)]
    if stock:
        words = [_spell(word, Counter(stock)) for word in words]
    words.sort(key=lambda word: (-len(word), -tiles.value(word), tiles.spell(word.upper())))
    return [Found(tiles.spell(word), tiles.value(word)) for word in words]


def _check_length(length: int) -> None:
    if not 0 < length <= MAX_QUERY_LENGTH:
        message = _("Give from 1 to {most} letters, not {count}.")
        raise BadInput(message.format(most=MAX_QUERY_LENGTH, count=length))


def _parts_of(pattern: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\[.*?\]|.", pattern))


def _spell(word: str, stock: Counter[str]) -> str:
    """The word with a blank for each letter that the stock lacks."""
    spelled = ""
    for letter in word:
        spelled += letter if spelled.count(letter) < stock[letter] else letter.lower()
    return spelled
