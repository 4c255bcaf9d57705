"""A game that is typed in from its scoresheet: the fields above the board, the lines beside it."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace
from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.core.scoresheet import MAX_FIELD_LENGTH, MAX_NOTE_LENGTH, SheetEntry
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import printable, sentences
from tilenook.drawing.board import AnyBoard
from tilenook.drawing.canvas import Canvas, abbreviated
from tilenook.drawing.keys import key, legend
from tilenook.drawing.theme import Style
from tilenook.screens.parts import Message
from tilenook.screens.scoresheet import (
    ChooseEntry,
    DiscardSheet,
    DraftEntry,
    ExportSheet,
    PutEntry,
    RemoveEntry,
    SaveSheet,
    ScoresheetScreen,
    ScoresheetState,
    SetDetails,
)
from tilenook.tui.entry_bar import EntryBar, Slot
from tilenook.tui.list_view import ListView
from tilenook.tui.screen_page import ScreenPage

_GUIDE = N_(
    "Type each move, and press Enter. The rack, the score, the total and the note may be left "
    "out, and so may part of a rack. A move is 8D WORD across, D8 WORD down, or only the word if "
    "its score shows where it went. Type a blank in the other case. - passes, -ABC or -3 "
    "exchanges, -- takes a play off, (challenge) is a challenge that failed, and (time) 1 is the "
    "first player's penalty. A ! marks a line to check, and a * a note. "
    "All that you type is kept if you leave."
)
_SLOTS = (
    Slot("rack", N_("Rack"), MAX_FIELD_LENGTH, 9),
    Slot("move", N_("Move"), MAX_FIELD_LENGTH, 20),
    Slot("score", N_("Score"), MAX_FIELD_LENGTH, 4),
    Slot("total", N_("Total"), MAX_FIELD_LENGTH, 5),
    Slot("note", N_("Note"), MAX_NOTE_LENGTH),
)
_ROOMY = 44
_MOVE = re.compile(r"[0-9(-]")
"""What no rack has."""


class ScoresheetPage(ScreenPage[ScoresheetState]):
    controller: ScoresheetScreen

    help_title, guide = N_("Help with scoresheets"), _GUIDE
    BINDINGS = [
        key("enter", "put", N_("add"), N_("Add the line, or take the correction")),
        key("tab", "field(1)", N_("field"), N_("Go to the next field")),
        key("shift+tab", "field(-1)"),
        legend("↑↓", "choose", N_("lines"), N_("Choose an earlier line, to correct it")),
        key("up", "choose(-1)"),
        key("down", "choose(1)"),
        key("pageup", "choose(-10)"),
        key("pagedown", "choose(10)"),
        key("ctrl+o", "other", N_("other"), N_("Fill in a pass, a challenge or a time penalty")),
        key("ctrl+n", "insert", help=N_("Insert a line before the chosen one")),
        key("ctrl+x", "remove", help=N_("Remove the chosen line")),
        key("ctrl+p", "details", help=N_("Set the players, the word list and the rules")),
        key("ctrl+s", "save", N_("save"), N_("Save the game, and say which player you were")),
        key("ctrl+r", "review", N_("review"), N_("Review the saved game")),
        key("ctrl+g", "export", N_("GCG"), N_("Write the saved game to a file")),
        key("ctrl+l", "discard", help=N_("Discard all that is not saved")),
        key("escape", "back", N_("back"), N_("Go back")),
        key("f1", "help", N_("help")),
    ]

    def __init__(self, controller: ScoresheetScreen) -> None:
        super().__init__(controller)
        self._bar, self._rows, self._turn = EntryBar(_SLOTS), ListView(lambda name: None), ""

    def body(self) -> Iterable[Widget]:
        yield self._bar

    async def on_mount(self) -> None:
        self.draw()
        if self.state.is_new:
            self.action_details()

    def prepare_board(self, board: AnyBoard) -> None:
        board.puzzle_panel, board.take_place = self._paint_sheet, self._take_place

    def key_target(self) -> Widget:
        return self._bar.entries[self._bar.chosen]

    def show(self, state: ScoresheetState) -> None:
        self._rows.resize(len(state.rows) + 1)
        self._rows.index = state.at
        if self._bar.is_attached:
            if self._turn != state.turn:
                self._turn = state.turn
                self._bar.fill(asdict(state.draft))
                self._bar.choose("move" if state.draft.move else "rack", to_replace=False)
            for name in "score", "total":
                self._bar.entries[name].placeholder = getattr(state.expected, name)
        super().show(state)

    def update(self) -> None:
        if self._rows.index != self.state.at:
            self.send(ChooseEntry(min(self._rows.index, self.state.last_open)))
        super().update()

    async def press(self, name: str) -> None:
        await super().press(name)
        self._send_draft()

    def paste(self, text: str) -> None:
        self._bar.entries[self._bar.chosen].type_character(text)
        self._send_draft()

    def subheading(self) -> str:
        return self.state.heading

    def caption(self) -> Message:
        comment = self.state.comment
        return replace(comment, text=sentences(comment.text, printable(self.state.draft.note)))

    def conditions(self) -> dict[str, object]:
        state = self.state
        return {
            "choose": state.rows,
            "other": state.shortcuts,
            "insert": RemoveEntry in state.actions,
            "remove": RemoveEntry in state.actions,
            "save": SaveSheet in state.actions,
            "review": state.game_address,
            "export": ExportSheet in state.actions,
            "discard": DiscardSheet in state.actions,
        }

    def action_put(self) -> None:
        typed = self._bar.values
        if not typed["move"] and _MOVE.search(typed["rack"]):
            self._bar.fill(typed | {"rack": "", "move": typed["rack"]})
            self._bar.choose("move", to_replace=False)
        if self._bar.chosen == "rack" and not typed["move"]:
            self._bar.step(1)
        else:
            self.send(PutEntry(SheetEntry(**self._bar.values)))

    def action_field(self, step: int) -> None:
        self._bar.step(step)

    def action_choose(self, step: int) -> None:
        self._rows.index = min(max(self.state.at + step, 0), self.state.last_open)

    def action_other(self) -> None:
        moves, field = [each.move for each in self.state.shortcuts], self._bar.entries["move"]
        following = moves.index(field.value) + 1 if field.value in moves else 0
        field.value = moves[following % len(moves)]
        self._bar.choose("move", to_replace=False)

    def action_insert(self) -> None:
        self.send(ChooseEntry(self.state.at, inserts=True))

    def action_remove(self) -> None:
        question = _("Remove line {number}?").format(number=self.state.at + 1)
        self.confirm(question, lambda: self.send(RemoveEntry()))

    def action_discard(self) -> None:
        def discard() -> None:
            self._bar.fill({})
            self.send(DiscardSheet())

        self.confirm(_("Discard all that is not saved?"), discard)

    def action_details(self) -> None:
        self.ask(_("Players and rules"), self.state.fields, SetDetails)

    def action_review(self) -> None:
        self.services.go(f"{self.state.game_address}/review")

    def action_save(self) -> None:
        players = [Meaning(f"{at}", each.name) for at, each in enumerate(self.state.players)]
        seats = (*players, Meaning("none", N_("None of them")))
        about = N_("The game will count in your records and your rating.")
        usual = f"{self.state.own_seat or 0}"
        field = Setting(N_("You were"), about, "seat", usual, meanings=seats)

        def save(values: dict[str, str]) -> SaveSheet:
            return SaveSheet(None if values["seat"] == "none" else int(values["seat"]))

        self.ask(_("Which player were you?"), [field], save)

    def action_export(self) -> None:
        about = N_("Quackle, Macondo and cross-tables read it.")
        field = Setting(N_("File"), about, "path", self.state.file_name, metavar="FILE")

        self.ask(_("Export the game"), [field], lambda values: ExportSheet(values["path"]))

    def _send_draft(self) -> None:
        if (typed := SheetEntry(**self._bar.values)) != self.state.draft:
            self.send(DraftEntry(typed))

    def _take_place(self, place: str) -> None:
        self._bar.put_place("move", place)
        self._send_draft()

    def _paint_sheet(self, canvas: Canvas, area: Region) -> int:
        state, theme = self.state, canvas.theme
        for y, player in enumerate(state.players, area.y):
            mark, colour = ("▶", theme.accent) if player.is_to_move else (" ", theme.text)
            style = Style(colour, theme.surface, bold=True)
            x = canvas.write(area.x, y, f"{mark} {player.name}", style, area.width - 7)
            canvas.write(x, y, f"{player.score} ", style, 7, "right")
        top, is_roomy = area.y + len(state.players) + 1, area.width >= _ROOMY

        def cells(at: int) -> Sequence[str]:
            if at == len(state.rows):
                return ("…",)
            row = state.rows[at]
            mark = "!" if row.warning else "*" if row.note else ""
            who = (
                [abbreviated(row.player, 9), row.rack] if is_roomy else [abbreviated(row.player, 3)]
            )
            return f"{mark}{row.move}", *who, row.score, row.total

        self._rows.paint(canvas, Region(area.x, top, area.width, area.bottom - top), cells)
        return area.bottom
