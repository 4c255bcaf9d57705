"""A game that was played over a board, typed in from its scoresheet."""

import asyncio
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, TypeAlias

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import astuple, replace

from tilenook.core.chance import seed_from
from tilenook.core.errors import BadInput, without_tip
from tilenook.core.language import _, format_number
from tilenook.core.scoresheet import MAX_ENTRIES, Reading, SheetEntry, Shortcut
from tilenook.core.text import printable, sentences
from tilenook.screens.base import Actions, Command, Go, Query, Screen, State, possible
from tilenook.screens.forms import Field
from tilenook.screens.parts import BoardState, Link, Message
from tilenook.screens.play import Player
from tilenook.screens.sheet_keeper import SheetKeeper
from tilenook.screens.visitor import Visitor
from tilenook.store import files
from tilenook.writing import write_file

_Text: TypeAlias = Annotated[str, Meta(max_length=300)]


class DraftEntry(Command, frozen=True):
    """Keep what has been typed so far, and check it."""

    entry: SheetEntry
    is_repeatable = True


class PutEntry(Command, frozen=True):
    """Add an entry, or put it in place of the one that is chosen."""

    entry: SheetEntry


class ChooseEntry(Command, frozen=True):
    """Choose an entry to correct or to insert before. Any index past the last goes on entering."""

    index: Annotated[int, Meta(ge=0, le=MAX_ENTRIES)]
    inserts: bool = False


class RemoveEntry(Command, frozen=True):
    """Take the chosen entry out."""


class SetDetails(Command, frozen=True):
    values: dict[str, _Text]
    needs_stamp, is_repeatable = False, True


class SaveSheet(Command, frozen=True):
    """Make a saved game of it, with any entry that is still being typed."""

    own_seat: Annotated[int, Meta(ge=0, le=9)] | None


class DiscardSheet(Command, frozen=True):
    """Forget all that has not been saved."""


class ExportSheet(Command, frozen=True):
    path: _Text


SheetCommand: TypeAlias = (
    DraftEntry
    | PutEntry
    | ChooseEntry
    | RemoveEntry
    | SetDetails
    | SaveSheet
    | DiscardSheet
    | ExportSheet
)


class SheetRow(Struct, frozen=True):
    player: str
    rack: str
    move: str
    score: str
    total: str
    note: str
    warning: str = ""


class ScoresheetState(State, frozen=True, kw_only=True):
    heading: str
    players: tuple[Player, ...]
    rows: tuple[SheetRow, ...]
    at: int
    """The row that is being typed, which is past the last for a new one."""
    last_open: int
    """The last that can be chosen. Those after it wait unchecked until it is mended."""
    turn: str
    """It changes when the fields are to show the `draft` afresh."""
    draft: SheetEntry
    expected: SheetEntry
    """The score and the total that the draft comes to."""
    comment: Message
    shortcuts: tuple[Shortcut, ...]
    fields: tuple[Field, ...]
    is_new: bool
    own_seat: int | None
    game_address: str
    """Of the saved game, while the sheet says the same."""
    download: Link | None
    file_name: str
    fresh_address: str


class _Typing(Struct, frozen=True, omit_defaults=True):
    """What is half made. It is kept apart from the sheet, since it changes with every key."""

    at: int | None = None
    """The entry that was chosen."""
    inserts: bool = False
    change: SheetEntry | None = None
    last: SheetEntry | None = None
    """The new entry at the end, which waits while another is corrected."""


