"""KWG, the word lists of Woogles, Macondo and MAGPIE: a graph of little-endian 32-bit nodes."""

import sys
from array import array
from codecs import BOM_UTF16_LE

from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import quoted
from tilenook.games.scrabble.board import SIZE
from tilenook.games.scrabble.lexicon import MAX_LINES, Words
from tilenook.games.scrabble.tiles import BLANK, TileSet

_FIRST_CHILD, _LAST_SIBLING, _ENDS_WORD, _TILE_SHIFT = (1 << 22) - 1, 1 << 22, 1 << 23, 24
_MAX_DEPTH = 64


def is_kwg(data: bytes) -> bool:
    """There is no magic number, but the first node has no tile and points past itself."""
    root = int.from_bytes(data[:4], "little")
    is_root = len(data) >= 8 and root & ~_FIRST_CHILD == _LAST_SIBLING and data[7] < 0x20
    return is_root and not data.startswith(BOM_UTF16_LE)  # With a letter after it, that fits too.


def read_kwg(data: bytes, tiles: TileSet) -> Words:
    if len(data) % 4:
        raise BadInput(_("This KWG word list is damaged: it is cut short."))
    nodes = array("I", data)
    if sys.byteorder == "big":
        nodes.byteswap()
    graph, words = _Graph(nodes, tiles), list[str]()
    if root := nodes[0] & _FIRST_CHILD:
        graph.count_paths(root, 0)
        graph.add_words(root, "", words)
    playable = frozenset(word for word in words if 2 <= len(word) <= SIZE)
    return Words(playable, len(words) - len(playable))


class _Graph:
    def __init__(self, nodes: "array[int]", tiles: TileSet) -> None:
        self._nodes, self._tiles = nodes, tiles
        self._letters = ["", *(tile for tile in tiles.counts if tile != BLANK)]
        self._paths: dict[int, int] = {}

    def count_paths(self, first: int, depth: int) -> int:
        """Check all that can be reached, once, since a damaged graph may have no end of words."""
        if first in self._paths:
            return self._paths[first]
        if depth > _MAX_DEPTH:
            raise BadInput(_("This KWG word list is damaged: it runs in a loop."))
        paths = tile = 0
        for node in self._nodes[first : first + len(self._letters)]:
            tile, earlier, child = node >> _TILE_SHIFT, tile, node & _FIRST_CHILD
            if tile <= earlier or not (child or node & _ENDS_WORD):
                raise BadInput(_("This KWG word list is damaged: its letters are out of order."))
            if tile >= len(self._letters):
                message = _(
                    "This KWG word list has more letters than the {name} tiles. "
                    "Name its own set with --tiles."
                )
                raise BadInput(message.format(name=quoted(self._tiles.name)))
            paths += bool(node & _ENDS_WORD) + (self.count_paths(child, depth + 1) if child else 0)
            if paths > MAX_LINES:
                message = _("A word list can have at most {most:,} words.")
                raise BadInput(message.format(most=MAX_LINES))
            if node & _LAST_SIBLING:
                self._paths[first] = paths
                return paths
        raise BadInput(_("This KWG word list is damaged: it is cut short."))

    def add_words(self, at: int, start: str, words: list[str]) -> None:
        if len(start) > _MAX_DEPTH:
            message = _("This KWG word list is damaged: it has a word of over {most} letters.")
            raise BadInput(message.format(most=_MAX_DEPTH))
        while True:
            node = self._nodes[at]
            word = start + self._letters[node >> _TILE_SHIFT]
            if node & _ENDS_WORD:
                words.append(word)
            if child := node & _FIRST_CHILD:
                self.add_words(child, word, words)
            if node & _LAST_SIBLING:
                return
            at += 1
