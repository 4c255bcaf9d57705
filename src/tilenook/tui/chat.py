"""A game's messages, and the field for a new one."""

from collections.abc import Iterable

from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.core.settings import Setting
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import key
from tilenook.drawing.theme import Style
from tilenook.screens.play import PlayState, WriteMessage
from tilenook.tui.form import Form
from tilenook.tui.page import PaintedArea
from tilenook.tui.screen_page import ScreenPage

_WIDTH, _SECONDS_BETWEEN_LOOKS = 68, 0.5


class ChatPage(Form):
    BINDINGS = [key("enter", "accept", N_("send"))]
    heading = N_("Messages")
    settings = [
        Setting(N_("Your message"), N_("Everyone in this game sees it."), "text", metavar="TEXT")
    ]

    def __init__(self, game: ScreenPage[PlayState]) -> None:
        """The game's page goes on following it from beneath this one."""
        super().__init__()
        self._game = game

    def body(self) -> Iterable[Widget]:
        return PaintedArea(self._paint_messages), *super().body()

    async def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self.update)

    def action_accept(self) -> None:
        if text := self.values.get("text", "").strip():
            self._game.controller.carry_out(WriteMessage(text))
        self.services.go_back(_("Your message is sent.") if text else "")

    def _paint_messages(self, canvas: Canvas) -> None:
        theme = canvas.theme
        lines = [
            (line, theme.muted if each.is_yours else theme.text)
            for each in self._game.state.chat[-canvas.height :]
            for line in wrapped(f"{each.name}: {each.text}", _WIDTH - 3)
        ]
        for y, (line, colour) in enumerate(lines, canvas.height - len(lines)):
            if y >= 0:
                canvas.write((canvas.width - _WIDTH) // 2 + 3, y, line, Style(colour))
