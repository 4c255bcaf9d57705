"""A round of practice: the mistakes of one review, or what is due from the queue."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from textual.widget import Widget
from textual.worker import Worker

from tilenook import catalog
from tilenook.coach.drills import has_more
from tilenook.coach.levels import chosen_level, level_to_ask
from tilenook.coach.practice import Exercise
from tilenook.coach.practice_round import Round, Verdict, what_is_left
from tilenook.core.advice import Card
from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.core.rules import AnyRules
from tilenook.drawing.board import AnyBoard, Board
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, declared, key
from tilenook.drawing.theme import Style
from tilenook.session.engine_jobs import GradeMove, WarmUp
from tilenook.store.drills import Topic
from tilenook.tui.page import HelpTopic, Message, Page, PaintedArea, describe_progress
from tilenook.tui.practice.card import CardView
from tilenook.tui.reviewing import Reviewing

_GUIDE = (
    "Each position is one where a better move was open. Play as you would in a game. Any good move "
    "solves it, and one that beats the game's move earns credit. What you solve at the first try "
    "comes back after a day, and then less and less often."
)


class PracticePage(Page):
    BINDINGS = [
        key("enter", "another_round", "another round"),
        key("enter,space", "next", "next", "Once a position is answered, go on to the next"),
        key("tab", "nudge", "nudge", "Get a nudge. Press it again for the answer"),
        key("tab", "reveal", "answer"),
        key("ctrl+n", "skip", "skip", "Skip this position"),
        BACK,
        HELP,
    ]
    heading = "Practice"

    def __init__(self, source: Topic | Sequence[Exercise]) -> None:
        super().__init__()
        store = self.services.store
        self._topic, self._level = (
            source if isinstance(source, Topic) else None,
            chosen_level(store),
        )
        self._unreviewed = (
            store.reviews.unassessed(self._level, self._topic.game)
            if self._topic and not self._topic.code
            else []
        )
        self.round = Round(store, [] if isinstance(source, Topic) else source)
        self.board: AnyBoard | None = None
        self._card, self._sheet = CardView(self._answer_card), PaintedArea(self._paint_sheet)
        self._comment, self._left = Message(), ""
        self._answered = self._is_busy = self._has_more = False
        self._judging: Worker[None] | None = None
        self._reviewing: Reviewing | None = None
        self.action_another_round() if self._topic else self._pose()

    def body(self) -> Iterable[Widget]:
        return self._card, self._sheet

    def subheading(self) -> str:
        return self.round.place()

    def caption(self) -> Message:
        typed = self.board.caption() if self.board and self.board.active else ""
        return Message(typed) if typed and not self._comment.text else self._comment

    def help_topic(self) -> HelpTopic:
        own = declared(type(self.board)) if self.board else []
        return HelpTopic("Help with practice", _GUIDE, self.own_keys() + own)

    def key_target(self) -> Widget | None:
        if isinstance(self.round.drill, Card) and not self._answered:
            return self._card
        return self.board if self.board and self.board.active else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        drill = self.round.drill
        is_open = bool(drill) and not self._answered
        return {
            "another_round": self._has_more and not drill and not self._is_busy,
            "next": self._answered,
            "nudge": is_open and self.round.can_nudge,
            "reveal": is_open,
            "skip": bool(drill),
        }.get(action, True)

    async def press(self, name: str) -> None:
        """The question gives way to what the board says of a move as it is entered."""
        board = self.board if self.key_target() is self.board else None
        before = board and board.caption()
        await super().press(name)
        if board and board is self.key_target() and board.caption() != before:
            self._comment = Message()

    def action_another_round(self) -> None:
        """When the queue has nothing new, past games are reviewed until it has."""
        assert self._topic
        store = self.services.store
        self._is_busy = bool(self._unreviewed) and not store.drills.has_new(
            self._level, self._topic
        )
        if self._is_busy:
            self.run_worker(self._review_a_game(self._unreviewed.pop(0)))
        else:
            self.round = Round.from_queue(store, self._level, self._topic)
        self._pose()

    def action_next(self) -> None:
        self.round.go_on()
        self._pose()

    action_skip = action_next

    def action_nudge(self) -> None:
        self._show(self.round.ask_for_help())

    action_reveal = action_nudge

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

    def _pose(self) -> None:
        self._stop_judging()
        drill = self.round.drill
        self.board, self._answered, self._comment = None, False, Message()
        if isinstance(drill, Exercise):
            rules = catalog.restore_rules(drill.game, drill.options)
            view = msgspec.convert(drill.view, rules.view_type)
            self.board = catalog.terminal_board(rules.name)(
                rules, view, drill.names, self, in_review=True
            )
            self._show(self.round.question())
            self.run_worker(self._warm_up(rules), group="warming", exclusive=True)
        elif drill:
            self._card.ask(drill)
        elif self._topic:
            self._has_more = has_more(self.services.store, self._level, self._topic)
            self._left = what_is_left(self.services.store, self._level, self._topic)
        self.call_later(self._swap_boards)

    def _show(self, verdict: Verdict) -> None:
        self._stop_judging()
        self._comment, self._answered = (
            Message(verdict.text, verdict.tone),
            verdict.answer is not None,
        )
        board, drill = self.board, self.round.drill
        if board and isinstance(drill, Exercise):
            board.show(board.view, not self._answered)
            if verdict.answer:
                played = None if board.marks_overlap else board.rules.read_move(drill.graded.move)
                board.mark(played, board.rules.read_move(verdict.answer), drill.graded.heat)
        elif verdict.answer:
            self._card.close(verdict.answer)

    def _answer_card(self, answer: str) -> None:
        self._show(self.round.judge_answer(answer))

    async def _swap_boards(self) -> None:
        with self.app.batch_update():
            await self.remove_children([old for old in self.query(Board) if old is not self.board])
            self._card.display = isinstance(self.round.drill, Card)
            self._sheet.display = self.round.drill is None
            if self.board and self.board not in self.children:
                await self.mount(self.board, before=self._card)
        self.update()

    async def _warm_up(self, rules: AnyRules) -> None:
        with suppress(TilenookError):  # The first attempt will tell of it.
            await self.services.engine_client.ask(rules, WarmUp())

    async def _judge(self, board: AnyBoard, move: str) -> None:
        assert isinstance(self.round.drill, Exercise)
        try:
            job = GradeMove(board.view, move, self.round.drill.level)
            tried = await self.services.engine_client.ask(board.rules, job, self._show_progress)
        except TilenookError as error:
            board.show(board.view, True)
            self._comment = Message(str(error), "bad")
        else:
            self._judging = None
            self._show(self.round.judge_move(tried))
        self.update()

    async def _review_a_game(self, game_id: int) -> None:
        try:
            match = catalog.for_review(self.services.store.games.load(game_id)[0])
            self._reviewing = Reviewing(self, match, level_to_ask(match.rules.name, self._level))
            await self._reviewing.run(game_id)
        except TilenookError as error:
            self.show_error(error)
        self._reviewing = None
        self.services.attempt(self.action_another_round)

    def _stop_judging(self) -> None:
        if self._judging:
            self._judging.cancel()
        self._judging = None

    def _show_progress(self, activity: str, share: float) -> None:
        if self._judging:
            self._comment = Message(describe_progress(activity, share), "muted")
            self.update()

    def _paint_sheet(self, canvas: Canvas) -> None:
        if self._reviewing:
            self._reviewing.paint(canvas)
        elif not self._is_busy:
            title = self.round.result()
            theme, y = canvas.theme, canvas.height // 2
            canvas.write(0, y - 1, title, Style(theme.accent, bold=True), canvas.width, "centre")
            canvas.write(0, y + 1, self._left, Style(theme.muted), canvas.width, "centre")
