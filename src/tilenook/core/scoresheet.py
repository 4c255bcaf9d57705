"""A game as it is typed in from paper, and what a game's rules make of that."""

from typing import Annotated, Any, NamedTuple, Protocol, TypeAlias

from msgspec import Meta, Struct

from tilenook.core.record import Record

SHEET_TAG = "scoresheet"
"""The tag of a game that was typed in. It holds the entries, so that they can be corrected."""
MAX_ENTRIES, MAX_FIELD_LENGTH, MAX_NOTE_LENGTH = 150, 60, 1000

_Field: TypeAlias = Annotated[str, Meta(max_length=MAX_FIELD_LENGTH)]


class SheetEntry(Struct, frozen=True, omit_defaults=True):
    """A line of a scoresheet, as it was typed. Only the move is needed."""

    rack: _Field = ""
    move: _Field = ""
    score: _Field = ""
    total: _Field = ""
    note: Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)] = ""


class Line(NamedTuple):
    """An entry that the rules have taken."""

    entry: SheetEntry
    """With whatever had to be looked for, such as its square."""
    seat: int
    rack: str
    name: str
    points: int
    total: int
    told: str
    """What happened, in a sentence."""
    warnings: tuple[str, ...] = ()
    laid: str | None = None
    """The move to draw on the position before it."""


class Shortcut(NamedTuple):
    """An entry that is hard to guess how to type."""

    label: str
    move: str


class Reading(NamedTuple):
    """Some entries, as far as the rules take them, and what may come next."""

    lines: tuple[Line, ...]
    fault: str
    """Why the entry after those lines cannot stand, if there is one."""
    view: Any
    totals: tuple[int, ...]
    turn: int | None
    prompt: str
    due: SheetEntry
    """The next entry, where the rules can tell it."""
    shortcuts: tuple[Shortcut, ...]


class Scorer(Protocol):
    """What a game's scoresheet.py has."""

    def read(
        self, rules: Any, names: tuple[str, ...], entries: tuple[SheetEntry, ...]
    ) -> Reading: ...

    def record(
        self, rules: Any, names: tuple[str, ...], entries: tuple[SheetEntry, ...], title: str
    ) -> Record:
        """The game, as an import of it would be. Raises BadInput if an entry cannot stand."""
