"""A round of practice: the mistakes of one review, or what is due from the queue."""

from collections.abc import Iterable

from textual.widget import Widget

from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.screens.round import AnswerCard, RoundScreen, RoundState
from tilenook.tui.drill_page import DrillPage
from tilenook.tui.page import paint_progress
from tilenook.tui.practice.card import CardView


class PracticePage(DrillPage[RoundState]):
    help_title = N_("Help with practice")
    guide = N_(
        "Each position is one where a better move was open. Play as you would in a game. Any good "
        "move solves it, and one that beats the game's move earns credit. Where you are shown "
        "tiles, type every word that uses them all. What you solve comes back before you would "
        "forget it, and a card that you miss comes again at the end of the round."
    )
    BINDINGS = [
        key("enter", "AnotherRound", N_("another round")),
        key(
            "enter,space", "Next", N_("next"), N_("Once a position is answered, go on to the next")
        ),
        key("tab", "Nudge", N_("nudge"), N_("Get a nudge. Press it again for the answer")),
        key("tab", "Reveal", N_("see the answer")),
        key("ctrl+n", "Skip", N_("skip"), N_("Skip this position")),
        BACK,
        HELP,
    ]

    def __init__(self, controller: RoundScreen) -> None:
        super().__init__(controller)
        self._card = CardView(lambda text: self.send(AnswerCard(text)))

    def body(self) -> Iterable[Widget]:
        return self._card, self.sheet

    def show(self, state: RoundState) -> None:
        super().show(state)
        self._card.ask(state.card)
        self.sheet.display = not (state.card or state.board)

    def subheading(self) -> str:
        return f"{self.state.topic}  ·  {self.state.count}" if self.state.count else ""

    def key_target(self) -> Widget | None:
        return self._card if AnswerCard in self.state.actions else super().key_target()

    def paint_body(self, canvas: Canvas) -> None:
        theme, y, state = canvas.theme, canvas.height // 2, self.state
        if state.working:
            title = state.topic if state.is_quiz else _("Reviewing your games")
            paint_progress(canvas, title, state.working)
        y = canvas.centred(y - 1, state.result, Style(theme.accent, bold=True))
        canvas.centred(y + 1, state.left, Style(theme.muted))
