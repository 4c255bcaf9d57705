"""Trying mistakes again: those of one review, or the queue from all past games."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from textual.widget import Widget
from textual.worker import Worker

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.practice import Exercise
from tilenook.coach.review import FAULTS, grade_of
from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.core.rules import AnyRules
from tilenook.drawing.board import AnyBoard, Board
from tilenook.drawing.keys import BACK, HELP, declared, key
from tilenook.session.engine_jobs import AppraiseMove, WarmUp
from tilenook.tui.page import HelpTopic, Message, Page, PaintedArea, describe_progress
from tilenook.tui.practice_round import Round

_GUIDE = (
    "Each position is one where a better move was open. Play as you would in a game: any move "
    "near the best is accepted. One that you solve at the first try leaves the practice queue, "
    "and the others come back."
)


class PracticePage(Page):
    BINDINGS = [
        key("enter", "another_round", "another round"),
        key("enter,space", "next", "next", "Once a position is answered, go on to the next"),
        key("tab", "reveal", "reveal", "Reveal the answer"),
        key("ctrl+n", "skip", "skip", "Skip this position"),
        BACK,
        HELP,
    ]
    heading = "Practice"

    def __init__(self, exercises: Sequence[Exercise] | None = None) -> None:
        """Without `exercises`, it takes them from the queue."""
        super().__init__()
        self.round = Round(self, exercises, self._pose)
        self.board: AnyBoard | None = None
        self._between = PaintedArea(self.round.paint)
        self._comment = Message()
        self._answered = False
        self._judging: Worker[None] | None = None
        self.round.begin()

    def body(self) -> Iterable[Widget]:
        yield self._between

    def subheading(self) -> str:
        return self.round.place()

    def caption(self) -> Message:
        typed = self.board.caption() if self.board and self.board.active else ""
        return Message(typed) if typed and not self._comment.text else self._comment

    def help_topic(self) -> HelpTopic:
        own = declared(type(self.board)) if self.board else []
        return HelpTopic("Help with practice", _GUIDE, self.own_keys() + own)

    def key_target(self) -> AnyBoard | None:
        return self.board if self.board and self.board.active else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "another_round": self.board is None and self.round.has_more,
            "next": self._answered,
            "reveal": bool(self.board) and not self._answered,
            "skip": bool(self.board),
        }.get(action, True)

    async def press(self, name: str) -> None:
        """The question gives way to what the board says of a move as it is entered."""
        board = self.key_target()
        before = board and board.caption()
        await super().press(name)
        if board and board is self.key_target() and board.caption() != before:
            self._comment = Message()

    def action_another_round(self) -> None:
        self.round.begin()

    def action_next(self) -> None:
        self.round.go_on()

    action_skip = action_next

    def action_reveal(self) -> None:
        assert self.board
        self.round.settle(solved=False)
        best = self.round.exercise.graded.best or ""
        self._answer(self.board, best, Message(f"The best is {wording.short(best)}."))

    def paste(self, text: str) -> None:
        if self.board and self.board.active:
            self.board.paste(text)

    def play(self, move: Any) -> bool:
        """An attempt."""
        board = self.board
        assert board
        try:
            board.rules.check(board.view, move)
        except TilenookError as error:
            self.show_error(error)
            return False
        board.show(board.view, False)
        board.mark(move, None)
        self._comment = Message("Thinking.", "muted")
        self._judging = self.run_worker(self._judge(board, board.rules.write_move(move)))
        return True

    def dice(self) -> Dice:
        return Dice(0)

    def _pose(self, exercise: Exercise | None) -> None:
        self._stop_judging()
        self.board, self._answered, self._comment = None, False, Message()
        if exercise:
            rules, graded = catalog.restore_rules(exercise.game, exercise.options), exercise.graded
            view = msgspec.convert(exercise.view, rules.view_type)
            board = catalog.spec(rules.name).board()(
                rules, view, exercise.names, self, in_review=True
            )
            board.show(view, True)
            self.board = board
            played = f"{exercise.names[graded.seat]} played {wording.short(graded.move)} here"
            question = f"{played}, {wording.a_fault(graded.grade)}. Find a better move."
            self._comment = Message(question, "accent")
            self.run_worker(self._warm_up(rules), group="warming", exclusive=True)
        self.call_later(self._swap_boards)

    async def _swap_boards(self) -> None:
        with self.app.batch_update():
            await self.remove_children([old for old in self.query(Board) if old is not self.board])
            self._between.display = self.board is None
            if self.board and self.board not in self.children:
                await self.mount(self.board, before=self._between)
        self.update()

    async def _warm_up(self, rules: AnyRules) -> None:
        with suppress(TilenookError):  # The first attempt will tell of it.
            await self.services.engine_client.ask(rules, WarmUp())

    async def _judge(self, board: AnyBoard, move: str) -> None:
        try:
            job = AppraiseMove(board.view, move)
            appraisal = await self.services.engine_client.ask(board.rules, job, self._show_progress)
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
        graded, read = self.round.exercise.graded, board.rules.read_move
        board.show(board.view, False)
        board.mark(read(graded.move), read(better))
        self._answered = True
        text = f"{opening.text} The game had {wording.short(graded.move)}. {graded.reason}"
        self._comment = Message(text, opening.tone)

    def _stop_judging(self) -> None:
        if self._judging:
            self._judging.cancel()
        self._judging = None

    def _show_progress(self, activity: str, share: float) -> None:
        if self._judging:
            self._comment = Message(describe_progress(activity, share), "muted")
            self.update()
