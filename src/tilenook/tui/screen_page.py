"""A page that draws a controller's State, with its board if it has one, and sends it Commands.

A binding whose action is a Command's name, such as "StepBy(-1)", sends it while it is possible.
"""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any, Generic

from textual.actions import parse
from textual.binding import Binding
from textual.dom import DOMNode
from textual.widget import Widget

from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, TilenookError
from tilenook.core.settings import Setting
from tilenook.drawing.board import AnyBoard
from tilenook.screens.base import Command, MakeMove, Screen, Shown
from tilenook.screens.forms import Field
from tilenook.screens.parts import BoardState
from tilenook.tui.page import Page

_position = attrgetter("key", "view", "is_active", "is_finished")


class ScreenPage(Page, Generic[Shown]):
    is_left_behind = False
    """Whether a command that leads elsewhere closes this page."""

    def __init__(self, controller: Screen[Shown]) -> None:
        super().__init__()
        self.controller, self.state = controller, controller.state()
        self.board: AnyBoard | None = None
        self._boards: dict[str, AnyBoard] = {}
        self._drawn: BoardState | None = None
        self._draft, self._is_woken, self._event_loop = "", False, asyncio.get_running_loop()
        controller.wake = self._wake

    @property
    def heading(self) -> str:  # type: ignore[override]
        return self.state.title

    def show(self, state: Shown) -> None:
        """Take up a state. A page adds what it keeps of its own, such as a highlight."""
        self.state = state
        self._show_board(self.board_to_show())
        for message in self.controller.take_messages():
            self._said = message if message.text else self._said

    def board_to_show(self) -> BoardState | None:
        return self.state.board

    def prepare_board(self, board: AnyBoard) -> None:
        """Fit out a board that has just been made."""

    def draw(self) -> None:
        self._is_woken = False
        try:
            self.show(self.controller.state())
        except TilenookError as error:
            self.show_error(error)
        self.update()

    def send(self, command: Command) -> bool:
        """Give a command and show what comes of it, or say why it cannot be done."""
        try:
            go = self.controller.carry_out(command)
        except TilenookError as error:
            self.draw()
            self.show_error(error)
            return False
        if go:
            self.services.go(go.address, instead=go.replace or self.is_left_behind)
        else:
            self.draw()
        return True

    def ask(
        self,
        heading: str,
        fields: Sequence[Setting | Field],
        command: Callable[[dict[str, str]], Command],
    ) -> None:
        """Open a form, which stays until the command that is made of its values is carried out."""
        from tilenook.tui.form import Questions

        def take(values: dict[str, str]) -> None:
            if go := self.controller.carry_out(command(values)):
                self.turn_to(go.address)

        self.services.open(Questions(heading, fields, take))

    def turn_to(self, address: str) -> None:
        """Show another address of the same screen on this page."""
        if address:
            controller, old = self.services.open_screen(address), self.controller
            self.controller, controller.wake = controller, self._wake
            old.close()
            self.draw()

    def reload(self) -> None:
        try:
            self.controller.refresh()
        except TilenookError as error:
            self.show_error(error)
        else:
            self.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_possible = action[:1].islower() or any(c.__name__ == action for c in self.state.actions)
        return is_possible and super().check_action(action, parameters)

    async def run_binding(self, binding: Binding, node: DOMNode) -> None:
        __, name, arguments = parse(binding.action)
        for command in self.state.actions if node is self else ():
            if command.__name__ == name:
                self.send(command(*arguments))
                return
        await super().run_binding(binding, node)

    def key_target(self) -> Widget | None:
        return self.board if self.board and self.board.active else super().key_target()

    def paste(self, text: str) -> None:
        if self.board and self.board is self.key_target():
            self.board.paste(text)

    def play(self, move: Any) -> bool:
        assert self.board
        return self.send(MakeMove(self.board.rules.write_move(move)))

    def dice(self) -> Dice:
        return self.controller.dice()

    def update(self) -> None:
        if self.board and self._drawn and self._drawn.purpose != "review":
            draft, self._draft = self._draft, self.board.draft()
            if draft != self._draft:
                self.controller.keep_draft(self._drawn.key, self._draft)
        super().update()

    def boards(self) -> Iterable[Widget]:
        return list(self._boards.values())

    async def on_mount(self) -> None:
        self._mount_boards()

    def on_unmount(self) -> None:
        if self.app.return_code is None:  # At the app's end, `run_app` gives saving more time.
            self.controller.close()

    def _wake(self) -> None:
        def draw() -> None:
            if self._is_woken and self in self.app.screen_stack:
                self.draw()

        self._is_woken = True
        with suppress(RuntimeError):  # The app has ended.
            self._event_loop.call_soon_threadsafe(self.call_later, draw)

    def _mount_boards(self) -> None:
        for board in self._boards.values():
            if board.parent is None:
                self.mount(board, before=self.get_child_by_id("footer"))

    def _show_board(self, wanted: BoardState | None) -> None:
        """A state that changes no position must not disturb a move that is half made."""
        before, self._drawn = self._drawn, wanted
        if wanted == before:
            return
        is_new = wanted and wanted.key not in self._boards
        self.board = board = (
            self._boards.get(wanted.key) or self._make_board(wanted) if wanted else None
        )
        for each in self._boards.values():
            each.display = each is board
        if board is None or wanted is None:
            return
        board.names, board.finished = wanted.names, wanted.is_finished
        if not before or _position(before) != _position(wanted):
            board.show(wanted.view, wanted.is_active)
        if is_new and wanted.purpose != "review":
            with suppress(BadInput):
                if draft := self.controller.draft(wanted.key):
                    board.restore_draft(draft)
        if is_new or not before or before.key != wanted.key:
            self._draft = board.draft()
        played, better = (m and wanted.rules.read_move(m) for m in (wanted.played, wanted.better))
        is_hidden = wanted.purpose == "practice" and board.marks_overlap
        board.mark(None if is_hidden else played, better, wanted.heat)
        if wanted.pointed != board.pointed:
            board.point_at(wanted.pointed)
        if wanted.hint and wanted.hint != board.hint:
            board.show_hint(wanted.hint)

    def _make_board(self, wanted: BoardState) -> AnyBoard:
        kind = catalog.terminal_board(wanted.rules.name)
        in_review = wanted.purpose not in ("play", "puzzle")
        board = kind(wanted.rules, wanted.view, wanted.names, self, in_review=in_review)
        self._boards[wanted.key] = board
        self.prepare_board(board)
        if self.is_mounted:
            self._mount_boards()
        return board
