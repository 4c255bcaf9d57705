"""The analysis board: a position, its best moves, and one's own among them."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from rich.cells import cell_len
from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.core.settings import Meaning, Setting
from tilenook.core.text import sentences
from tilenook.drawing.board import AnyBoard
from tilenook.drawing.canvas import Canvas, abbreviated, fitted
from tilenook.drawing.keys import BACK, HELP, declared, key, legend
from tilenook.screens.analysis import (
    AnalysisScreen,
    AnalysisState,
    EditBoard,
    GoBack,
    LaySequel,
    OpenLine,
    OpenPosition,
    PlacePieces,
    PlayMove,
    RemoveLine,
    SetHands,
    ShowWhy,
)
from tilenook.screens.base import MakeMove
from tilenook.screens.candidates import Candidates, Lay
from tilenook.screens.parts import BoardState, Message
from tilenook.tui.entry_bar import EntryBar, Slot
from tilenook.tui.list_view import ListView
from tilenook.tui.page import HelpTopic, describe_progress
from tilenook.tui.screen_page import ScreenPage

_GUIDE = N_(
    "The list has the best moves for the player to move, judged from what that player can see. "
    "A * marks the game's move, and a + one of yours. Press Tab to make a move of your own, and "
    "see it ranked. Paste a position at any time to open it. Nothing here changes the game."
)
_MARKS = {"played": "*", "tried": "+", "": " "}
_PIECES = Slot("pieces", N_("Tiles"), 60)
_WHILE_EDITING = "place", "unplace", "end_edit", "edit_help"


class _Ranking(ListView):
    """The best move covers the top line as the list scrolls, since the rest are measured by it."""

    def row_at(self, index: int) -> int:
        return 0 if index == self._top != self.index else index

    def leave_room(self) -> None:
        self._top: int = min(self._top, self.index - 1)

    def _click(self, index: int, one_click: bool) -> None:
        super()._click(self.row_at(index), one_click)


class AnalysisPage(ScreenPage[AnalysisState]):
    """The keys are the list's until Tab gives them to the board."""

    BINDINGS = [
        legend("↑↓", "choose", help=N_("Lay a move of the list on the board")),
        key("up,k", "choose(-1)"),
        key("down,j", "choose(1)"),
        key(
            "enter,space",
            "PlayMove",
            N_("play"),
            N_("Play that move, and see the position after it"),
        ),
        legend("←→", "step", N_("step"), N_("Go back a step, or on through the game or your line")),
        key("left,h", "GoBack"),
        key("right,l", "FollowGame"),
        key("right,l", "no_way_on"),
        key(
            "tab", "to_board", N_("try"), N_("Make a move of your own. Tab again leaves the board")
        ),
        key("tab,escape", "to_list", N_("list")),
        key("w", "why", N_("why"), N_("Show the likely replies to the move, or an endgame's line")),
        key("w,escape", "end_why", N_("list")),
        key("t", "ThinkLonger", N_("think"), N_("Think longer")),
        key("s", "set_hands", N_("set"), N_("Set the racks, the scores and the word list")),
        key("e", "edit", N_("edit"), N_("Place tiles freely, or take them off")),
        key("enter", "place", N_("lay them")),
        key("ctrl+z", "unplace", N_("undo")),
        key("escape", "end_edit", N_("done")),
        key("f1", "edit_help", N_("help")),
        key("v", "lines", help=N_("Open or remove one of the lines that you have played")),
        key("d", "FillHands", help=N_("Draw at random whatever the players lack")),
        key("c", "copy", help=N_("Copy the position as text, and show it")),
        key(
            "p,ctrl+v",
            "ask_for_position",
            help=N_("To open a position, paste it with your terminal's own key"),
        ),
        BACK,
        HELP,
    ]

    def __init__(self, controller: AnalysisScreen) -> None:
        super().__init__(controller)
        self._rows, self._is_typing = _Ranking(self.services.send_key), False
        self._stamp, self._idle_caption, self._warned = controller.stamp, "", tuple[str, ...]()
        self._sequels, self._bar = ListView(self.services.send_key), EntryBar([_PIECES])

    def body(self) -> Iterable[Widget]:
        yield self._bar

    def key_target(self) -> Widget | None:
        return self._bar.entries[_PIECES.name] if self._is_editing else super().key_target()

    @property
    def _is_editing(self) -> bool:
        return PlacePieces in self.state.actions

    def prepare_board(self, board: AnyBoard) -> None:
        board.side = self._paint_list
        if self._is_editing:
            board.take_place = partial(self._bar.put_place, _PIECES.name)

    def board_to_show(self) -> BoardState | None:
        board = self.state.board
        assert board
        if self._is_typing:
            return replace(board, played=None, better=None)
        return replace(board, is_active=False)

    def show(self, state: AnalysisState) -> None:
        if self._stamp != self.controller.stamp:
            self._stamp, self._is_typing = self.controller.stamp, False
        if state.candidates:
            self._rows.resize(len(state.candidates.rows))
            self._rows.index = state.candidates.laid
            if state.warnings not in ((), self._warned):
                self._warned = state.warnings
                self._said = Message(sentences(*state.warnings), "warning")
        if state.why and state.why.table:
            self._sequels.resize(len(state.why.table.rows))
            self._sequels.index = state.why.table.laid
        self._bar.display = PlacePieces in state.actions
        super().show(state)

    def update(self) -> None:
        if self.state.candidates and self._rows.index != self.state.candidates.laid:
            self.send(Lay(self._rows.index))  # A click chooses a row without any action.
        if (table := self._sequel_table) and self._sequels.index != table.laid:
            self.send(LaySequel(self._sequels.index))
        super().update()

    @property
    def _sequel_table(self) -> Candidates | None:
        return self.state.why.table if self.state.why else None

    def subheading(self) -> str:
        return self.state.heading

    def caption(self) -> Message:
        if self._is_typing and self.board:
            typed = self.board.caption()
            prompt = Message(_("Make a move, to see it ranked."), "accent")
            return prompt if typed == self._idle_caption else Message(typed)
        why = self.state.why
        if thinking := self.state.thinking or (why and why.thinking):
            return Message(describe_progress(thinking), "muted")
        told = why.table.key if why and why.table and why.table.laid else ""
        return Message(told or why.summary) if why else self.state.comment

    def help_topic(self) -> HelpTopic:
        keys = self.own_keys() + declared(type(self.board))
        return HelpTopic(_("Help with analysis"), sentences(_(_GUIDE), self.state.variant), keys)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._is_editing or action in _WHILE_EDITING:
            return self._is_editing and action in _WHILE_EDITING
        if self._is_typing or action == "to_list":
            return self._is_typing and action in ("to_list", "help")
        return super().check_action(action, parameters)

    def conditions(self) -> dict[str, object]:
        can, shows_why = self.state.actions, self.state.shows_why
        return {
            "choose": Lay in can,
            "no_way_on": PlayMove in can,
            "to_board": MakeMove in can and not shows_why,
            "why": Lay in can and not shows_why,
            "end_why": shows_why,
            "back": not shows_why,
            "set_hands": SetHands in can,
            "edit": EditBoard in can,
            "lines": OpenLine in can,
        }

    def action_choose(self, step: int) -> None:
        (self._sequels if self._sequel_table else self._rows).move(step)

    def action_why(self) -> None:
        self.send(ShowWhy(not self.state.shows_why))

    def action_edit(self) -> None:
        self.send(EditBoard(not self._is_editing))
        self._bar.choose(_PIECES.name) if self._is_editing else self.set_focus(None)

    action_end_why, action_end_edit = action_why, action_edit
    action_edit_help = ScreenPage.action_help

    def action_place(self) -> None:
        if self.send(PlacePieces(self._bar.values[_PIECES.name])):
            self._bar.fill({})

    def action_unplace(self) -> None:
        self.send(GoBack())

    def action_lines(self) -> None:
        lines = tuple(
            Meaning(f"{at}", fitted(name, 40).strip(), name)
            for at, name in enumerate(self.state.lines)
        )
        deeds = Meaning("open", N_("Open it")), Meaning("remove", N_("Remove it"))
        fields = [
            Setting(N_("Line"), "", "line", "0", meanings=lines),
            Setting(N_("What to do"), "", "deed", "open", meanings=deeds),
        ]

        commands = {"open": OpenLine, "remove": RemoveLine}
        self.ask(_("Your lines"), fields, lambda got: commands[got["deed"]](int(got["line"])))

    def action_no_way_on(self) -> None:
        self.say(_("The game does not go on from here. Enter plays the chosen move."))

    def action_to_board(self) -> None:
        self._is_typing = not self._is_typing
        self.draw()
        self._idle_caption = self.board.caption() if self.board else ""

    action_to_list = action_to_board

    def action_set_hands(self) -> None:
        state, seats = self.state, range(len(self.state.players))
        fields = []
        for seat in sorted(seats, key=lambda seat: not state.players[seat].is_to_move):
            name, hand = abbreviated(state.players[seat].name, 17), state.hands[seat]
            fields.append(Setting(name, state.hands_help, f"{seat}", hand, metavar="TEXT"))
        for seat, player in enumerate(state.players):
            label = _("Score of {name}").format(name=abbreviated(player.name, 12))
            fields.append(Setting(label, "", f"score {seat}", f"{state.scores[seat]}", metavar="N"))
        lists = tuple(Meaning(*each) for each in state.word_lists)
        fields.append(Setting(N_("Words"), "", "words", lists[0].value, meanings=lists))

        def set_hands(values: dict[str, str]) -> SetHands:
            hands = tuple(values[f"{seat}"] for seat in seats)
            scores = tuple(values[f"score {seat}"] for seat in seats)
            return SetHands(hands, scores, values["words"])

        self.ask(state.hands_title, fields, set_hands)

    def action_copy(self) -> None:
        """Not every terminal lets a program copy, so the text is shown too."""
        self.app.copy_to_clipboard(self.state.position)
        self.say(_("Copied: {text}").format(text=self.state.position))

    def action_ask_for_position(self) -> None:
        told = _("Paste a position in {notation}, with your terminal's own key.")
        self.say(told.format(notation=self.state.notation))

    def paste(self, text: str) -> None:
        self._said = None  # As any key would, since it may be an earlier paste's refusal.
        if self._is_editing and len(text.split()) <= 2:
            self._bar.entries[_PIECES.name].type_character(text)
        elif self._is_typing and len(text.split()) <= 2:
            super().paste(text)
        else:
            self.send(OpenPosition(text))

    def _paint_list(self, canvas: Canvas, area: Region) -> None:
        if not (candidates := self._sequel_table or self.state.candidates):
            return
        rows = [(row.cells[0] + _MARKS[row.kind], *row.cells[1:]) for row in candidates.rows]
        widths = [
            max(map(cell_len, column)) for column in zip(candidates.headings, *rows, strict=True)
        ]
        if self.state.why and self.state.why.is_line:  # Its last column is of names.
            widths[-1] = max(min(widths[-1], area.width - sum(widths[:-1]) - len(widths) - 3), 6)
            rows = [(*row[:-1], abbreviated(row[-1], widths[-1])) for row in rows]
        shown, spare = list(range(len(widths))), list(candidates.spare_columns)
        while spare and sum(widths[n] + 1 for n in shown) + 3 > area.width:
            shown.remove(spare.pop(0))
        headings = [candidates.headings[n] for n in shown]
        cells = [[r[n] for n in shown] for r in rows]
        if self._sequel_table:
            self._sequels.paint(canvas, area, cells.__getitem__, headings)
            return
        self._rows.leave_room()
        self._rows.paint(canvas, area, cells.__getitem__, headings)
