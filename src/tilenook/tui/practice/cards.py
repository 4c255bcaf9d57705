"""The list of all that is in Practice."""

from functools import partial

from textual.geometry import Region

from tilenook.core.language import N_, _
from tilenook.drawing.canvas import Canvas, words_in
from tilenook.drawing.keys import BACK, HELP, key
from tilenook.drawing.theme import Style
from tilenook.screens.cards import CardRow, CardsState, RemoveCard, RemoveListed
from tilenook.screens.forms import SetValue
from tilenook.tui.form import Questions
from tilenook.tui.list_pages import LongListPage
from tilenook.tui.list_view import LIST_KEYS

_HEADINGS = N_("Card"), N_("Due"), N_("Streak"), N_("Deck or habit")


class CardsPage(LongListPage[CardsState, CardRow]):
    BINDINGS = [
        key("enter,space,=", "open", help=N_("Look up the card's words")),
        *LIST_KEYS,
        key(
            "s,/",
            "narrow",
            N_("find, daily rate"),
            N_("Find cards, or set how many are new each day"),
        ),
        key("d,delete", "remove", N_("remove"), N_("Remove this card, after a question")),
        key("D", "remove_listed", N_("remove all"), N_("Remove all the cards that are listed")),
        BACK,
        HELP,
    ]

    def subheading(self) -> str:
        return self.state.counted

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.chosen) or action in ("narrow", "back", "help")

    def action_open(self) -> None:
        if self.chosen and (words := [word for __, word in words_in(self.chosen.subject)]):
            self.look_up(words)

    def action_narrow(self) -> None:
        def take(values: dict[str, str]) -> None:
            for name, value in values.items():
                self.controller.carry_out(SetValue(name, value))

        self.services.open(Questions(self.state.title, self.state.fields, take))

    def action_remove(self) -> None:
        assert self.chosen
        question = _("Remove {card} from Practice?").format(card=self.chosen.subject)
        self.confirm(question, partial(self.send, RemoveCard(self.chosen.key)))

    def action_remove_listed(self) -> None:
        self.confirm(self.state.removal_warning, partial(self.send, RemoveListed()))

    def paint_body(self, canvas: Canvas) -> None:
        if not self.state.count:
            text, style = _("There is no such card."), Style(canvas.theme.muted)
            canvas.centred(canvas.height // 2, text, style)
            return
        area = Region(0, 1, canvas.width, canvas.height - 2)
        self.paint_rows(canvas, area, _cells, list(map(_, _HEADINGS)))


def _cells(card: CardRow) -> tuple[str, ...]:
    return card.subject, card.due, f"{card.streak}", card.topic
