"""The analysis board: a position, its best moves, and one's own among them."""

from collections.abc import Iterable

from msgspec.structs import replace
from rich.cells import cell_len
from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.core.settings import Setting
from tilenook.core.text import sentences
from tilenook.drawing.board import AnyBoard
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, declared, key, legend
from tilenook.drawing.theme import Style
from tilenook.screens.analysis import (
    AnalysisScreen,
    AnalysisState,
    OpenPosition,
    PlayMove,
    SetHands,
)
from tilenook.screens.base import BoardState, MakeMove, Message
from tilenook.screens.candidates import Lay
from tilenook.tui.form import Questions
from tilenook.tui.list_view import ListView
from tilenook.tui.page import HelpTopic, describe_progress
from tilenook.tui.screen_page import ScreenPage

_GUIDE = N_(
    "The list has the best moves for the player to move, judged from what that player can see. "
    "A * marks the game's move, and a + one of yours. Press Tab to make a move of your own, and "
    "see it ranked. Paste a position at any time to open it. Nothing here changes the game."
)
_MARKS = {"played": "*", "tried": "+", "": " "}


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
        legend("←→", "step", N_("step"), N_("Go back a step, or on through the game")),
        key("left,h", "GoBack"),
        key("right,l", "FollowGame"),
        key("right,l", "no_way_on"),
        key(
            "tab", "to_board", N_("try"), N_("Make a move of your own. Tab again leaves the board")
        ),
        key("tab,escape", "to_list", N_("list")),
        key("s", "set_hands", N_("set"), N_("Set what each player holds")),
        key("d", "FillHands", N_("draw"), N_("Draw at random whatever the players lack")),
        key("c", "copy", N_("copy"), N_("Copy the position as text, and show it")),
        key(
            "p,ctrl+v",
            "ask_for_position",
            N_("paste"),
            N_("To open a position, paste it with your terminal's own key"),
        ),
        BACK,
        HELP,
    ]

    def __init__(self, controller: AnalysisScreen) -> None:
        super().__init__(controller)
        self._rows, self._is_typing = _Ranking(self.services.send_key), False
        self._stamp, self._idle_caption, self._warned = controller.stamp, "", tuple[str, ...]()

    def body(self) -> Iterable[Widget]:
        return ()

    def prepare_board(self, board: AnyBoard) -> None:
        board.side = self._paint_list

    def board_to_show(self) -> BoardState | None:
        board = self.state.board
        assert board
        return (
            replace(board, played=None, better=None)
            if self._is_typing
            else replace(board, is_active=False)
        )

    def show(self, state: AnalysisState) -> None:
        if self._stamp != self.controller.stamp:
            self._stamp, self._is_typing = self.controller.stamp, False
        if state.candidates:
            self._rows.resize(len(state.candidates.rows))
            self._rows.index = state.candidates.laid
            if state.warnings not in ((), self._warned):
                self._warned, self._said = (
                    state.warnings,
                    Message(sentences(*state.warnings), "warning"),
                )
        super().show(state)

    def update(self) -> None:
        if self.state.candidates and self._rows.index != self.state.candidates.laid:
            self.send(Lay(self._rows.index))  # A click chooses a row without any action.
        super().update()

    def subheading(self) -> str:
        return self.state.heading

    def caption(self) -> Message:
        if self._is_typing and self.board:
            typed, prompt = (
                self.board.caption(),
                Message(_("Make a move, to see it ranked."), "accent"),
            )
            return prompt if typed == self._idle_caption else Message(typed)
        thinking = self.state.thinking
        return Message(describe_progress(thinking), "muted") if thinking else self.state.comment

    def help_topic(self) -> HelpTopic:
        keys = self.own_keys() + declared(type(self.board))
        return HelpTopic(_("Help with analysis"), sentences(_(_GUIDE), self.state.variant), keys)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._is_typing or action == "to_list":
            return self._is_typing and action in ("to_list", "help")
        needed = {"choose": Lay, "no_way_on": PlayMove, "to_board": MakeMove, "set_hands": SetHands}
        return (
            needed[action] in self.state.actions
            if action in needed
            else super().check_action(action, parameters)
        )

    def action_choose(self, step: int) -> None:
        self._rows.move(step)

    def action_no_way_on(self) -> None:
        self.say(_("The game does not go on from here. Enter plays the chosen move."))

    def action_to_board(self) -> None:
        self._is_typing = not self._is_typing
        self.draw()
        self._idle_caption = self.board.caption() if self.board else ""

    action_to_list = action_to_board

    def action_set_hands(self) -> None:
        state, seats = self.state, range(len(self.state.players))
        fields = [
            Setting(
                state.players[seat].name[:17],
                state.hands_help,
                f"{seat}",
                state.hands[seat],
                metavar="TEXT",
            )
            for seat in sorted(seats, key=lambda seat: not state.players[seat].is_to_move)
        ]

        def set_hands(values: dict[str, str]) -> None:
            self.controller.carry_out(SetHands(tuple(values[f"{seat}"] for seat in seats)))

        self.services.open(Questions(state.hands_title, fields, set_hands))

    def action_copy(self) -> None:
        """Not every terminal lets a program copy, so the text is shown too."""
        self.app.copy_to_clipboard(self.state.position)
        self.say(_("Copied: {text}").format(text=self.state.position))

    def action_ask_for_position(self) -> None:
        told = _("Paste a position in {notation}, with your terminal's own key.")
        self.say(told.format(notation=self.state.notation))

    def paste(self, text: str) -> None:
        self._said = None  # As any key would, since it may be an earlier paste's refusal.
        if self._is_typing and len(text.split()) <= 2:
            super().paste(text)
        else:
            self.send(OpenPosition(text))

    def _paint_list(self, canvas: Canvas, area: Region) -> None:
        if not (candidates := self.state.candidates):
            return
        rows = [(row.cells[0] + _MARKS[row.kind], *row.cells[1:]) for row in candidates.rows]
        widths = [
            max(map(cell_len, column)) for column in zip(candidates.headings, *rows, strict=True)
        ]
        shown, spare = list(range(len(widths))), list(candidates.spare_columns)
        while spare and sum(widths[n] + 1 for n in shown) + 2 > area.width:
            shown.remove(spare.pop(0))
        widths[0] = area.width - 3 - sum(widths[n] + 1 for n in shown[1:])
        x = area.x + 3
        for n in shown:
            x = (
                canvas.write(
                    x, area.y, candidates.headings[n], Style(canvas.theme.muted), widths[n]
                )
                + 1
            )
        below = Region(area.x, area.y + 1, area.width, area.height - 1)
        cells, widths = [[row[n] for n in shown] for row in rows], [widths[n] for n in shown]
        self._rows.leave_room()
        self._rows.paint(canvas, below, lambda at: cells[self._rows.row_at(at)], widths)
