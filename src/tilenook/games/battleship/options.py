"""What can be chosen before a game of Battleship."""

from functools import cache
from typing import Literal

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.core.text import within
from tilenook.games.battleship.pieces import BITMAPS, SHIPS, length

SMALLEST, LARGEST = 20, 40
CLASSIC_SIZE, CLASSIC_PIECES = 10, (1, 1, 2, 1)
LARGEST_SALVO = 100


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Literal["course", "classic"] = "course"
    size: int = SMALLEST
    pieces: tuple[int, ...] = (1, 1, 1, 1, 1)
    """How many there are of each of `kinds`."""
    first: int = 1
    """The player who shoots first, from 1."""
    setup: Literal["manual", "random"] = "manual"
    """Whether the players place their fleets, or chance does."""
    map: Literal["quadtree", "matrix"] = "quadtree"
    salvo: int = 1
    no_touch: bool = False
    solo: bool = False
    """There is one seat, which has no fleet and shoots at a random one."""
    shoot_on: bool = False
    """A duel's loser shoots on alone, and the game is finished only when both fleets are sunk.

    The winner is still whoever sank a fleet first. Each of the outcome's `figures` is then the
    shots that a whole fleet took, which is what the arena compares.
    """

    def __post_init__(self) -> None:
        check_player(self.first)
        within(self.salvo, "The salvo", 1, LARGEST_SALVO)
        if self.rules == "course":
            check_pieces(self.pieces, within(self.size, "The size", SMALLEST, LARGEST))
        elif (self.size, self.pieces) != (CLASSIC_SIZE, CLASSIC_PIECES):
            raise BadInput(
                "Classic rules have a 10x10 map and ships of 5, 4, 3, 3 and 2. "
                "Choose course rules for another size or fleet."
            )

    @property
    def kinds(self) -> str:
        return "".join(BITMAPS if self.rules == "course" else SHIPS)

    @property
    def fleet(self) -> str:
        """Each piece's kind, in the order of placing: "IPTXZ" or "54332"."""
        return "".join(kind * count for kind, count in zip(self.kinds, self.pieces, strict=True))

    @property
    def hit_points(self) -> int:
        """The cells of a whole fleet."""
        return _cells_in(self.fleet)


@cache
def _cells_in(fleet: str) -> int:
    return sum(map(length, fleet))


def allowance(size: int) -> int:
    """The most pieces that a fleet may have under course rules."""
    return size * size // 25


def check_player(number: int) -> int:
    if number not in (1, 2):
        raise BadInput(f"There is no such player as {number}. The first attacker is 1 or 2.")
    return number


def check_pieces(pieces: tuple[int, ...], size: int) -> None:
    if len(pieces) != len(BITMAPS) or min(pieces) < 0:
        raise BadInput("The pieces are five counts, of I, P, T, X and Z, like 1,1,1,1,1.")
    if not any(pieces):
        raise BadInput("No pieces: a fleet needs at least one.")
    if sum(pieces) > allowance(size):
        raise BadInput(
            f"Too many pieces: a {size}x{size} map takes at most {allowance(size)}, "
            f"not {sum(pieces)}."
        )
