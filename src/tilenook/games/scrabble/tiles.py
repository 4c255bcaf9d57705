"""Tile sets. A tile is a capital letter; a blank is `?` on a rack and lower case on the board."""

import re
import unicodedata
from functools import cached_property

from msgspec import Struct

from tilenook.core.errors import BadInput, located
from tilenook.core.text import numbered_lines, quoted, whole_number, within

BLANK = "?"
RACK_SIZE = 7
MAX_LETTERS = 48
MAX_TILES = 250

# Up to this many, one `replace` each is quicker than `translate` on a long word list.
_FEW_ACCENTS = 60
# Unicode does not see these as a letter with an accent.
_LOOKALIKES = str.maketrans({"Æ": "AE", "Đ": "D", "Ħ": "H", "Ł": "L", "Œ": "OE", "Ø": "O"})


class TileSet(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    name: str
    listing: str
    """Each kind of tile as letter:count:value, with spaces or line ends between."""

    def __post_init__(self) -> None:
        within(len(self.letters), "The number of letters", 2, MAX_LETTERS)
        within(len(self.bag), "The number of tiles", 2 * RACK_SIZE, MAX_TILES)

    @cached_property
    def letters(self) -> str:
        """The alphabet, sorted, without the blank."""
        return "".join(sorted(self.counts.keys() - {BLANK}))

    @cached_property
    def counts(self) -> dict[str, int]:
        return {tile: count for tile, (count, _) in _read_listing(self.listing).items()}

    @cached_property
    def values(self) -> dict[str, int]:
        return {tile: value for tile, (_, value) in _read_listing(self.listing).items()}

    @cached_property
    def bag(self) -> str:
        """Every tile, sorted."""
        return in_order("".join(tile * count for tile, count in self.counts.items()))

    def value(self, tiles: str) -> int:
        """What some tiles are worth together. A blank is worth nothing, on a rack or played."""
        return sum(self.values.get(tile, 0) for tile in tiles)

    def fold(self, text: str) -> str:
        """The text without the accents that this set lacks. Case is kept."""
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text)
        plain = {
            letter: _unaccented(letter)
            for letter in set(text)
            if not letter.isascii() and letter.upper() not in self.counts
        }
        if len(plain) > _FEW_ACCENTS:
            return text.translate(str.maketrans(plain))
        for letter, replacement in plain.items():
            text = text.replace(letter, replacement)
        return text

    def check_known(self, tiles: str) -> None:
        """Refuse a tile, or a blank's letter, that is not in this set."""
        for tile in tiles:
            if tile not in self.letters + self.letters.lower() + BLANK:
                raise BadInput(
                    f"{quoted(tile)} is not one of the {quoted(self.name)} tiles. "
                    "Choose another set with --tiles."
                )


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


def _read_listing(listing: str) -> dict[str, tuple[int, int]]:
    kinds: dict[str, tuple[int, int]] = {}
    for number, line in numbered_lines(unicodedata.normalize("NFC", listing)):
        line = ":".join(part.strip() for part in line.partition("#")[0].split(":"))
        with located(number):
            for entry in re.findall(r'[^\s,;"]+', line):
                tile, count, value = _read_kind(entry)
                if tile in kinds:
                    raise BadInput(f"{tile} is listed twice.")
                kinds[tile] = count, value
    return kinds


def _read_kind(entry: str) -> tuple[str, int, int]:
    if entry.count(":") != 2:
        raise BadInput(f"A tile is letter:count:value, like A:9:1, not {quoted(entry)}.")
    tile, count, value = entry.upper().split(":")
    # A blank is shown in lower case, so a letter needs exactly one of each case.
    if tile != BLANK and not (len(tile) == 1 and tile.lower().upper() == tile != tile.lower()):
        raise BadInput(f"A tile is ? or one letter that has a lower case, not {quoted(tile)}.")
    return (
        tile,
        whole_number(count, f"The count of {tile}", 0, 9 if tile == BLANK else 99),
        whole_number(value, f"The value of {tile}", 0, 0 if tile == BLANK else 99),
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
TILE_SETS = {tiles.name: tiles for tiles in (ENGLISH, ROMANIAN, PORTUGUESE)}
