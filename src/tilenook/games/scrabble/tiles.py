"""Tile sets. A tile is a capital letter; a blank is `?` on a rack and lower case on the board.

A tile of several letters, such as CH, is one symbol in boards, racks, moves and views, so that
rules and kernels need not know of it. So are Turkish I and İ, whose lower cases are ı and i.
`TileSet.read` and `TileSet.spell` convert at the edge.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

from msgspec import Struct

from tilenook.core.errors import BadInput, located
from tilenook.core.language import N_, _
from tilenook.core.text import numbered_lines, quoted, whole_number, within

BLANK = "?"
RACK_SIZE = 7
MAX_LETTERS = 48
MAX_TILES = 250
MIDDLE_DOT = "·"
_DOTTED_I = "İ"
_TURKISH_LOWER = str.maketrans("Iİ", "ıi")

# Glagolitic: like any tile, each is a letter with a lower case, and no message of ours has one.
_SYMBOLS = "".join(map(chr, range(0x2C00, 0x2C00 + MAX_LETTERS)))
_SEVERAL_LETTERS = re.compile(r"[^\W\d_](?:[^\W\d_]{1,2}|·[^\W\d_])")

# Up to this many, one `replace` each is quicker than `translate` on a long word list.
_FEW_ACCENTS = 60
# Unicode does not see these as a letter with an accent.
_LOOKALIKES = str.maketrans(
    {"Æ": "AE", "Đ": "D", "Ħ": "H", "Ĳ": "IJ", "Ŀ": "L·", "Ł": "L", "Œ": "OE", "Ø": "O"}
)


class TileSet(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    name: str
    listing: str
    """Each kind of tile as letter:count:value, with spaces or line ends between."""

    def __post_init__(self) -> None:
        within(len(self._kinds.keys() - {BLANK}), _("The number of letters"), 2, MAX_LETTERS)
        within(len(self.bag), N_("The number of tiles"), 2 * RACK_SIZE, MAX_TILES)

    @cached_property
    def letters(self) -> str:
        """The alphabet, sorted, without the blank."""
        return "".join(sorted(self.counts.keys() - {BLANK}))

    @cached_property
    def alphabet(self) -> str:
        """The letters in a dictionary's order, where Ç and CH follow C."""
        spelled = {letter: self.spell(letter) for letter in self.letters}
        return "".join(sorted(spelled, key=lambda t: (_unaccented(spelled[t]), spelled[t])))

    @cached_property
    def vowels(self) -> str:
        """Those of the Latin alphabet, with or without an accent."""
        return "".join(t for t in self.alphabet if set(_unaccented(self.spell(t))) <= set("AEIOU"))

    @cached_property
    def counts(self) -> dict[str, int]:
        """In the order of the listing, which is how a KWG word list numbers the letters."""
        return {self._symbols.get(tile, tile): count for tile, (count, _) in self._kinds.items()}

    @cached_property
    def values(self) -> dict[str, int]:
        return {self._symbols.get(tile, tile): value for tile, (_, value) in self._kinds.items()}

    @cached_property
    def widest(self) -> int:
        """How many characters the longest tile is spelled with."""
        return max(map(len, self._kinds))

    @cached_property
    def bag(self) -> str:
        """Every tile, sorted."""
        return in_order("".join(tile * count for tile, count in self.counts.items()))

    @cached_property
    def least_to_exchange(self) -> int:
        """The smallest bag that allows an exchange."""
        return 1 if self._kinds == SPANISH._kinds else RACK_SIZE

    def most_to_exchange(self, bag: int) -> int:
        """How many tiles can be exchanged with a bag of this size."""
        return min(bag, RACK_SIZE) if bag >= self.least_to_exchange else 0

    def value(self, tiles: str) -> int:
        """What some tiles are worth together. A blank is worth nothing, on a rack or played."""
        return sum(self.values.get(tile, 0) for tile in tiles)

    def upper(self, text: str) -> str:
        """Written text in capitals. Where İ is a tile, that is the capital of i."""
        return (text.replace("i", _DOTTED_I) if _DOTTED_I in self._kinds else text).upper()

    def lower(self, text: str) -> str:
        """Written text in lower case. Where İ is a tile, I becomes ı."""
        return (text.translate(_TURKISH_LOWER) if _DOTTED_I in self._kinds else text).lower()

    def spell(self, text: str, *, brackets: bool = False) -> str:
        """Any text as a person reads it: CHINO or, where tiles must be told apart, [CH]INO."""
        return text.translate(self._spellings[brackets]) if self._symbols else text

    def read(self, text: str, *, join: bool = False) -> str:
        """Written tiles as symbols. Letters that could be separate tiles need brackets, or `join`.

        A word is read with `join`. A rack is not, as it may hold both a C and an H.
        """
        if not self._symbols:
            return text
        pattern, symbols = self._readings[join]
        return pattern.sub(lambda found: symbols[found[0]], text)

    @contextmanager
    def spelling_errors(self) -> Iterator[None]:
        """Spell the tiles in any complaint."""
        try:
            yield
        except BadInput as error:
            error.args = (self.spell(str(error), brackets=True),)
            raise

    def fold(self, text: str) -> str:
        """The text without the accents that this set lacks. Case is kept."""
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text)
        own = set("".join(self._kinds))
        plain = {
            letter: _unaccented(letter)
            for letter in set(text)
            if not letter.isascii() and letter.upper() not in own
        }
        if len(plain) > _FEW_ACCENTS:
            return text.translate(str.maketrans(plain))
        for letter, replacement in plain.items():
            text = text.replace(letter, replacement)
        return text

    def check_known(self, tiles: str) -> None:
        """Refuse a tile, or a blank's letter, that is not in this set."""
        for tile in re.findall(r"(?s)\[[^][]{1,3}\]|.", tiles):
            if tile not in self.letters + self.letters.lower() + BLANK:
                message = _("{tile} is not one of the {name} tiles.")
                raise BadInput(
                    message.format(tile=quoted(tile), name=quoted(self.name)),
                    tip=_("Choose another set with --tiles."),
                )

    @cached_property
    def _kinds(self) -> dict[str, tuple[int, int]]:
        return _read_listing(self.listing)

    @cached_property
    def _symbols(self) -> dict[str, str]:
        """For each tile of several letters, or whose lower case is not Python's."""
        free = (symbol for symbol in _SYMBOLS if symbol not in self._kinds)
        special = (tile for tile in self._kinds if tile[1:] or self.lower(tile) != tile.lower())
        return dict(zip(special, free, strict=False))

    @cached_property
    def _spellings(self) -> dict[bool, dict[int, str]]:
        plain = {ord(symbol): tile for tile, symbol in self._symbols.items()}
        plain |= {ord(symbol.lower()): self.lower(tile) for tile, symbol in self._symbols.items()}
        bracketed = {symbol: f"[{tile}]" for symbol, tile in plain.items() if tile[1:]}
        return {False: plain, True: plain | bracketed}

    @cached_property
    def _readings(self) -> dict[bool, tuple[re.Pattern[str], dict[str, str]]]:
        readings = {}
        for join in False, True:
            symbols: dict[str, str] = {}
            for tile, symbol in self._symbols.items():
                # Few keyboards have the dot of L·L.
                forms = [f"[{tile.replace(MIDDLE_DOT, dot)}]" for dot in ("", ".", MIDDLE_DOT)]
                symbols |= {form.title(): symbol for form in forms}
                if join or not tile[1:] or not set(tile) <= self._kinds.keys():
                    forms.append(tile)
                for form in forms:
                    symbols |= {form: symbol, self.lower(form): symbol.lower()}
            longest_first = sorted(symbols, key=len, reverse=True)
            readings[join] = re.compile("|".join(map(re.escape, longest_first))), symbols
        return readings


