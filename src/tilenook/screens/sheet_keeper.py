"""A scoresheet in the store: its players and rules, its entries, and the game that it becomes."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import Annotated, Any

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from tilenook import catalog
from tilenook.core.chance import seed_from
from tilenook.core.errors import BadInput, without_tip
from tilenook.core.language import N_, _, language
from tilenook.core.match import AnyMatch
from tilenook.core.names import shown_name
from tilenook.core.record import Event
from tilenook.core.scoresheet import MAX_ENTRIES, SHEET_TAG, SheetEntry
from tilenook.core.settings import Setting, Settings, write_options
from tilenook.core.text import printable
from tilenook.screens.base import Query
from tilenook.screens.forms import Field, applicable, fields_of
from tilenook.screens.visitor import Visitor
from tilenook.store.people import checked_name
from tilenook.store.preferences import SHEETS

_TITLE = Setting(N_("Title"), N_("The event, the date or the round."), "title", metavar="TEXT")


class Sheet(Struct, frozen=True, omit_defaults=True):
    entries: Annotated[tuple[SheetEntry, ...], Meta(max_length=MAX_ENTRIES)] = ()
    settings: dict[str, str] = {}
    """As the form shows them."""
    options: dict[str, Any] = {}
    """What those came to, since a file that they name may be gone."""
    labels: dict[str, str] = {}
    """The players' names and the title."""
    digest: int = 0
    """Of the events that it was saved with, to tell if the game has been played on since."""


def _digest(events: Sequence[Event]) -> int:
    return seed_from(*(event.text for event in events))


