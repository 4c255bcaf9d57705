"""Going through a saved game: a plain replay, or with the coach's review."""

from collections.abc import Iterable
from typing import Any

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.coach import review_cache, wording
from tilenook.coach.levels import level_for
from tilenook.coach.practice import exercises_from, play_on
from tilenook.coach.review import GradedMove, Review
from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.core.match import AnyMatch
from tilenook.drawing.board import AnyBoard
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.theme import Style
from tilenook.session.local import LocalSession
from tilenook.tui.list_view import LIST_KEYS
from tilenook.tui.page import MIN_SIZE, HelpTopic, Message, Page, PaintedArea, describe_progress
from tilenook.tui.practice.page import PracticePage
from tilenook.tui.review.candidates import Candidates
from tilenook.tui.review.cursor import Cursor
from tilenook.tui.review.lessons import Lessons
from tilenook.tui.review.overview import Overview, mover
from tilenook.tui.reviewing import HelpGuard, Reviewing, open_saved, with_word_list

_STRIP_ROWS = 7, 6, 5
_ROWS_ROUND_A_BOARD = 3
_GUIDE = (
    "The coach judges each move from what its player could see, and compares it with the best "
    f"move there. Accuracy runs from 0 to 100. {wording.LUCK} Forced moves are not graded. "
    "Click a word on a board to see what it means."
)


