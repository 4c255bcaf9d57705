"""Tile files: our own letter:count:value, MAGPIE's and Woogles' CSV, and Quackle's alphabets."""

import csv
import re
import unicodedata

from tilenook.core.errors import BadInput, located
from tilenook.core.language import _
from tilenook.core.text import numbered_lines, quoted
from tilenook.games.scrabble.tiles import BLANK, TileSet, read_kind

_QUACKLES_BLANK = "blank"


def read_tile_file(name: str, text: str) -> TileSet:
    """The set keeps a tidy listing, in the file's order, so it does not need the file again."""
    text = unicodedata.normalize("NFC", text)
    is_ours = re.search(r"(?m)^[^#\n]*:\s*[0-9]+\s*:", text)
    tiles = TileSet(name, text if is_ours else _listing_of_table(text))
    kinds = (f"{tile}:{count}:{tiles.values[tile]}" for tile, count in tiles.counts.items())
    return TileSet(name, tiles.spell(" ".join(kinds)))


def _listing_of_table(text: str) -> str:
    """Each row stays on its line, so that a complaint names the right one."""
    rows = {number: cells for number, line in numbered_lines(text) if (cells := _cells(line))}
    first = next((number for number, cells in rows.items() if _is_row(cells)), 0)
    headings = " ".join(cell for n, cells in rows.items() if n < first for cell in cells).lower()
    rows = {number: cells for number, cells in rows.items() if number >= first}
    value_first = _is_value_first(headings, {cells[0].lower() for cells in rows.values()}, text)
    lines = [""] * max(rows, default=0)
    for number, cells in rows.items():
        with located(number):
            lines[number - 1] = _entry(cells, value_first)
    return "\n".join(lines)


def _cells(line: str) -> list[str]:
    """An empty cell between commas is kept, or the numbers after it would change their meaning."""
    line = " ".join(line.partition("#")[0].split()).strip(" ,;")
    separator = next((mark for mark in ";," if mark in line), " ")
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise BadInput(_("This is no table of tiles: {error}.").format(error=error)) from None
    cells = [re.sub(r"(?<=[0-9])[.,]0+$", "", cell.strip()) for cell in cells]
    return cells if any(cells) else []


def _is_row(cells: list[str]) -> bool:
    """What comes before the first is a heading, so a row with a fault must still count as one."""
    tile = cells[0].strip("[]|")
    is_tile = len(tile) <= 3 or tile.lower() == _QUACKLES_BLANK
    return tile == BLANK or (is_tile and any(cell.isdigit() for cell in cells[1:]))


def _is_value_first(headings: str, tiles: set[str], text: str) -> bool:
    """Quackle has value and then count. A spreadsheet may have changed the separators."""
    count = re.search("count|quantity|number|frequency", headings)
    value = re.search("value|points|score", headings)
    if count and value:
        return value.start() < count.start()
    return BLANK not in tiles and (_QUACKLES_BLANK in tiles or "\t" in text)


def _entry(cells: list[str], value_first: bool) -> str:
    tile = BLANK if cells[0].lower() == _QUACKLES_BLANK else cells[0]
    has_lower_case = cells[1:] and re.match("[^-+0-9]", cells[1])
    numbers = cells[2:4] if has_lower_case else cells[1:3]
    if len(numbers) < 2:
        message = _("A tile is letter:count:value, like A:9:1, or a row like A,a,9,1, not {items}.")
        raise BadInput(message.format(items=quoted(" ".join(cells))))
    entry = ":".join([tile, *(reversed(numbers) if value_first else numbers)])
    read_kind(entry)
    return entry