def in_order(tiles: str) -> str:
    return "".join(sorted(tiles))


def as_held(tiles: str) -> str:
    """Played tiles as they were on the rack."""
    return "".join(BLANK if tile.islower() else tile for tile in tiles)


def without(tiles: str, taken: str) -> str:
    """The tiles less one of each that is taken, sorted."""
    for tile in taken:
        tiles = tiles.replace(tile, "", 1)
    return in_order(tiles)


def shared(tiles: str, others: str) -> str:
    """The tiles that are among the others too, sorted."""
    return without(tiles, without(tiles, others))


def _unaccented(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter.upper()).translate(_LOOKALIKES)
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain.lower() if letter.islower() else plain


def _has_lower_case(letter: str) -> bool:
    """A blank is shown in lower case, so a letter needs exactly one of each case."""
    return letter == _DOTTED_I or letter.lower().upper() == letter != letter.lower()


def _read_listing(listing: str) -> dict[str, tuple[int, int]]:
    kinds: dict[str, tuple[int, int]] = {}
    for number, line in numbered_lines(unicodedata.normalize("NFC", listing)):
        line = ":".join(part.strip() for part in line.partition("#")[0].split(":"))
        with located(number):
            for entry in re.findall(r'[^\s,;"]+', line):
                tile, count, value = read_kind(entry)
                if tile in kinds:
                    raise BadInput(_("{tile} is listed twice.").format(tile=tile))
                kinds[tile] = count, value
    return kinds


@lru_cache(maxsize=256)  # Every saved game has a listing of its tiles.
def read_kind(entry: str) -> tuple[str, int, int]:
    """The tile as it is spelled, its count and its value."""
    if entry.count(":") != 2:
        message = _("A tile is letter:count:value, like A:9:1, not {entry}.")
        raise BadInput(message.format(entry=quoted(entry)))
    tile, count, value = entry.upper().split(":")
    tile = tile.strip("[]|")
    if tile != BLANK and not (
        (len(tile) == 1 or _SEVERAL_LETTERS.fullmatch(tile))
        and all(map(_has_lower_case, tile.replace(MIDDLE_DOT, "") or tile))
    ):
        message = _("A tile is ? or up to three letters that have a lower case, not {tile}.")
        raise BadInput(message.format(tile=quoted(tile)))
    return (
        tile,
        whole_number(
            count, _("The count of {tile}").format(tile=tile), 0, 9 if tile == BLANK else 99
        ),
        whole_number(
            value, _("The value of {tile}").format(tile=tile), 0, 0 if tile == BLANK else 99
        ),
    )