class ReviewPage(Page):
    BINDINGS = [
        key("enter,space,left,right,up,down,s,p", "uncover", "replay"),
        *LIST_KEYS,
        key("enter,space", "show_chosen", "show"),
        legend(
            "←→", "step", "step", "Step through the moves. PgUp and PgDn leap, Home and End too"
        ),
        key("left,h", "step(-1)"),
        key("right,l,space", "step(1)"),
        key("pageup", "leap(-0.05)"),
        key("pagedown", "leap(0.05)"),
        key("home", "leap(-1)"),
        key("end", "leap(1)"),
        legend("↑↓", "to_fault", "mistakes", "Go to the mistake before or after this move"),
        key("up,k", "to_fault(False)"),
        key("down,j", "to_fault(True)"),
        key("enter", "swap_marks", "better", "Show the better move, or the played one again"),
        key("c", "candidates", "options", "List the best moves. 1 to 6 lay one on the board"),
        *(key(str(number), f"lay({number - 1})") for number in range(7)),
        key("tab", "to_graph", "graph", "Go round the lessons, the graph and the board"),
        key("tab", "to_board", "board"),
        key("tab", "to_lessons", "lessons"),
        key("escape", "close_list"),
        key("escape", "back_to_lessons", "back"),
        key("r", "review", "review", "In a replay, start the review"),
        key("t", "retry_from_list", "retry"),
        key("t", "retry", help="Try the worst moves again, with the answers hidden"),
        key("p", "play_on", help="Play on from here, as a new game that is marked as helped"),
        key("a", "analyse", help="Open this turn on the analysis board"),
        key("s", "follow", help="Follow another player, or everyone"),
        BACK,
        HELP,
    ]

    def __init__(self, game_id: int, *, judged: bool = True) -> None:
        super().__init__()
        self.match, self._game_id, self._people = open_saved(self.services, game_id)
        rules, self._spec = self.match.rules, catalog.spec(self.match.rules.name)
        self._names = [player.name for player in self.match.header.players]
        self.cursor = Cursor(self.match, self._people[0] if len(self._people) == 1 else None)
        self._help = HelpGuard(self, self.match, self._game_id)
        self.review: Review | None = None
        self._overview: Overview | None = None
        self._lessons: Lessons | None = None
        self._sheet: Lessons | Overview | Candidates | None = None
        """What shows when the board does not."""
        self._laid = -1
        """Which suggestion is on the board, in place of the move that was played."""
        self._asked = level_for(self.services.store, rules.name, self._game_id or 0)
        self._units = wording.units_of(rules)
        self._reviewing: Reviewing | None = None
        self._on_board, self._is_tall = True, False
        self._boards: list[AnyBoard] = [
            catalog.terminal_board(self._spec.name)(
                rules, self.match.view(seat), self._names, self, in_review=True
            )
            for seat in range(rules.seats)
        ]
        self._main, self._strip = PaintedArea(self._paint_main), PaintedArea(self._paint_strip)
        if judged:
            self.action_review()
        self._show()

    def body(self) -> Iterable[Widget]:
        return self._strip, *self._boards, self._main

    def on_resize(self, event: events.Resize) -> None:
        """The graph stands over the board only if that leaves it as large as in the game."""
        room, scale = event.size - (0, _ROWS_ROUND_A_BOARD), self._boards[0].scale
        spare = (rows for rows in _STRIP_ROWS if event.size.height - rows >= MIN_SIZE.height)
        rows = next((rows for rows in spare if scale(room - (0, rows)) == scale(room)), 0)
        self._strip.styles.height, self._is_tall = rows, rows > 0
        self._show()

    def subheading(self) -> str:
        if not self._shows_board:
            return self._spec.scoring.name_variant(self.match.rules.variant)
        if (step := self.cursor.step) is None:
            return "The last position"
        rules, move = self.match.rules, self.match.rules.read_move(step.move)
        turn = self._spec.coach.name_turn(step.before, move, step.number)
        name = wording.short(self._spec.coach.name_move(rules, step.before, move))
        turn += f" of {self.match.moves:,}" * self._spec.coach.turns_are_moves
        return f"{turn}  ·  {mover(self._names, step.seat)}{name}"

    def caption(self) -> Message:
        if not self._shows_board:
            if self.review is None or isinstance(self._sheet, Candidates):
                return Message()
            if warnings := wording.warnings(self.match, self.review):
                return Message(" ".join(warnings), "warning")
            return Message(wording.level_note(self.match, self.review), "muted")
        if self._reviewing:
            return Message(describe_progress(*self._reviewing.activity), "muted")
        if (step := self.cursor.step) is None:
            return Message(wording.headline(self.match), "accent")
        note = f"Note: {step.note}" if step.note else ""
        if (graded := self._graded) is None:
            return Message(note)
        if self._laid >= 0:
            return Message(
                wording.candidate_line(wording.suggestions(graded)[self._laid], self._units), "good"
            )
        told = wording.explanation(graded, self._units)
        text = " ".join(filter(None, (told, graded.objection, note, wording.expert_note(graded))))
        if graded.is_fault:
            return Message(text, "bad" if graded.grade == "blunder" else "warning")
        return Message(text)

    def help_topic(self) -> HelpTopic:
        keys = [each for each in self.own_keys() if self._game_has(each.action)]
        return HelpTopic("Help with reviews", _GUIDE, keys)

    def _game_has(self, action: str) -> bool:
        offered = {"analyse": bool(self._spec.analysis), "follow": len(self._names) > 1}
        return offered.get(action, True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        started = bool(self.review or self._reviewing)
        if self._covered:
            return action in ("uncover", "review", "back", "help")
        sheet = None if self._on_board else self._sheet
        listing = sheet is not None and sheet.chosen is not None
        has_options = self._on_board and bool(self._graded and self._graded.candidates)
        return {
            "uncover": False,
            "choose": listing,
            "show_chosen": listing,
            "to_fault": bool(self.review) and not listing,
            "swap_marks": has_options and self._boards[0].marks_overlap,
            "candidates": has_options,
            "lay": has_options or isinstance(sheet, Candidates),
            "close_list": isinstance(sheet, Candidates),
            "back_to_lessons": self._on_board and bool(self._lessons),
            "to_graph": isinstance(sheet, Lessons),
            "to_board": started and not self._on_board,
            "to_lessons": started,
            "review": not started,
            "retry": bool(self.review),
            "retry_from_list": bool(self.review) and not self._on_board,
        }.get(action, self._game_has(action))

    def action_uncover(self) -> None:
        self._help.allow(self._show)

    def action_choose(self, step: int) -> None:
        assert self._sheet
        self._sheet.move(step)

    def action_show_chosen(self) -> None:
        assert self._sheet
        chosen = self._sheet.chosen or 0
        self.action_lay(chosen) if isinstance(self._sheet, Candidates) else self.go_to(chosen)

    def action_candidates(self) -> None:
        assert self._graded
        self._open(Candidates(self._graded, self._units, self.services.send_key))

    def action_lay(self, index: int) -> None:
        if self._graded and index < len(wording.suggestions(self._graded)):
            self._laid, self._on_board = index, True
            self._show()

    def action_swap_marks(self) -> None:
        self.action_lay(0 if self._laid < 0 else -1)

    def action_step(self, moves: int) -> None:
        self.go_to(self.cursor.after(moves))

    def action_leap(self, share: float) -> None:
        self.action_step(self.cursor.leap(share))

    def action_to_fault(self, forwards: bool) -> None:
        assert self.review
        seats = self.cursor.seats
        faults = [m.number - 1 for m in self.review.moves if m.is_finding and m.seat in seats]
        if not self.cursor.jump(faults, forwards=forwards):
            self.say(f"There is no {'later' if forwards else 'earlier'} mistake.")
        self.go_to(self.cursor.at)

    def action_to_board(self) -> None:
        self.go_to(self.cursor.at)

    action_close_list = action_to_board

    def action_to_graph(self) -> None:
        self._open(self._overview)

    def action_to_lessons(self) -> None:
        self._open(self._lessons)

    def action_back_to_lessons(self) -> None:
        """Or to the graph, if the position was chosen there."""
        self._open(self._sheet if isinstance(self._sheet, Overview) else self._lessons)

    def action_review(self) -> None:
        self._help.allow(lambda: with_word_list(self, self.match, self._start_review))

    def action_retry(self) -> None:
        assert self.review
        if exercises := exercises_from(self.match, self.review, self.cursor.seats):
            self.services.open(PracticePage(exercises))
        else:
            self.say("There is no mistake to try again.")

    action_retry_from_list = action_retry

    def action_play_on(self) -> None:
        def branch_off() -> None:
            people = self._people or [self.cursor.seat]
            branch = play_on(self.match, self.cursor.at, people, self.services.names[0])
            self.services.play(LocalSession(self.services.store, branch))

        self._help.allow(branch_off)

    def action_analyse(self) -> None:
        def analyse(match: AnyMatch) -> None:
            self.services.analyse(self._spec.name, match, self.cursor.at)

        self._help.allow(lambda: with_word_list(self, self.match, analyse))

    def action_follow(self) -> None:
        def follow_next() -> None:
            order = [None, *range(len(self._names)), None]
            self.cursor.follow(seat := order[order.index(self.cursor.followed) + 1])
            self.say(f"Following {'everyone' if seat is None else self._names[seat]}.")
            self._sum_up()

        self._help.allow(follow_next)

    def go_to(self, at: int) -> None:
        self.cursor.go_to(at)
        self._on_board, self._laid = True, -1
        self._show()

    def play(self, move: Any) -> bool:
        return False

    def dice(self) -> Dice:
        return self.match.dice(self.cursor.seat)

    @property
    def _graded(self) -> GradedMove | None:
        return self.review.moves[self.cursor.at] if self.review and self.cursor.step else None

    def _open(self, sheet: Lessons | Overview | Candidates | None) -> None:
        self._sheet, self._on_board = sheet, False
        self._show()

    @property
    def _covered(self) -> bool:
        """While secrets are live, only a lone player's own view is free to look at."""
        return self.cursor.followed is None and len(self._names) > 1 and self._help.must_ask

    @property
    def _shows_board(self) -> bool:
        return self._on_board and not self._covered

    def _start_review(self, match: AnyMatch) -> None:
        self.match = match
        self._on_board = self.cursor.has_moved  # A replay that is under way keeps its place.
        self.review = review_cache.cached_review(
            self.services.store, self._game_id, self.match, self._asked
        )
        if self.review is None:
            self._reviewing = Reviewing(self, self.match, self._asked)
            self.run_worker(self._judge(self._reviewing))
        self._sum_up()

    async def _judge(self, reviewing: Reviewing) -> None:
        try:
            self.review = await reviewing.run(self._game_id)
        except TilenookError as error:
            self._on_board = True
            self.show_error(error)
        self._reviewing = None
        self._sum_up()

    def _sum_up(self) -> None:
        if self.review:
            seats = (
                wording.people(self.match) if self.cursor.followed is None else self.cursor.seats
            )
            was_graph = isinstance(self._sheet, Overview)
            self._overview = Overview(
                self.review, self._names, seats, self._units, self.services.send_key
            )
            self._lessons = Lessons(self.match, self.review, seats[0])
            self._sheet, self._laid = self._overview if was_graph else self._lessons, -1
        self._show()

    def _show(self) -> None:
        cursor, read = self.cursor, self.match.rules.read_move
        kind = "review" if self.review or self._reviewing else "replay"
        self.heading = f"{self._spec.title} {kind}"
        for seat, board in enumerate(self._boards):
            board.display = self._shows_board and seat == cursor.seat
        self._main.display = not self._shows_board
        self._strip.display = self._shows_board and self._is_tall and bool(self._overview)
        board = self._boards[cursor.seat]
        board.show(cursor.view, False)
        graded = self._graded
        if graded and self._laid >= 0:
            board.mark(None, read(wording.suggestions(graded)[self._laid].move), graded.heat)
        elif cursor.step:
            better = read(graded.best) if graded and graded.best and graded.cost else None
            board.mark(read(cursor.step.move), better, graded.heat if graded else b"")
        self.update()

    def _paint_strip(self, canvas: Canvas) -> None:
        if self._overview:
            area = Region(2, 0, canvas.width - 4, canvas.height)
            self._overview.graph.paint(canvas, area, self.cursor.at, self.go_to)

    def _paint_main(self, canvas: Canvas) -> None:
        if self._sheet:
            self._sheet.paint(canvas, self.go_to)
        elif self._reviewing:
            self._reviewing.paint(canvas)
        else:
            text = "This game is not over, and a replay shows every player's secrets."
            canvas.write(
                0, canvas.height // 2, text, Style(canvas.theme.text), canvas.width, "centre"
            )
