"""What happens between moves, as the text that a record keeps. In text, seats count from 1.

Racks, recounts and endings come only from imported records.
"""

import re
from typing import TypeAlias

from msgspec import Struct

from tilenook.core.errors import BadInput
from tilenook.core.record import TimeTaken, read_time_taken
from tilenook.core.rules import GOING_ON
from tilenook.games.scrabble.state import Adjustment
from tilenook.games.scrabble.tiles import TileSet


class Draw(Struct, frozen=True):
    seat: int
    tiles: str


class Rack(Struct, frozen=True):
    """All that is known of a rack, in place of what was known before."""

    seat: int
    tiles: str


class Withdrawal(Struct, frozen=True):
    """The last play is challenged off."""

    seat: int


class Stands(Struct, frozen=True):
    """The last play was challenged, and is good."""

    points: int = 0
    """What its player gains."""
    loses_turn: bool = False


class FirstDraw(Struct, frozen=True):
    """Who starts, and the tile that each player drew for it."""

    seat: int
    tiles: str


class Recount(Struct, frozen=True):
    """The last play was given this score, which stands though it is wrong."""

    seat: int
    score: int


class GoingOn(Struct, frozen=True):
    """A play of no points is not a scoreless turn, so the count starts again.

    It is an event because records that lack it may have ended on such a play.
    """


class Ending(Struct, frozen=True):
    """The game is over, with these points for the tiles left in place of the usual ones."""

    adjustments: tuple[Adjustment, ...]


ChanceEvent: TypeAlias = (
    Draw | FirstDraw | Rack | Withdrawal | Stands | Recount | GoingOn | Adjustment | Ending
)
_TURN_LOST = ", and the turn is lost"


def write_event(event: ChanceEvent, tiles: TileSet) -> str:
    return tiles.spell(_written(event), brackets=True)


def _written(event: ChanceEvent) -> str:
    match event:
        case Draw(seat, tiles):
            return f"{seat + 1} draws {tiles}"
        case Rack(seat, tiles):
            return f"{seat + 1} holds {tiles}".strip()
        case Withdrawal(seat):
            return f"{seat + 1} withdraws"
        case Stands(points, loses_turn):
            return f"play stands for {points:+}" + _TURN_LOST * loses_turn
        case FirstDraw(seat, tiles):
            return f"{seat + 1} starts after {tiles}"
        case Recount(seat, score):
            return f"{seat + 1} is given {score:+}"
        case GoingOn():
            return GOING_ON
        case Adjustment(seat, points, reason, tiles):
            return f"{seat + 1} gets {points:+} for {reason} {tiles}".strip()
        case Ending(adjustments):
            return "end: " + ", ".join(map(_written, adjustments))


def read_event(text: str, seats: int, tiles: TileSet) -> ChanceEvent | TimeTaken:
    seat = f"([1-{seats}])"
    points = seat + " gets ([+-][0-9]{1,10}) for "
    if found := re.fullmatch(seat + r" draws (\S+)", text):
        return Draw(int(found[1]) - 1, tiles.read(found[2]))
    if found := re.fullmatch(seat + r" holds ?(\S*)", text):
        return Rack(int(found[1]) - 1, tiles.read(found[2]))
    if found := re.fullmatch(seat + " withdraws", text):
        return Withdrawal(int(found[1]) - 1)
    if found := re.fullmatch(seat + " is given ([+-][0-9]{1,6})", text):
        return Recount(int(found[1]) - 1, int(found[2]))
    if found := re.fullmatch(f"play stands for ([+-][0-9]{{1,6}})({_TURN_LOST})?", text):
        return Stands(int(found[1]), bool(found[2]))
    if found := re.fullmatch(seat + r" starts after (\S+)", text):
        return FirstDraw(int(found[1]) - 1, tiles.read(found[2]))
    if taken := read_time_taken(text):
        return taken
    if text == GOING_ON:
        return GoingOn()
    for reason in "challenge", "time", "miscount":
        if found := re.fullmatch(points + reason, text):
            return Adjustment(int(found[1]) - 1, int(found[2]), reason)
    if text.startswith("end: "):
        parts = [re.fullmatch(points + r"tiles ?(\S*)", part) for part in text[5:].split(", ")]
        ends = tuple(
            Adjustment(int(at[1]) - 1, int(at[2]), "tiles", tiles.read(at[3])) for at in parts if at
        )
        if len(ends) == len(parts) <= seats:
            return Ending(ends)
    raise BadInput('A draw is written like "1 draws ABC".')
