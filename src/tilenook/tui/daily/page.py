"""One puzzle, on its game's own board, with the goal and the answer beside it."""

from collections.abc import Iterable
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.drawing.board import AnyBoard
from tilenook.drawing.canvas import Canvas, fitted, wrapped
from tilenook.drawing.keys import BACK, HELP, declared, key
from tilenook.drawing.theme import Style
from tilenook.screens.parts import Message
from tilenook.screens.puzzle import GiveUp, NextTry, PuzzleState, StepOn
from tilenook.tui.page import HelpTopic, Page
from tilenook.tui.screen_page import ScreenPage


class PuzzlePage(ScreenPage[PuzzleState]):
    BINDINGS = [
        key("enter,space", "NextTry", N_("try again")),
        key("left", "StepBack", N_("step back")),
        key(
            "right", "StepOn", N_("next step"), N_("Once the puzzle is over, go through the answer")
        ),
        key("enter", "next", N_("next puzzle")),
        key("enter", "finish", N_("results")),
        key("tab", "give_up", N_("give up"), N_("Give up, and see the answer")),
        BACK,
        HELP,
    ]

    def body(self) -> Iterable[Widget]:
        return ()

    def prepare_board(self, board: AnyBoard) -> None:
        board.puzzle_panel = self._paint_panel

    def subheading(self) -> str:
        return self.state.date

    def caption(self) -> Message:
        state = self.state
        if state.save_error:
            return Message(state.save_error, "warning")
        if NextTry in state.actions:
            return Message(_("Press Enter to try again."), "accent")
        if StepOn in state.actions:
            return Message(_("Press → to go through the answer."), "muted")
        return Message(self.board.caption() if self.board and self.board.active else "")

    def help_topic(self) -> HelpTopic:
        assert self.board
        keys = [k for k in declared(type(self.board)) if k.action not in self.board.not_in_puzzles]
        return HelpTopic(_("Help with this puzzle"), self.state.guide, self.own_keys() + keys)

    def conditions(self) -> dict[str, object]:
        is_open = GiveUp in self.state.actions
        return {"next": self.state.next_address, "finish": not is_open, "give_up": is_open}

    def action_next(self) -> None:
        self.services.go(self.state.next_address, instead=True)

    action_finish = Page.action_back

    def action_give_up(self) -> None:
        self.confirm(_("Give up, and see the answer?"), partial(self.send, GiveUp()))

    def _paint_panel(self, canvas: Canvas, area: Region) -> int:
        """Returns the first row that is left free."""
        theme = canvas.theme
        colour = theme.good if self.state.is_solved else theme.accent
        lines = wrapped(self.state.heading, area.width - 1)
        heading = (fitted(f" {line}", area.width) for line in lines)
        y = canvas.lines(area.x, area.y, heading, Style(colour, theme.surface, bold=True))
        remarks = list(self.state.remarks)
        room = min(area.bottom, canvas.room) - y
        while remarks[1:] and sum(len(wrapped(r.text, area.width)) + 1 for r in remarks) > room:
            remarks.pop(0)  # The earliest has been read.
        for remark in remarks:
            style = Style(getattr(theme, remark.tone))
            y = canvas.paragraph(area.x, y + 1, remark.text, style, area.width)
        return y
