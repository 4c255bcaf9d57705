"""The lines of a GCG file, read without regard to the rules of the game."""

import re
import unicodedata
from contextlib import suppress

from msgspec import Struct

from tilenook.core.errors import BadInput, located
from tilenook.core.language import _
from tilenook.core.text import numbered_lines, printable, quoted
from tilenook.games.scrabble.board import CLASSIC_BOARDS
from tilenook.games.scrabble.options import MIN_PLAYERS
from tilenook.reading import MEGABYTE, Decoded

MAX_MEGABYTES = 1
TAGS = ("title", "description", "id", "lexicon", "tile-distribution")
WITHDRAWAL = "--"

# Other programs stop at a line or a word list that they do not know, so these go in notes.
LIST_NOTE, RESIGNED_NOTE = "tilenook: the word list is {}.", "tilenook: player {} resigned."
OPTION_NOTE, TIME_NOTE = "tilenook: the option {} is {}.", "tilenook: this took {} s."
LOST_TURN_NOTE = "tilenook: a wrong challenge lost this turn."
OUT_OF_TIME_NOTE = "tilenook: the player to move ran out of time."
THINKING_NOTE = "tilenook: the player to move has taken {} s."
ACCEPTED_NOTE = "tilenook: the last play was accepted."
CHALLENGED_NOTE = "tilenook: the challenge named {}."
NOTED_OPTIONS = ("challenge", "clock", "board", "bingo")
_LIST_NOTE, _RESIGNED_NOTE = LIST_NOTE.format("(.+)"), RESIGNED_NOTE.format("([1-4])")
_OPTION_NOTE = OPTION_NOTE.format(f"({'|'.join(NOTED_OPTIONS)})", "(.+)")
_CHALLENGED_NOTE = CHALLENGED_NOTE.format("(.+)")
_SECONDS = r"([0-9]{1,8}\.[0-9]{3})"
_TIME_NOTE, _THINKING_NOTE = TIME_NOTE.format(_SECONDS), THINKING_NOTE.format(_SECONDS)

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
    milliseconds: int = 0
    is_lost_turn: bool = False
    challenged: str = ""
    """The words that were named, on the line of a ruling."""

    @property
    def is_turn(self) -> bool:
        return self.action != WITHDRAWAL and not self.action.startswith("(")

    @property
    def is_time_penalty(self) -> bool:
        return self.action.replace(" ", "") in ("(time)", "(Time)")  # In capitals it is four tiles.


class GcgFile(Struct):
    """All that a file says. Seats are in the order of play."""

    lines: dict[int, str]
    """By their numbers."""
    names: list[str]
    nicks: list[str]
    numbers: list[int]
    """What the file calls each seat, as in `#player2`."""
    entries: list[EventLine]
    tags: dict[str, str]
    last_racks: dict[int, tuple[int, str]]
    """By seat, the line and the tiles of a `#rack` that no move follows."""
    movers_rack: tuple[int, str] | None
    """The same for `#incomplete`."""
    resigned: int | None
    options: dict[str, str]
    is_out_of_time: bool
    thinking: int
    """The milliseconds that the player to move has taken so far."""
    is_accepted: bool
    """Whether they have accepted the last play."""
    other_board: tuple[int, str] | None
    """The line and the name of a board that is not the usual one."""


def is_gcg(text: str) -> bool:
    return any(
        re.match(r"(?i)#(player[1-4]|character-encoding)\s|>\S+:\s", line)
        for _, line in numbered_lines(text[:MEGABYTE])
    )


