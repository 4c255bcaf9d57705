"""One puzzle, on its game's own board, with the goal and the answer beside it."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.coach.daily.days import GAMES, TRIES
from tilenook.coach.daily.solving import NAMES, Solving
from tilenook.core.chance import Dice
from tilenook.core.errors import TilenookError
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, declared, key
from tilenook.drawing.theme import Style
from tilenook.tui.page import HelpTopic, Message, Page


class PuzzlePage(Page):
    BINDINGS = [
        key("enter,space", "try_again", "try again"),
        key("left", "step_back", "step back"),
        key("right", "step_on", "next step", "Once the puzzle is over, go through the answer"),
        key("enter", "next", "next puzzle"),
        key("enter", "finish", "results"),
        key("tab", "give_up", "give up", "Give up, and see the answer"),
        BACK,
        HELP,
    ]

    def __init__(self, game: str, day: date) -> None:
        super().__init__()
        self.solving = solving = Solving(self.services.store, game, day)
        self.heading = f"Daily {GAMES[game].title} puzzle"
        self.board = catalog.terminal_board(game)(
            solving.puzzle.rules, solving.shown.view, NAMES, self
        )
        self.board.puzzle_panel = self._paint_panel
        self._next_game: str | None = None
        self._show()

    def body(self) -> Iterable[Widget]:
        yield self.board

    def subheading(self) -> str:
        return f"{self.solving.day}"

    def caption(self) -> Message:
        if self.solving.trouble:
            return Message(self.solving.trouble, "warning")
        if self.solving.phase == "failed":
            return Message("Press Enter to try again.", "accent")
        if self.solving.phase == "over":
            return Message("Press → to go through the answer." * self.solving.can_step(1), "muted")
        return Message(self.board.caption())

    def help_topic(self) -> HelpTopic:
        guide = (
            f"{self.solving.puzzle.goal} You have {TRIES} tries, and a nudge after each that "
            f"fails. In a whole game: {GAMES[self.solving.game].guide(None)}"
        )
        unused = self.board.not_in_puzzles
        keys = [each for each in declared(type(self.board)) if each.action not in unused]
        return HelpTopic("Help with this puzzle", guide, self.own_keys() + keys)

    def key_target(self) -> Widget | None:
        return self.board if self.board.active else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        phase = self.solving.phase
        return {
            "step_back": self.solving.can_step(-1),
            "step_on": self.solving.can_step(1),
            "try_again": phase == "failed",
            "next": phase == "over" and bool(self._next_game),
            "finish": phase == "over",
            "give_up": phase != "over",
        }.get(action, True)

    def action_try_again(self) -> None:
        self._attempt(self.solving.try_again)

    def action_step_back(self) -> None:
        self._attempt(lambda: self.solving.step_by(-1))

    def action_step_on(self) -> None:
        self._attempt(lambda: self.solving.step_by(1))

    def action_next(self) -> None:
        assert self._next_game
        self.services.open(PuzzlePage(self._next_game, self.solving.day), instead=True)

    action_finish = Page.action_back

    def action_give_up(self) -> None:
        self.confirm("Give up, and see the answer?", lambda: self._attempt(self.solving.give_up))

    def paste(self, text: str) -> None:
        if self.board.active:
            self.board.paste(text)

    def play(self, move: Any) -> bool:
        return self._attempt(lambda: self.solving.play(move))

    def dice(self) -> Dice:
        return Dice(0)

    def _attempt(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except TilenookError as error:
            self.show_error(error)
            return False
        finally:
            self._show()
        return True

    def _show(self) -> None:
        solving, shown = self.solving, self.solving.shown
        self.board.finished = solving.phase != "playing"
        self.board.show(shown.view, not self.board.finished)
        self.board.mark(None, shown.move, shown.heat)
        self._remarks = solving.remarks()
        self._next_game = solving.next_game if solving.phase == "over" else None

    def _paint_panel(self, canvas: Canvas, area: Region) -> int:
        """Returns the first row that is left free."""
        theme = canvas.theme
        colour = theme.good if self.solving.work.is_solved else theme.accent
        style = Style(colour, theme.surface, bold=True)
        canvas.write(area.x, area.y, f" {self.solving.heading}", style, area.width)
        y = area.y + 1
        for text, tone in self._remarks:
            y = canvas.paragraph(area.x, y + 1, text, Style(getattr(theme, tone)), area.width)
        return y