class ScoresheetScreen(Screen[ScoresheetState]):
    commands = SheetCommand

    def __init__(self, visitor: Visitor, query: Query) -> None:
        super().__init__(visitor, query)
        self._keeper = SheetKeeper(visitor, query)
        self._cached_reading = lru_cache(maxsize=4)(self._keeper.scorer.read)
        self._read_typing()

    def refresh(self) -> None:
        self._keeper.refresh()
        self._read_typing()

    async def prepare(self) -> None:
        """A large word list takes seconds to read."""
        await asyncio.to_thread(self._readings)

    @property
    def stamp(self) -> str:
        return f"{seed_from(repr((self._entries, self._at, self._typing.inserts)))}"

    def actions(self) -> Actions:
        keeper, typing = self._keeper, self._typing
        is_typed = bool(typing.change or (typing.last and typing.last.move))
        return possible(
            {
                **dict.fromkeys((DraftEntry, PutEntry, ChooseEntry, SetDetails), True),
                RemoveEntry: self._is_correcting,
                SaveSheet: self._entries or is_typed,
                DiscardSheet: not keeper.is_saved and (self._entries or keeper.game_id),
                ExportSheet: keeper.is_saved and not self.visitor.server,
            }
        )

    def _state(self) -> ScoresheetState:
        keeper, (whole, before, after) = self._keeper, self._readings()
        line = after.lines[self._at] if len(after.lines) > self._at else None
        game = f"/game/{keeper.game_id}" if keeper.is_saved else ""
        kind, name = keeper.file_format
        label = _("Download {format}").format(format=name)
        return ScoresheetState(
            title=_("Scoresheet"),
            board=BoardState(
                f"{keeper.path} {seed_from(repr(keeper.rules.options))}",
                keeper.rules,
                before.view,
                keeper.names,
                "entry",
                better=line.laid if line else None,
            ),
            heading=self._heading,
            players=tuple(
                Player(
                    name,
                    format_number(whole.totals[seat]),
                    seat == before.turn,
                    seat == keeper.own_seat,
                )
                for seat, name in enumerate(keeper.names)
            ),
            rows=self._rows(whole),
            at=self._at,
            last_open=len(whole.lines),
            turn=self.stamp,
            draft=self._draft,
            expected=SheetEntry(score=f"{line.points}", total=f"{line.total}")
            if line
            else SheetEntry(),
            comment=self._comment(whole, before, after),
            shortcuts=before.shortcuts,
            fields=keeper.fields(),
            is_new=keeper.is_new,
            own_seat=keeper.own_seat,
            game_address=game,
            download=Link(label, f"{game}/api/export?format={kind}") if game else None,
            file_name=f"game-{keeper.game_id}.{kind}",
            fresh_address=keeper.fresh_path if keeper.game_id else "",
        )

    def _handle(self, command: SheetCommand) -> Go | None:
        keeper, typing, at = self._keeper, self._typing, self._at
        is_at_end = at == len(self._entries)
        match command:
            case DraftEntry(entry) if is_at_end:
                # What the rules offer is not kept, since a correction may change it.
                is_own = entry != self._read(self._entries).due
                self._keep(replace(typing, last=entry if is_own else None))
            case DraftEntry(entry):
                self._keep(replace(typing, change=entry))
            case ChooseEntry(index, inserts):
                sound = len(self._read(self._entries).lines)
                is_open = index < len(self._entries) and index <= sound
                chosen = _Typing(index, inserts) if is_open else _Typing()
                self._keep(replace(chosen, last=typing.last))
            case PutEntry(entry):
                self._change(self._with(entry), None if is_at_end else typing.last)
            case RemoveEntry():
                self._change(self._entries[:at] + self._entries[at + 1 :], typing.last)
            case SetDetails(values):
                keeper.set_details(values)
            case SaveSheet(own_seat):
                path = f"/game/{self._save(own_seat)}/sheet"
                self._keep(_Typing())
                waiting = _Typing(last=None if is_at_end else typing.last)
                self.store.preferences.set_draft(path, json.encode(waiting).decode())
                return Go(path, replace=True)
            case DiscardSheet():
                keeper.discard()
                self._keep(_Typing())
            case ExportSheet(path):
                self._export(path.strip())
        return None

    @property
    def _entries(self) -> tuple[SheetEntry, ...]:
        return self._keeper.sheet.entries

    @property
    def _at(self) -> int:
        """Nothing can be checked past an entry that does not stand, so the cursor waits there."""
        sound = len(self._read(self._entries).lines)
        return sound if self._typing.at is None else min(self._typing.at, sound)

    @property
    def _is_correcting(self) -> bool:
        return self._at < len(self._entries) and not self._typing.inserts

    @property
    def _draft(self) -> SheetEntry:
        if self._at == len(self._entries):
            return self._typing.last or self._read(self._entries).due
        old = self._entries[self._at] if self._is_correcting else SheetEntry()
        return self._typing.change or old

    @property
    def _heading(self) -> str:
        if self._at < len(self._entries):
            told = (
                _("Correcting line {number}") if self._is_correcting else _("Before line {number}")
            )
            return told.format(number=self._at + 1)
        if self._keeper.is_saved:
            return _("Saved as game {id}").format(id=self._keeper.game_id)
        if self._keeper.game_id:
            return _("Game {id}, with unsaved changes").format(id=self._keeper.game_id)
        return self._keeper.title or _("A game from its scoresheet")

    def _read(self, entries: tuple[SheetEntry, ...]) -> Reading:
        return self._cached_reading(self._keeper.rules, self._keeper.names, entries)

    def _readings(self) -> tuple[Reading, Reading, Reading]:
        """Of the whole sheet, of what comes before the draft, and of that with the draft."""
        earlier, draft = self._entries[: self._at], self._draft
        drafted = (*earlier, draft) if draft.move.strip() else earlier
        return self._read(self._entries), self._read(earlier), self._read(drafted)

    def _comment(self, whole: Reading, before: Reading, after: Reading) -> Message:
        if after.fault and self._is_correcting and self._draft == self._entries[self._at]:
            told = _("Line {number} no longer fits.").format(number=self._at + 1)
            return Message(sentences(told, after.fault), "bad")
        if after.fault and self._draft != before.due:  # It may be only half typed.
            return Message(after.fault, "muted")
        if len(after.lines) > self._at:
            line = after.lines[-1]
            return Message(
                sentences(line.told, *line.warnings), "warning" if line.warnings else "good"
            )
        doubts = whole.lines[-1].warnings if whole.lines and whole is before else ()
        if doubts:
            told = _("Check line {number}.").format(number=self._at)
            return Message(sentences(told, *doubts, before.prompt), "warning")
        return Message(before.prompt, "text")

    def _rows(self, whole: Reading) -> tuple[SheetRow, ...]:
        checked = [
            SheetRow(
                self._keeper.names[line.seat],
                line.rack,
                line.name,
                f"{line.points:+}",
                f"{line.total}",
                printable(line.entry.note),
                sentences(*line.warnings),
            )
            for line in whole.lines
        ]
        waiting = [
            SheetRow("", *map(printable, astuple(entry))) for entry in self._entries[len(checked) :]
        ]
        return *checked, *(replace(row, warning=whole.fault) for row in waiting[:1]), *waiting[1:]

    def _with(self, entry: SheetEntry) -> tuple[SheetEntry, ...]:
        """The entries with this one where the cursor is. Raises BadInput if it cannot stand."""
        earlier, later = self._entries[: self._at], self._entries[self._at + self._is_correcting :]
        if len(earlier + later) >= MAX_ENTRIES:
            raise BadInput(_("A sheet can have at most {most} lines.").format(most=MAX_ENTRIES))
        if (reading := self._read((*earlier, entry))).fault:
            raise BadInput(reading.fault)
        return *earlier, reading.lines[-1].entry, *later

    def _change(self, entries: tuple[SheetEntry, ...], last: SheetEntry | None) -> None:
        self._keeper.set_entries(entries)
        self._keep(_Typing(last=last))

    def _save(self, own_seat: int | None) -> int:
        draft = self._draft
        entries = self._with(draft) if draft.move.strip() else self._entries
        if (reading := self._read(entries)).fault:
            told = _("Line {number} no longer fits.").format(number=len(reading.lines) + 1)
            raise BadInput(sentences(told, reading.fault))
        if not entries:
            raise BadInput(_("Type the move first."))
        return self._keeper.save(entries, own_seat)

    def _export(self, path: str) -> None:
        if not path:
            raise BadInput(_("Name the file first."))
        kind = self._keeper.file_format[0]
        text = files.export(self.store, f"{self._keeper.game_id}", kind)
        try:
            write_file(Path(path), text.encode(), files.replaces_only(kind, text))
        except BadInput as error:  # Its tip names a flag.
            raise BadInput(without_tip(error)) from None
        self.say(_("The game is written to {path}.").format(path=printable(path)), "good")

    def _read_typing(self) -> None:
        self._typing = _Typing()
        with suppress(DecodeError):
            kept = self.store.preferences.draft(self._keeper.path)
            self._typing = json.decode(kept, type=_Typing)

    def _keep(self, typing: _Typing) -> None:
        self._typing = typing
        self.store.preferences.set_draft(self._keeper.path, json.encode(typing).decode())
