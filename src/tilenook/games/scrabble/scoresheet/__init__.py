"""A game that was played over a board, typed in from its scoresheet."""

from tilenook.games.scrabble.scoresheet.tally import read, record

__all__ = ["read", "record"]
