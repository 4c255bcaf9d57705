"""The lines of a GCG file, read without regard to the rules of the game."""

import re
import unicodedata
from contextlib import suppress

from msgspec import Struct

from tilenook.core.errors import BadInput, located
from tilenook.core.text import numbered_lines, printable, quoted
from tilenook.games.scrabble.options import MIN_PLAYERS
from tilenook.games.scrabble.tiles import RACK_SIZE
from tilenook.reading import MEGABYTE, Decoded

MAX_MEGABYTES = 1
TAGS = ("title", "description", "id", "lexicon", "tile-distribution")

_ACTION = re.compile(
    r"(?:(?P<rack>[^\s\d(-]+) )??"
    r"(?P<action>(?:[0-9]+[A-Za-z]|[A-Za-z][0-9]+) \S+|-\S*|\([^()]*\)) "
    r"\+?(?P<points>-?[0-9]{1,6}) \+?(?P<total>-?[0-9]{1,9})(?: .*)?"
)


class EventLine(Struct):
    """A line that begins with `>`."""

    line: int
    seat: int
    rack: str
    action: str
    points: int
    total: int
    notes: list[str] = []


class GcgFile(Struct):
    """All that a file says. Seats are in the order of play."""

    names: list[str]
    entries: list[EventLine]
    tags: dict[str, str]
    last_racks: dict[int, tuple[int, str]]
    """By seat, the line and the tiles of a `#rack` that no move follows."""
    resigned: int | None


def is_gcg(text: str) -> bool:
    return any(
        re.match(r"(?i)#(player[1-4]|character-encoding)\s|>\S+:\s", line)
        for _, line in numbered_lines(text[:MEGABYTE])
    )


def parse_gcg(file: Decoded) -> GcgFile:
    if len(file.text) > MAX_MEGABYTES * MEGABYTE:
        raise BadInput(f"A GCG file can be at most {MAX_MEGABYTES} MB. Is it the right file?")
    parser = _Parser()
    for number, line in numbered_lines(unicodedata.normalize("NFC", _as_declared(file))):
        with located(number):
            parser.read(number, " ".join(printable(line).split()))
    return parser.gcg_file()


def _as_declared(file: Decoded) -> str:
    """Bytes hardly ever fit UTF-8 by chance, so a declaration counts only where they do not."""
    declared = re.search(r"(?ai)#character-encoding[ \t]+([\w-]{1,20})", file.text)
    if declared and file.encoding == "latin_1":
        with suppress(UnicodeError, LookupError):
            if declared[0] in (text := file.text.encode("latin_1").decode(declared[1])):
                return text
    return file.text


class _Parser:
    def __init__(self) -> None:
        self.seats: dict[str, int] = {}
        self.names: dict[int, str] = {}
        self.entries: list[EventLine] = []
        self.tags: dict[str, list[str]] = {}
        self.racks: dict[int, tuple[int, str]] = {}
        self.resigned: int | None = None
        self.running: list[str] | None = None
        """The note or description that a bare line would go on with."""

    def read(self, number: int, line: str) -> None:
        nick, colon, rest = line.removeprefix(">").partition(":")
        found = _ACTION.fullmatch(rest.strip())
        if line.startswith("#"):
            name, _, text = line[1:].partition(" ")
            self.running = None
            self._pragma(number, name.lower(), text)
        elif line.startswith(">") and (found or self.running is None or nick in self.seats):
            if not (colon and found):
                raise BadInput(
                    f"{quoted(line)} is no event. One looks like >ann: AEINRST 8D RETAINS +66 66."
                )
            rack = _read_rack(found["rack"] or "")
            points, total = int(found["points"]), int(found["total"])
            seat = self._seat(nick.strip())
            self.entries.append(EventLine(number, seat, rack, found["action"], points, total))
            self.racks.clear()
            self.running = None
        elif self.running is not None:
            self.running.append(line)
        elif found:
            raise BadInput("An event must begin with >.")

    def gcg_file(self) -> GcgFile:
        count = max(MIN_PLAYERS, len(self.names))
        for missing in sorted(set(range(count)) - self.names.keys()):
            raise BadInput(f"There is no #player{missing + 1} line. Is this a whole GCG file?")
        first = self.entries[0].seat if self.entries else 0
        for entry in self.entries:
            entry.seat = (entry.seat - first) % count
        return GcgFile(
            [self.names[(first + seat) % count] for seat in range(count)],
            self.entries,
            {name: " ".join(parts).strip() for name, parts in self.tags.items() if any(parts)},
            {(seat - first) % count: rack for seat, rack in self.racks.items() if seat < count},
            None if self.resigned is None else (self.resigned - first) % count,
        )

    def _pragma(self, number: int, name: str, text: str) -> None:
        if re.fullmatch("player[1-4]", name):
            self._declare(int(name[-1]) - 1, text)
        elif re.fullmatch("rack[1-4]", name):
            self.racks[int(name[-1]) - 1] = number, _read_rack(text.replace(" ", ""))
        elif name == "resigned":
            self.resigned = self._seat(text)
        elif name == "note":
            self.running = (
                self.entries[-1].notes if self.entries else self.tags.setdefault(name, [])
            )
            self.running.append(text)
        elif name in TAGS:
            self.tags[name] = [text]
            self.running = self.tags[name] if name == "description" else None

    def _declare(self, seat: int, text: str) -> None:
        nick, _, name = text.partition(" ")
        if not nick:
            raise BadInput("A player is declared like #player1 ann Ann Smith.")
        if seat in self.names:
            raise BadInput(f"Player {seat + 1} is declared twice. A file holds one game.")
        if nick in self.seats:
            raise BadInput(f"Two players share the nickname {quoted(nick)}.")
        self.seats[nick], self.names[seat] = seat, name or nick

    def _seat(self, nick: str) -> int:
        if nick not in self.seats:
            raise BadInput(f"No #player line declares the nickname {quoted(nick)}.")
        return self.seats[nick]


def _read_rack(text: str) -> str:
    if len(rack := text.upper()) > RACK_SIZE:
        raise BadInput(f"The rack {quoted(text)} has more than {RACK_SIZE} tiles.")
    return rack
