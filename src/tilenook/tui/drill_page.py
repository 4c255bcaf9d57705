"""What a lesson and a round of practice share: a question under a board, or work in progress."""

from collections.abc import Iterable
from typing import TypeVar

from textual.widget import Widget

from tilenook.core.language import _
from tilenook.drawing.keys import declared
from tilenook.screens.base import Screen
from tilenook.screens.lesson import LessonState
from tilenook.screens.parts import Message
from tilenook.screens.round import RoundState
from tilenook.tui.page import HelpTopic, PaintedArea, describe_progress
from tilenook.tui.screen_page import ScreenPage

Drill = TypeVar("Drill", bound="LessonState | RoundState")


class DrillPage(ScreenPage[Drill]):
    def __init__(self, controller: Screen[Drill]) -> None:
        super().__init__(controller)
        self.sheet, self._idle_caption = PaintedArea(self.paint_body), ""

    def body(self) -> Iterable[Widget]:
        return [self.sheet]

    def show(self, state: Drill) -> None:
        super().show(state)
        self.sheet.display = not state.board
        self._idle_caption = self.board.caption() if self.board else ""

    def caption(self) -> Message:
        """What is asked gives way to what the board says of a move as it is entered."""
        if self.board and self.state.working:
            return Message(describe_progress(self.state.working), "muted")
        typed = self.board.caption() if self.board and self.board.active else self._idle_caption
        return self.state.comment if typed == self._idle_caption else Message(typed)

    def help_topic(self) -> HelpTopic:
        own = declared(type(self.board)) if self.board else []
        return HelpTopic(_(self.help_title), _(self.guide), self.own_keys() + own)