ENGLISH = TileSet(
    "english",
    "A:9:1 B:2:3 C:2:3 D:4:2 E:12:1 F:2:4 G:3:2 H:2:4 I:9:1 J:1:8 K:1:5 L:4:1 M:2:3 N:6:1 O:8:1 "
    "P:2:3 Q:1:10 R:6:1 S:4:1 T:6:1 U:4:1 V:2:4 W:2:4 X:1:8 Y:2:4 Z:1:10 ?:2:0",
)
ROMANIAN = TileSet(
    "romanian",
    "A:11:1 B:2:9 C:5:1 D:4:2 E:9:1 F:2:8 G:2:9 H:1:10 I:10:1 J:1:10 L:4:1 M:3:4 N:6:1 O:5:1 "
    "P:4:2 R:7:1 S:5:1 T:7:1 U:6:1 V:2:8 X:1:10 Z:1:10 ?:2:0",
)
PORTUGUESE = TileSet(
    "portuguese",
    "A:14:1 B:3:3 C:4:2 Ç:2:3 D:5:2 E:11:1 F:2:4 G:2:4 H:2:4 I:10:1 J:2:5 L:5:2 M:6:1 N:4:3 "
    "O:10:1 P:4:2 Q:1:6 R:6:1 S:8:1 T:5:1 U:7:1 V:2:4 X:1:8 Z:1:8 ?:3:0",
)
FRENCH = TileSet(
    "french",
    "A:9:1 B:2:3 C:2:3 D:3:2 E:15:1 F:2:4 G:2:2 H:2:4 I:8:1 J:1:8 K:1:10 L:5:1 M:3:2 N:6:1 O:6:1 "
    "P:2:3 Q:1:8 R:6:1 S:6:1 T:6:1 U:6:1 V:2:4 W:1:10 X:1:10 Y:1:10 Z:1:10 ?:2:0",
)
GERMAN = TileSet(
    "german",
    "A:5:1 Ä:1:6 B:2:3 C:2:4 D:4:1 E:15:1 F:2:4 G:3:2 H:4:2 I:6:1 J:1:6 K:2:4 L:3:2 M:4:3 N:9:1 "
    "O:3:2 Ö:1:8 P:1:4 Q:1:10 R:6:1 S:7:1 T:6:1 U:6:1 Ü:1:6 V:1:6 W:1:3 X:1:8 Y:1:10 Z:1:3 ?:2:0",
)
SPANISH = TileSet(
    "spanish",
    "A:12:1 B:2:3 C:4:3 CH:1:5 D:5:2 E:12:1 F:1:4 G:2:2 H:2:4 I:6:1 J:1:8 L:4:1 LL:1:8 M:2:3 "
    "N:5:1 Ñ:1:8 O:9:1 P:2:3 Q:1:5 R:5:1 RR:1:8 S:6:1 T:4:1 U:5:1 V:1:4 X:1:8 Y:1:4 Z:1:10 ?:2:0",
)
CATALAN = TileSet(
    "catalan",
    "A:12:1 B:2:3 C:3:2 Ç:1:10 D:3:2 E:13:1 F:1:4 G:2:3 H:1:8 I:8:1 J:1:8 L:4:1 L·L:1:10 M:3:2 "
    "N:6:1 NY:1:10 O:5:1 P:2:3 QU:1:8 R:8:1 S:8:1 T:5:1 U:4:1 V:1:4 X:1:10 Z:1:8 ?:2:0",
)
DUTCH = TileSet(
    "dutch",
    "A:6:1 B:2:3 C:2:5 D:5:2 E:18:1 F:2:4 G:3:3 H:2:4 I:4:1 J:2:4 K:3:3 L:3:3 M:3:3 N:10:1 O:6:1 "
    "P:2:3 Q:1:10 R:5:2 S:5:2 T:5:2 U:3:4 V:2:4 W:2:5 X:1:8 Y:1:8 Z:2:4 ?:2:0",
)
POLISH = TileSet(
    "polish",
    "A:9:1 Ą:1:5 B:2:3 C:3:2 Ć:1:6 D:3:2 E:7:1 Ę:1:5 F:1:5 G:2:3 H:2:3 I:8:1 J:2:3 K:3:2 L:3:2 "
    "Ł:2:3 M:3:2 N:5:1 Ń:1:7 O:6:1 Ó:1:5 P:3:2 R:4:1 S:4:1 Ś:1:5 T:3:2 U:2:3 W:4:1 Y:4:2 Z:5:1 "
    "Ź:1:9 Ż:1:5 ?:2:0",
)
TILE_SETS = {
    tiles.name: tiles
    for tiles in (ENGLISH, ROMANIAN, PORTUGUESE, FRENCH, GERMAN, SPANISH, CATALAN, DUTCH, POLISH)
}
