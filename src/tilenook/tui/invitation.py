"""A hosted game's invitations: the link, its QR code, and the command."""

from collections.abc import Iterable

from textual.widget import Widget

from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, key
from tilenook.drawing.theme import Style
from tilenook.net.qr_code import qr_lines
from tilenook.tui.page import Message, Page, PaintedArea
from tilenook.web.host import HostSession


class InvitationPage(Page):
    BINDINGS = [key("tab,right", "next", "next guest"), key("enter,ctrl+o", "back"), BACK]
    heading = "Invite"

    def __init__(self, session: HostSession) -> None:
        super().__init__()
        self._session, self._seats = session, list(session.invitations)

    def body(self) -> Iterable[Widget]:
        yield PaintedArea(self._paint)

    def caption(self) -> Message:
        return Message(f"In a terminal: {self._session.invitations[self._seats[0]].command}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next" or len(self._seats) > 1

    def action_next(self) -> None:
        self._seats.append(self._seats.pop(0))

    def _paint(self, canvas: Canvas) -> None:
        theme, session = canvas.theme, self._session
        link, x = session.invitations[self._seats[0]].link, 2
        canvas.write(2, 1, link, Style(theme.accent, bold=True))
        for y, line in enumerate(qr_lines(link) if theme.unicode else (), 3):
            x = canvas.write(2, y, line, Style("#ffffff", "#000000")) + 3
        told = f"{session.names[self._seats[0]]} opens this link in a browser, or scans the code."
        y = canvas.paragraph(x, 3, told, Style(theme.text), canvas.width - x - 1)
        directions = session.directions.replace("use --bind", 'choose "this network" or use --bind')
        canvas.paragraph(x, y + 1, directions, Style(theme.muted), canvas.width - x - 1)
