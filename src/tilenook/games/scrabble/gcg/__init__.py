"""GCG, the game records that Quackle, Macondo, Woogles and cross-tables exchange."""

from tilenook.games.scrabble.gcg.reader import read_gcg
from tilenook.games.scrabble.gcg.syntax import is_gcg
from tilenook.games.scrabble.gcg.writer import write_gcg

__all__ = ["is_gcg", "read_gcg", "write_gcg"]
