"""Going through a saved game: a plain replay, or with the coach's review."""

from collections.abc import Iterable
from math import copysign

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.core.text import sentences
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.screens.base import Command
from tilenook.screens.candidates import Lay
from tilenook.screens.parts import BoardState, Message
from tilenook.screens.review import (
    Follow,
    GoTo,
    PlayOn,
    ReviewScreen,
    ReviewState,
    StepBy,
    ToMistake,
)
from tilenook.tui.list_view import LIST_KEYS
from tilenook.tui.page import MIN_SIZE, HelpTopic, PaintedArea, describe_progress, paint_progress
from tilenook.tui.review.candidates import CandidateList
from tilenook.tui.review.lessons import Lessons
from tilenook.tui.review.overview import Overview
from tilenook.tui.screen_page import ScreenPage

_STRIP_ROWS = 7, 6, 5
_ROWS_ROUND_A_BOARD = 3
_GUIDE = N_(
    "The coach judges each move from what its player could see, and compares it with the best "
    "move there. Accuracy runs from 0 to 100. Forced moves are not graded. "
    "Click a word on a board to see what it means."
)


class ReviewPage(ScreenPage[ReviewState]):
    BINDINGS = [
        *LIST_KEYS,
        key("enter,space", "show_chosen", N_("show")),
        legend(
            "←→",
            "StepBy",
            N_("step"),
            N_("Step through the moves. PgUp and PgDn leap, Home and End too"),
        ),
        key("left,h", "StepBy(-1)"),
        key("right,l,space", "StepBy(1)"),
        key("pageup", "leap(-0.05)"),
        key("pagedown", "leap(0.05)"),
        key("home", "leap(-1)"),
        key("end", "leap(1)"),
        legend(
            "↑↓", "ToMistake", N_("mistakes"), N_("Go to the mistake before or after this move")
        ),
        key("up,k", "ToMistake(False)"),
        key("down,j", "ToMistake(True)"),
        key(
            "enter", "swap_marks", N_("better"), N_("Show the better move, or the played one again")
        ),
        key(
            "c",
            "candidates",
            N_("options"),
            N_("List the best moves. A digit lays one on the board"),
        ),
        *(key(str(number), f"Lay({number - 1})") for number in range(8)),
        key("tab", "to_graph", N_("graph"), N_("Go round the lessons, the graph and the board")),
        key("tab", "to_board", N_("board")),
        key("tab", "to_lessons", N_("lessons")),
        key("escape", "close_list"),
        key("escape", "back_to_lessons", N_("back")),
        key("r", "review", N_("review"), N_("In a replay, start the review")),
        key("t", "retry_from_list", N_("retry")),
        key("e", "learn_from_list", N_("lesson")),
        key("e", "learn", help=N_("Take the lesson for the costliest habit")),
        key("t", "retry", help=N_("Try the worst moves again, with the answers hidden")),
        key("p", "play_on", help=N_("Play on from here, as a new game that is marked as helped")),
        key("a", "analyse", help=N_("Open this turn on the analysis board")),
        key("s", "follow", help=N_("Follow another player, or everyone")),
        key("g", "Rematch", help=N_("Play again with the same options")),
        BACK,
        HELP,
    ]

    def __init__(self, controller: ReviewScreen) -> None:
        super().__init__(controller)
        self._overview: Overview | None = None
        self._lessons: Lessons | None = None
        self._sheet: Lessons | Overview | CandidateList | None = None
        """What shows when the board does not."""
        self._on_board = bool(self.state.review_address) or "move" in controller.query
        self._main, self._strip = PaintedArea(self._paint_main), PaintedArea(self._paint_strip)

    def body(self) -> Iterable[Widget]:
        return self._strip, self._main

    def show(self, state: ReviewState) -> None:
        if state.summary and not (self._lessons and self._lessons.summary is state.summary):
            was_graph = isinstance(self._sheet, Overview)
            self._overview = Overview(state, state.summary, self.services.send_key)
            self._lessons = Lessons(state.summary, state.names)
            self._sheet = self._overview if was_graph else self._lessons
        self._on_board = self._on_board or not (state.summary or state.reviewing)
        super().show(state)
        self._main.display = not self._on_board
        self._fit_strip()

    def board_to_show(self) -> BoardState | None:
        return self.state.board if self._on_board else None

    def send(self, command: Command) -> bool:
        self._on_board = self._on_board or isinstance(command, GoTo | StepBy | ToMistake | Lay)
        return super().send(command)

    def on_resize(self, event: events.Resize) -> None:
        self._fit_strip()

    def subheading(self) -> str:
        return self.state.heading if self._on_board else self.state.variant

    def caption(self) -> Message:
        state = self.state
        if self._on_board and state.reviewing:
            return Message(describe_progress(state.reviewing), "muted")
        if self._on_board:
            return state.comment
        if state.summary is None or isinstance(self._sheet, CandidateList):
            return Message()
        warning = Message(sentences(*state.summary.warnings), "warning")
        return warning if warning.text else Message(state.summary.level_note, "muted")

    def help_topic(self) -> HelpTopic:
        left_out = [name for name in ("analyse", "follow") if not self.conditions()[name]]
        keys = [each for each in self.own_keys() if each.action not in left_out]
        luck = self.state.summary.luck_note if self.state.summary else ""
        return HelpTopic(_("Help with reviews"), sentences(_(_GUIDE), luck), keys)

    def conditions(self) -> dict[str, object]:
        state, sheet = self.state, None if self._on_board else self._sheet
        lesson = state.summary and state.summary.lesson_address
        is_listing = sheet and sheet.chosen is not None
        has_options = self.board and Lay in state.actions
        return {
            "choose": is_listing,
            "show_chosen": is_listing,
            "leap": StepBy in state.actions,
            "ToMistake": not is_listing,
            "swap_marks": has_options and self.board and self.board.marks_overlap,
            "candidates": has_options,
            "Lay": has_options or isinstance(sheet, CandidateList),
            "close_list": isinstance(sheet, CandidateList),
            "back_to_lessons": self._on_board and self._lessons,
            "to_graph": isinstance(sheet, Lessons),
            "to_board": not self._on_board,
            "to_lessons": not state.review_address,
            "review": state.review_address,
            "retry": state.retry_address,
            "retry_from_list": state.retry_address and not self._on_board,
            "learn": lesson,
            "learn_from_list": lesson and isinstance(sheet, Lessons),
            "play_on": PlayOn in state.actions,
            "analyse": state.analysis_address,
            "follow": Follow in state.actions,
        }

    def action_choose(self, step: int) -> None:
        assert self._sheet
        self._sheet.move(step)

    def action_show_chosen(self) -> None:
        assert self._sheet
        command = Lay if isinstance(self._sheet, CandidateList) else GoTo
        self.send(command(self._sheet.chosen or 0))

    def action_candidates(self) -> None:
        assert self.state.candidates
        self._open(CandidateList(self.state.heading, self.state.candidates, self.services.send_key))

    def action_swap_marks(self) -> None:
        self.send(Lay(-1 if self.state.candidates and self.state.candidates.laid >= 0 else 0))

    def action_leap(self, share: float) -> None:
        self.send(StepBy(int(copysign(max(abs(share) * (self.state.moves + 1), 5), share))))

    def action_to_board(self) -> None:
        self._on_board = True
        self.draw()

    action_close_list = action_to_board

    def action_to_graph(self) -> None:
        self._open(self._overview)

    def action_to_lessons(self) -> None:
        self._open(self._lessons)

    def action_back_to_lessons(self) -> None:
        """Or to the graph, if the position was chosen there."""
        self._open(self._sheet if isinstance(self._sheet, Overview) else self._lessons)

    def action_review(self) -> None:
        self.services.go(self.state.review_address, instead=True)

    def action_retry(self) -> None:
        self.services.go(self.state.retry_address)

    action_retry_from_list = action_retry

    def action_learn(self) -> None:
        assert self.state.summary
        self.services.go(self.state.summary.lesson_address)

    action_learn_from_list = action_learn

    def action_play_on(self) -> None:
        self.send(PlayOn(self.state.at))

    def action_analyse(self) -> None:
        self.services.go(self.state.analysis_address)

    def action_follow(self) -> None:
        order = [None, *range(len(self.state.names)), None]
        self.send(Follow(seat := order[order.index(self.state.followed) + 1]))
        told = _("Following everyone.") if seat is None else _("Following {name}.")
        self.say(told.format(name=self.state.names[seat or 0]))

    def _go_to(self, at: int) -> None:
        self.send(GoTo(at))

    def _open(self, sheet: Lessons | Overview | CandidateList | None) -> None:
        self._sheet, self._on_board = sheet, False
        self.draw()

    def _fit_strip(self) -> None:
        """The graph stands over the board only if that leaves it as large as in the game."""
        size, rows = self.app.size, 0
        if (board := self.board) and self._overview:
            room = size - (0, _ROWS_ROUND_A_BOARD)
            spare = (rows for rows in _STRIP_ROWS if size.height - rows >= MIN_SIZE.height)
            rows = next((n for n in spare if board.scale(room - (0, n)) == board.scale(room)), 0)
        self._strip.styles.height, self._strip.display = rows, rows > 0

    def _paint_strip(self, canvas: Canvas) -> None:
        if self._overview:
            area = Region(2, 0, canvas.width - 4, canvas.height)
            self._overview.graph.paint(canvas, area, self.state.at, self._go_to)

    def _paint_main(self, canvas: Canvas) -> None:
        if self._sheet:
            self._sheet.paint(canvas, self._go_to)
        elif self.state.reviewing:
            paint_progress(canvas, self.state.headline, self.state.reviewing)
