"""What can be chosen before a game of Battleship."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.core.settings import Setting, Settings, check_limits, read_settings
from tilenook.core.text import whole_number, within
from tilenook.games.battleship.pieces import BITMAPS, SHIPS, length

MIN_SIZE, MAX_SIZE = 20, 40
CLASSIC_SIZE, CLASSIC_PIECES = 10, (1, 1, 2, 1)
MAX_SALVO = 100
_COURSE_ONLY = (("rules", "course"),)


def _read_pieces(text: str) -> tuple[int, ...]:
    counts = text.replace(",", " ").split()
    return tuple(whole_number(n, "A count of pieces", 0, allowance(MAX_SIZE)) for n in counts)


class Options(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Views carry these to guests, so an option at its default is left out of messages."""

    rules: Annotated[
        Literal["course", "classic"],
        Setting(
            "Rules",
            "course: five shapes on a large map, and a hit names the shape. "
            "classic: five straight ships on 10x10, and a sinking names the ship.",
        ),
    ] = "course"
    size: Annotated[
        int,
        Setting(
            "Map",
            "Cells a side under course rules, from 20 to 40.",
            choices=("20", "25", "30", "35", "40"),
            metavar="N",
            only_with=_COURSE_ONLY,
        ),
    ] = MIN_SIZE
    pieces: Annotated[
        tuple[int, ...],
        Setting(
            "Pieces",
            "How many of I, P, T, X and Z under course rules: at most one for every 25 cells.",
            choices=("1,1,1,1,1", "2,2,2,2,2", "3,3,3,3,3"),
            metavar="I,P,T,X,Z",
            only_with=_COURSE_ONLY,
            read=_read_pieces,
        ),
    ] = (1, 1, 1, 1, 1)
    """How many there are of each of `kinds`."""
    first: Annotated[
        int,
        Setting(
            "First attacker",
            "The player who shoots first.",
            choices=("1", "2"),
            subject="The first attacker",
            limits=(1, 2),
        ),
    ] = 1
    setup: Annotated[
        Literal["manual", "random"],
        Setting("Setup", "manual: the players place their fleets. random: the program does."),
    ] = "manual"
    map: Annotated[
        Literal["quadtree", "matrix"],
        Setting("Structure", "How the maps are kept.", not_in=("form",)),
    ] = "quadtree"
    salvo: Annotated[
        int,
        Setting(
            "Salvo",
            "Shots a turn. Try 5 or more on a large map: 40x40 takes over 300 shots.",
            choices=("1", "3", "5", "10"),
            metavar="N",
            limits=(1, MAX_SALVO),
            variant="salvo {}",
        ),
    ] = 1
    no_touch: Annotated[
        bool, Setting("No touching", "Pieces may not touch, even at corners.", variant="no-touch")
    ] = False
    solo: Annotated[
        bool,
        Setting("Solo", "Shoot alone at a random fleet.", not_in=("form", "host"), variant="solo"),
    ] = False
    shoot_on: Annotated[
        bool,
        Setting(
            "Shoot on", "The loser shoots on until both fleets are sunk.", not_in=("form", "arena")
        ),
    ] = False
    """A duel's loser shoots on alone, and the game is finished only when both fleets are sunk.

    The winner is still whoever sank a fleet first. The outcome's `metric` is then the
    shots that a whole fleet took, which is what the arena compares.
    """

    def __post_init__(self) -> None:
        check_limits(self)
        if self.rules == "course":
            check_pieces(self.pieces, within(self.size, "The size", MIN_SIZE, MAX_SIZE))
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


def configure(settings: Settings) -> Options:
    values = read_settings(Options, settings)
    classic = {"size": CLASSIC_SIZE, "pieces": CLASSIC_PIECES}
    return Options(**classic | values if values.get("rules") == "classic" else values)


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
