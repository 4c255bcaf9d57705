"""The analysis board: a position, its best moves, and one's own among them."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len
from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.analysis import Analysis, Row
from tilenook.core.chance import Dice
from tilenook.core.errors import BadInput, TilenookError, without_tip
from tilenook.core.settings import Setting
from tilenook.drawing.board import AnyBoard, Board
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, declared, key, legend
from tilenook.drawing.theme import Style
from tilenook.session.engine_jobs import CompareMoves
from tilenook.tui.form import Form
from tilenook.tui.list_view import ListView
from tilenook.tui.page import HelpTopic, Message, Page, describe_progress

_GUIDE = (
    "The list has the best moves for the player to move, judged from what that player can see. "
    "A * marks the game's move, and a + one of yours. Press Tab to make a move of your own, and "
    "see it ranked. Paste a position at any time to open it. Nothing here changes the game."
)
_MARKS = {"played": "*", "tried": "+", "": " "}


class AnalysisPage(Page):
    """The keys are the list's until Tab gives them to the board."""

    BINDINGS = [
        legend("↑↓", "choose", help="Lay a move of the list on the board"),
        key("up,k", "choose(-1)"),
        key("down,j", "choose(1)"),
        key("enter,space", "play_on", "play", "Play that move, and see the position after it"),
        legend("←→", "step", "step", "Go back a step, or on through the game"),
        key("left,h", "step(-1)"),
        key("right,l", "step(1)"),
        key("tab", "to_board", "try", "Make a move of your own. Tab again leaves the board"),
        key("tab,escape", "to_list", "list"),
        key("s", "set_hands", "set", "Set what each player holds"),
        key("d", "fill_hands", "draw", "Draw at random whatever the players lack"),
        key("c", "copy", "copy", "Copy the position as text, and show it"),
        key(
            "p,ctrl+v",
            "ask_for_position",
            footer="paste",
            help="To open a position, paste it with your terminal's own key",
        ),
        BACK,
        HELP,
    ]

    def __init__(self, analysis: Analysis) -> None:
        super().__init__()
        self.analysis, self.heading = analysis, f"{analysis.spec.title} analysis"
        self._units, self._rows = wording.units_of(analysis.rules), ListView(self.services.send_key)
        self._is_typing, self._failure, self._activity = False, "", ("", 0.0)
        self._board_is_for: object = None
        self._warned: list[str] = []
        self.board: AnyBoard
        self._show_position()

    def body(self) -> Iterable[Widget]:
        yield self.board

    def reload(self) -> None:
        if self.analysis.place != self._shown:
            self._show_position()

    def subheading(self) -> str:
        return self.analysis.heading

    def caption(self) -> Message:
        if self._is_typing:
            typed = self.board.caption()
            return (
                Message(typed)
                if typed != self._idle_caption
                else Message("Make a move, to see it ranked.", "accent")
            )
        if self._failure:
            return Message(self._failure, "bad")
        if row := self._chosen:
            told = self.analysis.tell(row, with_facts=True)
            return Message(told, "good" if row is self.analysis.rows[0] else "text")
        if obstacle := self.analysis.obstacle:
            return Message(obstacle, "accent")
        activity, share = self._activity
        return Message(describe_progress(activity or "Thinking", share), "muted")

    def help_topic(self) -> HelpTopic:
        keys = self.own_keys() + declared(type(self.board))
        return HelpTopic(
            "Help with analysis", f"{_GUIDE} Rules: {self.analysis.rules.variant}.", keys
        )

    def key_target(self) -> Widget | None:
        return self.board if self._is_typing else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._is_typing:
            return action in ("to_list", "help")
        return {
            "choose": bool(self._chosen),
            "play_on": bool(self._chosen),
            "to_board": not self.analysis.obstacle,
            "to_list": False,
            "set_hands": self.analysis.turn is not None,
            "fill_hands": self.analysis.has_short_hand,
        }.get(action, True)

    def action_choose(self, step: int) -> None:
        self._rows.move(step)
        self._mark()

    def action_play_on(self) -> None:
        assert self._chosen
        self.analysis.play(self._chosen.candidate.move)
        self._show_position()

    def action_step(self, way: int) -> None:
        analysis = self.analysis
        if way < 0 and analysis.can_go_back:
            analysis.back()
        elif way > 0 and analysis.can_go_forward:
            analysis.forward()
        elif way > 0 and self._chosen:
            self.say("The game does not go on from here. Enter plays the chosen move.")
        self.reload()

    def action_to_board(self) -> None:
        self._is_typing = True
        self._mark()
        self._idle_caption = self.board.caption()

    def action_to_list(self) -> None:
        self._is_typing = False
        self._mark()

    def action_set_hands(self) -> None:
        self.services.open(HandsForm(self.analysis))

    def action_fill_hands(self) -> None:
        self.analysis.fill_hands()
        self._show_position()

    def action_copy(self) -> None:
        """Not every terminal lets a program copy, so the text is shown too."""
        self.app.copy_to_clipboard(self.analysis.text)
        self.say(f"Copied: {self.analysis.text}")

    def action_ask_for_position(self) -> None:
        self.say(
            f"Paste a position in {self.analysis.words.notation}, with your terminal's own key."
        )

    def paste(self, text: str) -> None:
        self._said = None  # As any key would, since it may be an earlier paste's refusal.
        if self._is_typing and len(text.split()) <= 2:
            self.board.paste(text)
            return
        try:
            self.analysis.paste(text)
        except BadInput as error:
            raise BadInput(without_tip(error)) from None
        self._show_position()

    def play(self, move: Any) -> bool:
        """An attempt."""
        try:
            self.analysis.attempt(self.analysis.rules.write_move(move))
        except TilenookError as error:
            self.show_error(error)
            return False
        self._show_position()
        return True

    def dice(self) -> Dice:
        return Dice(0)

    def update(self) -> None:
        if self._chosen is not self._marked:  # A click chooses a row without any action.
            self._mark()
        super().update()

    @property
    def _chosen(self) -> Row | None:
        return self.analysis.rows[self._rows.index] if self.analysis.rows else None

    def _show_position(self) -> None:
        analysis = self.analysis
        self._shown, self._is_typing, self._failure = analysis.place, False, ""
        if (wanted := (analysis.rules.options, analysis.names)) != self._board_is_for:
            if self._board_is_for:
                self.call_later(self._swap_boards)
            self._board_is_for = wanted
            self.board = catalog.terminal_board(analysis.spec.name)(
                analysis.rules, analysis.view, analysis.names, self, in_review=True
            )
            self.board.side = self._paint_list
        self._mark()
        self.workers.cancel_group(self, "ranking")
        if not analysis.obstacle:
            self._activity = "", 0
            self.run_worker(self._rank, group="ranking")  # type: ignore[arg-type]

    def _mark(self) -> None:
        self._marked = row = self._chosen
        self.board.show(self.analysis.view, self._is_typing)
        if row and not self._is_typing:
            move = self.analysis.rules.read_move(row.candidate.move)
            self.board.mark(move if row.label == "played" else None, move)

    async def _swap_boards(self) -> None:
        with self.app.batch_update():
            if self.board not in self.children:
                await self.mount(self.board, after="#title")
            await self.remove_children([old for old in self.query(Board) if old is not self.board])
        self.update()

    async def _rank(self) -> None:
        analysis, place = self.analysis, self.analysis.place
        job = CompareMoves(analysis.view, analysis.wanted)
        try:
            found = await self.services.engine_client.ask(analysis.rules, job, self._show_progress)
        except TilenookError as error:
            self._failure = str(error)
        else:
            if analysis.place is place:
                analysis.take(found)
                self._rows.resize(len(analysis.rows))
                self._rows.index = analysis.first_row
                if (warnings := analysis.warnings) not in ([], self._warned):
                    self._warned = warnings
                    self.say(Message(" ".join(warnings), "warning"))
        self.update()

    def _show_progress(self, activity: str, share: float) -> None:
        self._activity = activity, share
        self.update()

    def _paint_list(self, canvas: Canvas, area: Region) -> None:
        """Columns are left out until the rest fit: the long ones, and then the middle ones."""
        if not (rows := self.analysis.rows):
            return
        table = [wording.candidate_headings(self._units)]
        for candidate, _, label in rows:
            name, *cells = wording.candidate_cells(candidate, self._units)
            table.append([name + _MARKS[label], *cells])
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        shown = list(range(len(widths)))
        columns = list(enumerate(self._units.columns, 1))
        spare = [n for n, column in columns if column.is_long]
        spare += [n for n, column in columns if not column.is_long][-2:0:-1]
        while spare and sum(widths[n] + 1 for n in shown) + 2 > area.width:
            shown.remove(spare.pop(0))
        widths[0] = area.width - 3 - sum(widths[n] + 1 for n in shown[1:])
        x = area.x + 3
        for n in shown:
            x = canvas.write(x, area.y, table[0][n], Style(canvas.theme.muted), widths[n]) + 1
        below = Region(area.x, area.y + 1, area.width, area.height - 1)
        self._rows.paint(
            canvas, below, lambda at: [table[at + 1][n] for n in shown], [widths[n] for n in shown]
        )


class HandsForm(Form):
    BINDINGS = [key("enter", "accept", "set")]

    def __init__(self, analysis: Analysis) -> None:
        super().__init__()
        self._analysis, self.heading = analysis, f"The {analysis.words.hand}s"
        hands, seats = analysis.hands, range(len(analysis.names))
        self._fields = {
            seat: Setting(
                analysis.names[seat][:17],
                analysis.words.hand_help,
                f"seat {seat}",
                hands[seat],
                metavar="TEXT",
            )
            for seat in sorted(seats, key=lambda seat: seat != analysis.turn)
        }

    def fields(self) -> Sequence[Setting]:
        return list(self._fields.values())

    def action_accept(self) -> None:
        try:
            self._analysis.set_hands([self.value(f) for _, f in sorted(self._fields.items())])
        except BadInput as error:
            raise BadInput(without_tip(error)) from None
        self.services.go_back()
