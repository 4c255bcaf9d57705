"""A rack in its owner's order."""

import random

from tilenook.games.scrabble.tiles import in_order, without


class RackOrder:
    def __init__(self, tiles: str) -> None:
        self.tiles = tiles

    def refill(self, tiles: str) -> None:
        """Those that are kept stay in order, and new ones go on the right."""
        kept = "".join(self.tiles[place] for place in sorted(self.places_of(tiles)))
        self.tiles = kept + without(tiles, kept)

    def places_of(self, tiles: str) -> list[int]:
        """A different place for each of these tiles that is here."""
        places: list[int] = []
        for tile in tiles:
            free = [n for n, held in enumerate(self.tiles) if held == tile and n not in places]
            places += free[:1]
        return places

    def shuffle(self) -> None:
        before = self.tiles
        while self.tiles == before and len(set(before)) > 1:
            self.tiles = "".join(random.sample(before, len(before)))

    def arrange(self, first: str) -> None:
        """Bring these to the left or, given none, sort the rack."""
        tiles = in_order(self.tiles)
        front = self.places_of(first)
        order = front + [n for n in range(len(tiles)) if n not in front]
        self.tiles = "".join(self.tiles[n] for n in order) if first else tiles