class SheetKeeper:
    """A person has one new sheet for a game, and one for each saved game that they correct."""

    def __init__(self, visitor: Visitor, query: Query) -> None:
        self._visitor, self._store, self.game_id = visitor, visitor.store, int(query.get("id", 0))
        match = self._store.games.load(self.game_id)[0] if self.game_id else None
        self._spec = spec = catalog.spec(match.rules.name if match else query["game"])
        if not (spec.scoresheet and spec.files):
            raise BadInput(_("{game} has no scoresheet.").format(game=_(spec.title)))
        self._part, self.scorer = spec.scoresheet, spec.scoresheet.load()
        self.file_format = next(iter(spec.files.game_formats.items()))
        self.fresh_path = f"/sheet/{spec.name}"
        self.path = f"/game/{self.game_id}/sheet" if match else self.fresh_path
        self._usual_name = f"rules of {self.fresh_path} in {language()}"
        self._start = self._sheet_of(match) if match else self._blank_sheet()
        self.sheet, self.rules = self._start, catalog.restore_rules(spec.name, self._start.options)
        self._check_not_played_on(match)
        self.refresh()

    def refresh(self) -> None:
        sheet = self._start
        with suppress(DecodeError):
            sheet = json.decode(self._store.preferences.draft(self.path, SHEETS), type=Sheet)
        self._take(sheet if sheet.digest == self._start.digest else self._start)
        seats = self._store.games.seats_here(self.game_id) if self.game_id else []
        self.own_seat = next(iter(seats), None)

    @property
    def is_saved(self) -> bool:
        return bool(self.game_id) and self.sheet == self._start

    @property
    def is_new(self) -> bool:
        return not (self.sheet.entries or self.sheet.labels)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(shown_name, self._recorded_names))

    @property
    def _recorded_names(self) -> tuple[str, ...]:
        return tuple(
            printable(self.sheet.labels.get(f"name {number}", "")) or f"Player {number}"
            for number in range(1, self.rules.seats + 1)
        )

    @property
    def title(self) -> str:
        return printable(self.sheet.labels.get(_TITLE.name, ""))

    def fields(self) -> tuple[Field, ...]:
        uploads, values = self._visitor.uploads, self.sheet.settings
        settings = self._settings(values)
        for at, each in enumerate(map(uploads.offered, settings)) if uploads else ():
            # A file that was uploaded before a restart is still the sheet's.
            own = [values[each.name]] if each.takes_file and values.get(each.name) else []
            choices = tuple(dict.fromkeys([*each.choices, *own]))
            settings[at] = replace(each, choices=choices)
        return fields_of([*self._labels(), *settings], values | self.sheet.labels)

    def set_details(self, values: Settings) -> None:
        sheet, labels = self.sheet, dict(self.sheet.labels)
        for name in (each.name for each in self._labels() if each.name in values):
            text = " ".join(values[name].split())
            labels[name] = text if name == _TITLE.name else checked_name(text)
        chosen = {name: values[name].strip() for name in self._part.settings if name in values}
        now = {each.name: each.default for each in self._spec.settings} | sheet.settings
        if changes := dict(chosen.items() - now.items()):
            sheet = self._with_settings(sheet, sheet.settings | changes)
        self._write(replace(sheet, labels=labels))

    def set_entries(self, entries: tuple[SheetEntry, ...]) -> None:
        self._write(replace(self.sheet, entries=entries))

    def discard(self) -> None:
        if not self.game_id:
            self._start = self._keep_rules()
        self._write(self._start)

    def save(self, entries: tuple[SheetEntry, ...], own_seat: int | None) -> int:
        """Returns the game's id. It takes the place of any that was saved from this sheet."""
        sheet, store = replace(self.sheet, entries=entries), self._store
        # A record goes to other machines, so it names no folder.
        settings = {name: PureWindowsPath(value).name for name, value in sheet.settings.items()}
        record = self.scorer.record(self.rules, self._recorded_names, entries, self.title)
        tag = replace(sheet, settings=settings, options={}, digest=_digest(record.events))
        tags = record.header.tags | {SHEET_TAG: json.encode(tag).decode()}
        match = catalog.open_match(replace(record, header=replace(record.header, tags=tags)))
        if self._visitor.uploads:
            self._visitor.uploads.charge(len(json.encode(match.header)))

        def save() -> int:
            if self.game_id:
                self._check_not_played_on(store.games.load(self.game_id)[0])
                store.scores.remove_of_game(self.game_id)
                store.drills.remove_of_game(self.game_id)  # A mistake may have been a typo.
                store.games.delete(self.game_id)
            game_id = store.games.add_again(match).id
            if own_seat is not None:
                store.imports.claim(game_id, [own_seat])
            if not self.game_id:
                self._keep_rules()
            store.preferences.save_draft(self.path, "", SHEETS)
            return game_id

        return store.database.write_when_unlocked(save)

    def _keep_rules(self) -> Sheet:
        """Next week's game is likely to have the same words and rules."""
        blank = replace(self.sheet, entries=(), labels={})
        self._store.preferences.save_draft(self._usual_name, json.encode(blank).decode(), SHEETS)
        return blank

    def _blank_sheet(self) -> Sheet:
        with suppress(DecodeError):
            return json.decode(self._store.preferences.draft(self._usual_name, SHEETS), type=Sheet)
        usual = self._spec.setup.for_language(self._part.usual, language())
        return self._with_settings(Sheet(), usual)

    def _check_not_played_on(self, match: AnyMatch | None) -> None:
        if match and _digest(match.events) != self._start.digest:
            raise BadInput(_("This game has been played on since it was entered."))

    def _sheet_of(self, match: AnyMatch) -> Sheet:
        """The options are the game's own, since a record from elsewhere must not name a file."""
        try:
            sheet = json.decode(match.header.tags.get(SHEET_TAG, ""), type=Sheet)
        except DecodeError:
            raise BadInput(_("This game was not entered from a scoresheet.")) from None
        return replace(sheet, options=match.header.options)

    def _take(self, sheet: Sheet) -> None:
        if sheet.options != self.sheet.options:
            self.rules = catalog.restore_rules(self._spec.name, sheet.options)
        self.sheet = sheet

    def _write(self, sheet: Sheet) -> None:
        text = "" if sheet == self._start else json.encode(sheet).decode()
        self._store.preferences.save_draft(self.path, text, SHEETS)
        self._take(sheet)

    def _with_settings(self, sheet: Sheet, values: Settings) -> Sheet:
        uploads, settings = self._visitor.uploads, self._settings(values)
        values = {each.name: values[each.name] for each in settings if values.get(each.name)}
        try:
            chosen = self._spec.setup.for_new_game(
                uploads.resolved(settings, values) if uploads else values
            )
            options = write_options(catalog.make_rules(self._spec.name, chosen).options)
        except BadInput as error:  # Its tip names a flag.
            raise BadInput(without_tip(error)) from None
        catalog.keep_files(self._spec.name, options)
        return replace(sheet, settings={**chosen, **values}, options=options)

    def _settings(self, values: Settings) -> list[Setting]:
        found = applicable(self._spec.settings, values)
        return [
            replace(each, is_rare=each.name != "lexicon" and each.name not in self._part.usual)
            for each in found
            if each.name in self._part.settings
        ]

    def _labels(self) -> list[Setting]:
        later = N_("Who moved next.")
        return [
            *(
                Setting(
                    _("Player {number}").format(number=number),
                    N_("Who moved first.") if number == 1 else later,
                    f"name {number}",
                    metavar="NAME",
                )
                for number in range(1, self.rules.seats + 1)
            ),
            _TITLE,
        ]
