"""A game in play: the board, whose turn it is, and the keys that every game has."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from textual.timer import Timer
from textual.widget import Widget

from tilenook import catalog
from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.core.text import listed
from tilenook.drawing.board import AnyBoard, Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.store.database import StoreFailed
from tilenook.table.protocol import Table, verdict
from tilenook.tui.engine_work import EngineWork
from tilenook.tui.page import HELP, Message, Page, Sheet

_LEAVE = Key("Esc", "leave", "escape")
_SECONDS_BETWEEN_SAVE_TRIES = 3


class Playing(Page):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        entry = catalog.entry(table.game.name)
        self.heading = entry.title
        self._names = [player.name for player in table.players]
        self._boards: dict[int, AnyBoard] = {
            seat: entry.part("widget").Board(table.game, table.view(seat), self._names, self)
            for seat in table.here
        }
        self._seat = table.turn if table.turn in table.here else table.here[0]
        """Whose board is shown, or is about to be."""
        self._curtain = Sheet(self._paint_curtain)
        self._covered = len(table.here) > 1 and table.turn is not None
        self._work = EngineWork(self, table)
        self._idle_timer: Timer | None = None
        self._warned: str | None = None
        self._absence = ""
        self._read_best_score()
        self._show()

    @property
    def board(self) -> AnyBoard:
        return self._boards[self._seat]

    def body(self) -> Iterable[Widget]:
        return *self._boards.values(), self._curtain

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        self.table.watch(lambda: None if loop.is_closed() else self._wake(loop))
        self._work.start()
        self._restart_idle_timer()
        self.set_interval(_SECONDS_BETWEEN_SAVE_TRIES, self._save_again)
        self._catch_up()

    def on_unmount(self) -> None:
        self.table.close()

    def on_screen_suspend(self) -> None:
        self._work.pause()

    def subheading(self) -> str:
        warning = "NOT SAVED  ·  " if self.table.warning else ""
        return warning + (self.table.absence or self.table.game.variant)

    def caption(self) -> Message:
        table = self.table
        if self._covered:
            return Message()
        if table.outcome.finished:
            won = self._seat in table.outcome.winners or len(table.here) > 1
            return Message(verdict(table), "good" if won else "accent")
        if self._work.activity:
            return Message(self._work.activity, "muted")
        if table.pending:
            return Message("Waiting for the host.", "muted")
        if table.turn is not None and table.turn != self._seat:
            name = self._names[table.turn]
            waiting = f"Enter passes to {name}." if self._must_hand_over else f"Waiting for {name}."
            return Message(f"{self.board.caption()} {waiting}".strip())
        return Message(self.board.caption())

    def keys(self) -> Sequence[Key]:
        if self._covered or self._must_hand_over:
            return Key("Enter", "go on", "enter"), _LEAVE, HELP
        if self.table.outcome.finished:
            ending = Key("r", "review", "r"), Key("n", "new game", "n")
            return *self.board.keys(), *ending, _LEAVE, HELP
        aids = Key("Tab", "hint", "tab"), Key("^Z", "undo", "ctrl+z"), *self._work.keys()
        return *self.board.keys(), *(aids if self.table.offers_help else ()), _LEAVE, HELP

    def handle(self, key: str) -> None:
        self._restart_idle_timer()
        if key in ("enter", "space") and (self._covered or self._must_hand_over):
            self._seat, self._covered = self.table.turn or 0, not self._covered
            self._show()
        elif self._covered or not (self.board.press(key) or self._work.handle(key)):
            self._command(key)

    def paste(self, text: str) -> None:
        if not self._covered:
            self.board.paste(text)

    def play(self, move: Any) -> bool:
        """A person's move."""
        self._work.pause()
        return self.change(lambda: self.table.play(move))

    def dice(self) -> Dice:
        return self.table.dice(self._seat)

    def change(self, change: Callable[[], None]) -> bool:
        """Do something to the table and show what comes of it, or say why it cannot be done."""
        before = self._position()
        try:
            change()
        except TilenookError as error:
            if before != self._position():
                self._show()
            self.complain(error)
            return False
        if before[1] != self.table.turn:
            self.hush()
        self._show()
        return True

    def _position(self) -> tuple[Any, int | None, bool]:
        return self.table.view(self._seat), self.table.turn, self.table.pending

    @property
    def _must_hand_over(self) -> bool:
        return self.table.turn in self.table.here and self.table.turn != self._seat

    def _command(self, key: str) -> None:
        table, finished = self.table, self.table.outcome.finished
        if key in ("escape", "q"):
            self.shell.leave(table)
        elif key in ("?", "f1"):
            self.shell.show_help(table.game.name)
        elif finished and key == "r":
            self.shell.review(table.game_id or 0)
        elif finished and key == "n":
            self.shell.play_again(table)
        elif self._covered:
            return
        elif key in ("u", "ctrl+z", "ctrl+y"):
            self._work.pause()
            self.change(table.redo if key == "ctrl+y" else table.undo)
        elif key == "ctrl+r" and not finished:
            self.confirm("Resign this game?", lambda: self.change(lambda: table.resign(self._seat)))

    def _show(self) -> None:
        table = self.table
        for seat, board in self._boards.items():
            board.display = seat == self._seat and not self._covered
        self._curtain.display = self._covered
        self.board.finished = table.outcome.finished
        self.board.show(table.view(self._seat), table.turn == self._seat and not table.pending)
        if table.outcome.finished:
            self._read_best_score()
        self._work.position_changed()
        self._tell_news()

    def _tell_news(self) -> None:
        table = self.table
        self._names[:] = [player.name for player in table.players]
        if table.absence != self._absence:
            self._absence = table.absence
            everyone = Message(f"{listed(self._names, 'and')} are connected.", "good")
            if not table.outcome.finished:
                self.say(Message(table.absence, "warning") if table.absence else everyone)
        if table.warning != self._warned:
            self._warned = table.warning
            self.say(Message(table.warning or "All is well again.", "warning"))
        self.update()

    def _read_best_score(self) -> None:
        with suppress(StoreFailed):
            game = self.table.game
            self.board.best_score = self.shell.store.scores.best(game.name, game.variant)

    def _wake(self, loop: asyncio.AbstractEventLoop) -> None:
        loop.call_soon_threadsafe(self.call_later, self._catch_up)

    def _catch_up(self) -> None:
        """News that changes no position must not disturb a move that is half made."""
        before, refusal = self._position(), None
        while True:
            try:
                if not self.table.catch_up():
                    break
            except TilenookError as error:
                refusal = error
        if before == self._position():
            self._tell_news()
        else:
            self._said = None
            self._show()
        if refusal:
            self.complain(refusal)

    def _save_again(self) -> None:
        if self.table.warning:
            self._catch_up()

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.stop()
        if self.shell.plan.idle and self.is_running:
            self._idle_timer = self.set_interval(self.shell.plan.idle, self._play_idle_move)

    def _play_idle_move(self) -> None:
        if self.is_active and self.board.active and (move := self.board.idle_move()):
            self.change(lambda: self.table.note_help("autoplay"))
            self.play(move)

    def _paint_curtain(self, canvas: Canvas) -> None:
        look, middle = canvas.look, canvas.height // 2
        name = self._names[self._seat]
        canvas.write(
            0, middle - 1, f"{name}'s turn", Ink(look.accent, bold=True), canvas.width, "centre"
        )
        advice = "Press Enter when only you can see the screen."
        canvas.write(0, middle + 1, advice, Ink(look.text), canvas.width, "centre")
