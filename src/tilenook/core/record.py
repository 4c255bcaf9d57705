"""A game as it is kept: a versioned header and the events."""

import re
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from tilenook.core.chance import MAX_SEED
from tilenook.core.errors import BadInput
from tilenook.core.language import _
from tilenook.core.text import printable

VERSION = 1
RESIGN = "resign"
WARNINGS_TAG, CHOSEN_SEED_TAG = "warnings", "chosen-seed"
STAND_IN_TAG = "stand-in"
"""On a copy of a game that is judged, for once, by another word list than its own."""

Help: TypeAlias = Literal["undo", "hint", "autoplay", "position", "repeat", "walkover"]
"""Why a score cannot be a best. A repeat is a later attempt at a daily game."""


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    bot: str | None = None
    remote: bool = False
    """A friend who played from another terminal."""


class Event(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A seat's move or, with no seat, a draw of chance."""

    seat: int | None
    text: str
    note: str = ""

    @property
    def is_move(self) -> bool:
        return self.seat is not None and self.text != RESIGN


class TimeTaken(Struct, frozen=True):
    """An event of a timed game. It comes before each move, and whenever the clock is stopped."""

    seat: int
    milliseconds: int

    def __str__(self) -> str:
        return f"{self.seat + 1} takes {self.milliseconds} ms"


def read_time_taken(text: str) -> TimeTaken | None:
    found = text.endswith(" ms") and re.fullmatch("([1-9]) takes ([0-9]{1,12}) ms", text)
    return TimeTaken(int(found[1]) - 1, int(found[2])) if found else None


class Header(Struct, frozen=True, omit_defaults=True):
    game: str
    options: dict[str, Any]
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    players: tuple[Player, ...]
    daily: str | None = None
    """The date, if this is that day's challenge."""
    tags: dict[str, str] = {}
    """Facts that the rules do not need, such as an imported file's title."""

    @property
    def has_guests(self) -> bool:
        return any(player.remote for player in self.players)

    @property
    def warnings(self) -> list[str]:
        """What was wrong in the imported file, and was let stand."""
        return [printable(line) for line in self.tags.get(WARNINGS_TAG, "").splitlines()]


class Record(Struct, frozen=True, kw_only=True):
    format: Literal["tilenook"] = "tilenook"
    version: int = VERSION
    header: Header
    help: tuple[Help, ...] = ()
    events: tuple[Event, ...] = ()


class _Stamp(Struct):
    format: Literal["tilenook"]
    version: Annotated[int, Meta(ge=1)]


def write_record(record: Record) -> str:
    """JSON with an event a line, which reads and compares well."""
    opening = msgspec.json.encode(msgspec.structs.replace(record, events=())).removesuffix(b"]}")
    events = b",\n".join(map(msgspec.json.encode, record.events))
    text = b"\n".join([opening, events, b"]}\n"]).decode()
    # JSON escapes only the first block of controls, and a terminal obeys the second too.
    return re.sub("[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", text)


def read_record(text: str) -> Record:
    try:
        version = msgspec.json.decode(text, type=_Stamp).version
        if version <= VERSION:
            return msgspec.json.decode(text, type=Record)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        message = _("This is not a whole tilenook record: {error}.")
        raise BadInput(message.format(error=printable(str(error)))) from None
    message = _("This record is in format {version}, from a newer tilenook. Upgrade to open it.")
    raise BadInput(message.format(version=version))
