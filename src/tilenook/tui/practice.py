"""Trying mistakes again: those of one review, or the queue from all past games."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from textual.widget import Widget
from textual.worker import Worker

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.jobs import AppraiseMove, WarmUp
from tilenook.coach.practice import Exercise
from tilenook.coach.review import FAULTS, grade_of
from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.core.game import AnyGame
from tilenook.drawing.board import AnyBoard, Board, Key
from tilenook.tui.engine_work import describe_progress
from tilenook.tui.page import BACK, HELP, Message, Page, Sheet
from tilenook.tui.practice_round import Round
from tilenook.tui.review.help import practice_help

_AIDS = Key("Tab", "reveal", "tab"), Key("^N", "skip", "ctrl+n")


class PracticePage(Page):
    heading = "Practice"

    def __init__(self, exercises: Sequence[Exercise] | None = None) -> None:
        """Without `exercises`, it takes them from the queue."""
        super().__init__()
        self.round = Round(self, exercises, self._pose)
        self.board: AnyBoard | None = None
        self._sheet = Sheet(self.round.paint)
        self._comment = Message()
        self._answered = False
        self._judging: Worker[None] | None = None
        self.round.begin()

    def body(self) -> Iterable[Widget]:
        yield self._sheet

    def subheading(self) -> str:
        return self.round.place()

    def caption(self) -> Message:
        typed = self.board.caption() if self.board and self.board.active else ""
        return Message(typed) if typed and not self._comment.text else self._comment

    def keys(self) -> Sequence[Key]:
        if self.board is None:
            return *self.round.keys(), BACK, HELP
        if self._answered:
            return Key("Enter", "next", "enter"), BACK, HELP
        return *self.board.keys(), *_AIDS, BACK, HELP

    def handle(self, key: str) -> None:
        board = self.board
        if key in ("?", "f1"):
            self.shell.open(practice_help(tuple(board.all_keys) if board else ()))
        elif board is None:
            if not self.round.handle(key):
                super().handle(key)
        elif key == "ctrl+n" or (self._answered and key in ("enter", "space")):
            self.round.go_on()
        elif key == "tab" and not self._answered:
            self.round.settle(solved=False)
            best = self.round.exercise.verdict.best or ""
            self._answer(board, best, Message(f"The best is {wording.short(best)}."))
        elif not (board.active and self._press(board, key)):
            super().handle(key)

    def paste(self, text: str) -> None:
        if self.board and self.board.active:
            self.board.paste(text)

    def play(self, move: Any) -> bool:
        """An attempt."""
        board = self.board
        assert board
        try:
            board.game.check(board.view, move)
        except TilenookError as error:
            self.complain(error)
            return False
        board.show(board.view, False)
        board.mark(move, None)
        self._comment = Message("Thinking.", "muted")
        self._judging = self.run_worker(self._judge(board, board.game.write_move(move)))
        return True

    def dice(self) -> Dice:
        return Dice(0)

    def _press(self, board: AnyBoard, key: str) -> bool:
        """The question gives way to what the board says of a move as it is entered."""
        before = board.caption()
        used = board.press(key)
        if board.active and board.caption() != before:
            self._comment = Message()
        return used

    def _pose(self, exercise: Exercise | None) -> None:
        self._stop_judging()
        self.board, self._answered, self._comment = None, False, Message()
        if exercise:
            game, verdict = catalog.restore_game(exercise.game, exercise.options), exercise.verdict
            view = msgspec.convert(exercise.view, game.view_type)
            board = catalog.entry(game.name).part("widget").Board(game, view, exercise.names, self)
            board.in_review = True
            board.show(view, True)
            self.board = board
            played = f"{exercise.names[verdict.seat]} played {wording.short(verdict.move)} here"
            question = f"{played}, {wording.a_fault(verdict.grade)}. Find a better move."
            self._comment = Message(question, "accent")
            self.run_worker(self._warm_up(game), group="warming", exclusive=True)
        self.call_later(self._swap_boards)

    async def _swap_boards(self) -> None:
        with self.app.batch_update():
            await self.remove_children([old for old in self.query(Board) if old is not self.board])
            self._sheet.display = self.board is None
            if self.board and self.board not in self.children:
                await self.mount(self.board, before=self._sheet)
        self.update()

    async def _warm_up(self, game: AnyGame) -> None:
        with suppress(TilenookError):  # The first attempt will tell of it.
            await self.shell.thinker.ask(game, WarmUp())

    async def _judge(self, board: AnyBoard, move: str) -> None:
        try:
            job = AppraiseMove(board.view, move)
            appraisal = await self.shell.thinker.ask(board.game, job, self._report)
        except TilenookError as error:
            board.show(board.view, True)
            self._comment = Message(str(error), "bad")
        else:
            grade, self._judging = grade_of(appraisal), None
            self.round.settle(solved=grade not in FAULTS)
            if grade in FAULTS:
                board.show(board.view, True)
                text = f"Not {wording.short(move)}: that is {wording.a_fault(grade)}. Try again."
                self._comment = Message(text, "warning")
            else:
                praise = "is near the best" if appraisal.loss else "is the best"
                self._answer(
                    board, move, Message(f"Solved: {wording.short(move)} {praise}.", "good")
                )
        self.update()

    def _answer(self, board: AnyBoard, better: str, opening: Message) -> None:
        self._stop_judging()
        verdict, read = self.round.exercise.verdict, board.game.read_move
        board.show(board.view, False)
        board.mark(read(verdict.move), read(better))
        self._answered = True
        text = f"{opening.text} The game had {wording.short(verdict.move)}. {verdict.reason}"
        self._comment = Message(text, opening.tone)

    def _stop_judging(self) -> None:
        if self._judging:
            self._judging.cancel()
        self._judging = None

    def _report(self, activity: str, share: float) -> None:
        if self._judging:
            self._comment = Message(describe_progress(activity, share), "muted")
            self.update()
