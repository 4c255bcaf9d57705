"""What can be chosen before a game of Battleship."""

from collections import Counter
from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.core.language import N_, _
from tilenook.core.settings import Settings, check_limits, read_settings
from tilenook.core.text import within
from tilenook.games.battleship import option_texts as texts
from tilenook.games.battleship.pieces import BITMAPS, length

MIN_SIZE, MAX_SIZE = 20, 40
MIN_CLASSIC_SIZE, CLASSIC_SIZE, MAX_CLASSIC_SIZE = 6, 10, 20
CLASSIC_SHIPS = 5, 4, 3, 3, 2
_SHIPS_NEED_CLASSIC = N_("A list of ships needs classic rules. Course rules take counts of pieces.")


class Options(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Views carry these to guests, so an option at its default is left out of messages."""

    rules: Annotated[Literal["course", "classic"], texts.RULES] = "course"
    size: Annotated[int, texts.COURSE_SIZE, texts.CLASSIC_SIZE] = MIN_SIZE
    pieces: Annotated[tuple[int, ...], texts.PIECES] = (1, 1, 1, 1, 1)
    """How many there are of each of `kinds`. Under classic rules it follows from `ships`."""
    ships: Annotated[tuple[int, ...], texts.SHIPS] = CLASSIC_SHIPS
    """Under classic rules, the ships' lengths, longest first."""
    first: Annotated[int, texts.FIRST] = 1
    setup: Annotated[Literal["manual", "random"], texts.SETUP] = "manual"
    map: Annotated[Literal["quadtree", "matrix"], texts.MAP] = "quadtree"
    salvo: Annotated[int | Literal["ships"], texts.COURSE_SALVO, texts.CLASSIC_SALVO] = 1
    again_on_hit: Annotated[bool, texts.AGAIN_ON_HIT] = False
    no_touch: Annotated[bool, texts.NO_TOUCH] = False
    solo: Annotated[bool, texts.SOLO] = False
    shoot_on: Annotated[bool, texts.SHOOT_ON] = False
    """A duel's loser shoots on alone, and the game is finished only when both fleets are sunk.

    The winner is still whoever sank a fleet first. The outcome's `metric` is then the
    shots that a whole fleet took, which is what the arena compares.
    """

    def __post_init__(self) -> None:
        check_limits(self)
        self._check_course() if self.rules == "course" else self._check_classic()
        if isinstance(self.salvo, int):
            within(self.salvo, N_("The salvo"), 1, texts.MAX_SALVO)
        if self.again_on_hit and self.salvo != 1:
            raise BadInput(_("Shooting again after a hit does not go with salvos. Choose one."))

    def _check_course(self) -> None:
        check_pieces(self.pieces, within(self.size, N_("The size"), MIN_SIZE, MAX_SIZE))
        if self.ships != CLASSIC_SHIPS:
            raise BadInput(_(_SHIPS_NEED_CLASSIC))
        if self.salvo == "ships":
            raise BadInput(_("A shot for each ship needs classic rules, where a sinking is told."))

    def _check_classic(self) -> None:
        within(self.size, N_("Under classic rules the size"), MIN_CLASSIC_SIZE, MAX_CLASSIC_SIZE)
        texts.check_ship_count(len(self.ships))
        for ship in self.ships:
            if within(ship, N_("A ship's length"), 1, texts.MAX_SHIP_LENGTH) > self.size:
                message = _("A ship of {ship} cells is longer than a map of {size}.")
                raise BadInput(message.format(ship=ship, size=self.size))
        if self.pieces != _counts(self.ships):
            raise BadInput(
                _(
                    "Classic rules take a list of ships, like 5,4,3,3,2. "
                    "Choose course rules for counts of pieces."
                )
            )

    @property
    def kinds(self) -> str:
        return "".join(BITMAPS) if self.rules == "course" else _kinds(self.ships)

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
    if values.get("rules") == "classic":
        counts = _counts(values.get("ships", CLASSIC_SHIPS))
        usual: dict[str, Any] = {"size": CLASSIC_SIZE, "pieces": counts}
        return Options(**usual | values)
    if "ships" in values:
        raise BadInput(_(_SHIPS_NEED_CLASSIC))
    return Options(**values)


def _counts(ships: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(Counter(sorted(ships, reverse=True)).values())


@cache
def _kinds(ships: tuple[int, ...]) -> str:
    return "".join(map(str, sorted(set(ships), reverse=True)))


@cache
def _cells_in(fleet: str) -> int:
    return sum(map(length, fleet))


def allowance(size: int) -> int:
    """The most pieces that a fleet may have under course rules."""
    return size * size // 25


def check_player(number: int) -> int:
    if number not in (1, 2):
        message = _("There is no such player as {number}. The first attacker is 1 or 2.")
        raise BadInput(message.format(number=number))
    return number


def check_pieces(pieces: tuple[int, ...], size: int) -> None:
    texts.check_counts(pieces)
    if not any(pieces):
        raise BadInput(_("No pieces: a fleet needs at least one."))
    if sum(pieces) > allowance(size):
        message = _("Too many pieces: a {size}x{size} map takes at most {most}, not {count}.")
        raise BadInput(message.format(size=size, most=allowance(size), count=sum(pieces)))