def parse_gcg(file: Decoded) -> GcgFile:
    if len(file.text) > MAX_MEGABYTES * MEGABYTE:
        message = _("A GCG file can be at most {most} MB. Is it the right file?")
        raise BadInput(message.format(most=MAX_MEGABYTES))
    text = unicodedata.normalize("NFC", _as_declared(file))
    lines = {number: " ".join(printable(line).split()) for number, line in numbered_lines(text)}
    parser = _Parser()
    for number, line in lines.items():
        with located(number):
            parser.read(number, line)
    return parser.gcg_file(lines)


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
        self.nicks: dict[int, str] = {}
        self.names: dict[int, str] = {}
        self.entries: list[EventLine] = []
        self.tags: dict[str, list[str]] = {}
        self.racks: dict[int, tuple[int, str]] = {}
        self.movers_rack: tuple[int, str] | None = None
        self.resigned: int | None = None
        self.options: dict[str, str] = {}
        self.is_out_of_time = self.is_accepted = False
        self.thinking = 0
        self.other_board: tuple[int, str] | None = None
        self.last: dict[int, EventLine] = {}
        self.last_turn: dict[int, EventLine] = {}
        self.mover: int | None = None
        """Who had the last turn."""
        self.running: list[str] | None = None
        """The note or description that a bare line would go on with."""

    def read(self, number: int, line: str) -> None:
        nick, colon, rest = line.removeprefix(">").partition(":")
        found = _ACTION.fullmatch(rest.strip())
        if line.startswith("#-") and self.running is not None:
            self.running.append(line[2:].strip())
        elif line.startswith("#"):
            name, __, text = line[1:].partition(" ")
            self.running = None
            self._pragma(number, name.lower(), text)
        elif line.startswith(">") and (
            found or self.running is None or nick in self.nicks.values()
        ):
            if not (colon and found):
                message = _("{line} is no event. One looks like >ann: AEINRST 8D RETAINS +66 66.")
                raise BadInput(message.format(line=quoted(line)))
            rack = found["rack"] or ""
            points, total = int(found["points"]), int(found["total"])
            self._add(nick.strip(), EventLine(number, 0, rack, found["action"], points, total))
        elif self.running is not None:
            self.running.append(line)
        elif found:
            raise BadInput(_("An event must begin with >."))

    def gcg_file(self, lines: dict[int, str]) -> GcgFile:
        count = max(MIN_PLAYERS, len(self.names))
        for missing in sorted(set(range(count)) - self.names.keys()):
            raise BadInput(
                _("There is no #player{missing} line. Is this a whole GCG file?").format(
                    missing=missing + 1
                )
            )
        first = self.entries[0].seat if self.entries else 0
        for entry in self.entries:
            entry.seat = (entry.seat - first) % count
            if not entry.rack:  # After a single space, Macondo reads the action as a rack.
                lines[entry.line] = re.sub(": *", ":  ", lines[entry.line], count=1)
        order = [(first + seat) % count for seat in range(count)]
        return GcgFile(
            lines,
            [self.names[seat] for seat in order],
            [self.nicks[seat] for seat in order],
            [seat + 1 for seat in order],
            self.entries,
            {name: " ".join(parts).strip() for name, parts in self.tags.items() if any(parts)},
            {(seat - first) % count: rack for seat, rack in self.racks.items() if seat < count},
            self.movers_rack,
            None if self.resigned is None else (self.resigned - first) % count,
            self.options,
            self.is_out_of_time,
            self.thinking,
            self.is_accepted,
            self.other_board,
        )

    def _pragma(self, number: int, name: str, text: str) -> None:
        if re.fullmatch("player[1-4]", name):
            self._declare(int(name[-1]) - 1, text)
        elif re.fullmatch("rack[1-4]", name):
            self.racks[int(name[-1]) - 1] = number, text.replace(" ", "")
        elif name == "incomplete" and text:
            self.movers_rack = number, text.replace(" ", "")
        elif name == "resigned":
            self.resigned = self._seats(text)[0]
        elif name == "board-layout" and text.lower() not in ("", *CLASSIC_BOARDS):
            self.other_board = number, text
        elif name in ("game-type", "variant") and text.lower() not in ("", "classic"):
            message = _("This game is the variant {text}, which tilenook lacks.")
            raise BadInput(message.format(text=quoted(text)))
        elif name == "note" and (found := re.fullmatch(_LIST_NOTE, text)):
            self.tags["lexicon"] = [found[1]]
        elif name == "note" and (found := re.fullmatch(_RESIGNED_NOTE, text)):
            self.resigned = int(found[1]) - 1
        elif name == "note" and (found := re.fullmatch(_OPTION_NOTE, text)):
            self.options[found[1]] = found[2]
        elif name == "note" and self.entries and (found := re.fullmatch(_TIME_NOTE, text)):
            self.entries[-1].milliseconds = int(found[1].replace(".", ""))
        elif name == "note" and self.entries and text == LOST_TURN_NOTE:
            self.entries[-1].is_lost_turn = True
        elif name == "note" and self.entries and (found := re.fullmatch(_CHALLENGED_NOTE, text)):
            self.entries[-1].challenged = found[1]
        elif name == "note" and text == OUT_OF_TIME_NOTE:
            self.is_out_of_time = True
        elif name == "note" and (found := re.fullmatch(_THINKING_NOTE, text)):
            self.thinking = int(found[1].replace(".", ""))
        elif name == "note" and text == ACCEPTED_NOTE:
            self.is_accepted = True
        elif name == "note":
            self.running = (
                self.entries[-1].notes if self.entries else self.tags.setdefault(name, [])
            )
            self.running.append(text)
        elif name in TAGS:
            self.tags[name] = [text]
            self.running = self.tags[name] if name == "description" else None

    def _declare(self, seat: int, text: str) -> None:
        nick, __, name = text.partition(" ")
        if not nick:
            raise BadInput(_("A player is declared like #player1 ann Ann Smith."))
        if seat in self.names:
            message = _("Player {seat} is declared twice. A file holds one game.")
            raise BadInput(message.format(seat=seat + 1))
        self.nicks[seat], self.names[seat] = nick, name or nick

    def _add(self, nick: str, entry: EventLine) -> None:
        entry.seat = max(self._seats(nick), key=lambda seat: self._fit(seat, entry))
        self.entries.append(entry)
        self.last[entry.seat] = entry
        if entry.is_turn:
            self.mover, self.last_turn[entry.seat] = entry.seat, entry
        self.racks.clear()
        self.thinking, self.is_accepted = 0, False
        self.running = self.movers_rack = None

    def _fit(self, seat: int, entry: EventLine) -> tuple[bool, ...]:
        """How well a line suits one of the players who share its nickname."""
        if entry.is_turn:
            return (self.mover is not None and seat == (self.mover + 1) % len(self.nicks),)
        if entry.action.lower() in (WITHDRAWAL, "(challenge)"):
            return (seat == self.mover,)
        last, turn = self.last.get(seat), self.last_turn.get(seat)
        adds_up = (last.total if last else 0) + entry.points == entry.total
        same_rack = bool(turn and sorted(turn.rack) == sorted(entry.rack))
        return adds_up, same_rack, seat == self.mover

    def _seats(self, nick: str) -> list[int]:
        if seats := sorted(seat for seat, each in self.nicks.items() if each == nick):
            return seats
        raise BadInput(_("No #player line declares the nickname {nick}.").format(nick=quoted(nick)))
