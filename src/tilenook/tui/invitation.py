"""A hosted game's invitations: the link, its QR code, and the command."""

from typing import TYPE_CHECKING

from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, key
from tilenook.drawing.theme import Style
from tilenook.qr_code import qr_lines
from tilenook.screens.parts import Message
from tilenook.tui.page import Page

if TYPE_CHECKING:
    from tilenook.server.host import HostSession


class InvitationPage(Page):
    BINDINGS = [key("tab,right", "next", N_("next guest")), key("enter,ctrl+o", "back"), BACK]
    heading = N_("Invite")

    def __init__(self, session: "HostSession") -> None:
        super().__init__()
        self._session, self._seats = session, list(session.invitations)

    def caption(self) -> Message:
        command = self._session.invitations[self._seats[0]].command
        return Message(_("In a terminal: {command}").format(command=command))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next" or len(self._seats) > 1

    def action_next(self) -> None:
        self._seats.append(self._seats.pop(0))

    def paint_body(self, canvas: Canvas) -> None:
        theme, session = canvas.theme, self._session
        link, x = session.invitations[self._seats[0]].link, 2
        canvas.write(2, 1, link, Style(theme.accent, bold=True))
        for y, line in enumerate(qr_lines(link) if theme.unicode else (), 3):
            x = canvas.write(2, y, line, Style("#ffffff", "#000000")) + 3
        told = _("{name} opens this link in a browser, or scans the code.").format(
            name=session.names[self._seats[0]]
        )
        y = canvas.paragraph(x, 3, told, Style(theme.text), canvas.width - x - 1)
        canvas.paragraph(x, y + 1, session.directions, Style(theme.muted), canvas.width - x - 1)
