"""The home menu, the daily games, and each game's own menu."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.containers import Vertical
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tilenook import catalog
from tilenook.core.language import N_, _
from tilenook.core.text import listed, sentence_case, sentences
from tilenook.drawing.canvas import Canvas, fitted, wrapped
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.theme import Style, inverted, legible_on, rich_style
from tilenook.screens.base import Screen, Shown
from tilenook.screens.challenges import AnswerChallenge, ChallengeRow, DropChallenge
from tilenook.screens.game_rows import GameRow
from tilenook.screens.home import HomeScreen, HomeState, PlayToday, TodayState
from tilenook.screens.parts import Message
from tilenook.tui.page import HelpTopic, Page, PaintedArea, Services
from tilenook.tui.screen_page import ScreenPage

_WIDTH, _MIN_NAME_WIDTH = 78, 19
_ROWS_BESIDE_THE_LIST = 10
_PAGES = (
    (N_("Today's game"), N_("A whole game, the same for everyone."), "/today"),
    (N_("Practice"), N_("Retry mistakes, or study words."), "/practice"),
    (N_("Host a game"), N_("Invite a friend on any device."), "/host"),
    (N_("Join a game"), N_("Take up a friend's invitation."), "/join"),
    (N_("Saved games"), N_("Resume, replay, review or delete."), "/games"),
    (N_("Progress"), N_("Your records, rating, habits and scores."), "/progress"),
    (N_("Settings"), N_("Your name, language, theme and advice."), "/settings"),
)


class Item(NamedTuple):
    name: str
    about: str
    action: Callable[[], object] | str | None
    """Or an address to go to. Without either, the item is disabled."""


class MenuList(OptionList):
    BINDINGS = [
        legend("↑↓", "cursor_down", N_("choose")),
        key("k", "cursor_up"),
        key("j", "cursor_down"),
        key("enter,space", "select", N_("open")),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(markup=False)
        self._services, self._items = services, list[Item]()
        self._name_width = self._about_width = 0

    def fill(self, items: Sequence[Item], *, spaced: bool) -> None:
        """The highlight stays on its item, or on the next that is enabled."""
        old = self._items[self.highlighted] if self.highlighted is not None else Item("?", "", None)
        self._items = [row for item in items for row in [item, Item("", "", None)][: 1 + spaced]]
        self._name_width = max(_MIN_NAME_WIDTH, *(cell_len(item.name) + 2 for item in items))
        longest = max(50, *(cell_len(item.about) + 1 for item in items))
        self._about_width = min(longest, _WIDTH - 3 - self._name_width)
        self.styles.width = 3 + self._name_width + self._about_width
        prompts = map(self._prompt, range(len(self._items)), self._items)
        self.set_options(
            Option(p, disabled=not i.action) for p, i in zip(prompts, self._items, strict=True)
        )
        alike = [at for at, item in enumerate(self._items) if item.name == old.name]
        start = min(alike, key=lambda at: self._items[at].about != old.about, default=0)
        self.highlighted = next(
            (at for at, it in enumerate(self._items) if at >= start and it.action), None
        )
        self._draw_prompts()

    def watch_highlighted(self, highlighted: int | None) -> None:
        self._draw_prompts()
        self.scroll_to_highlight()

    def action_select(self) -> None:
        """Textual would post a message, and the next key could then overtake it."""
        if self.highlighted is not None and (action := self._items[self.highlighted].action):
            go = self._services.go
            self._services.attempt(partial(go, action) if isinstance(action, str) else action)

    def _draw_prompts(self) -> None:
        for at, item in enumerate(self._items[: self.option_count]):
            if (prompt := self._prompt(at, item)) != self.options[at].prompt:
                self.replace_option_prompt_at_index(at, prompt)

    def _prompt(self, at: int, item: Item) -> Text:
        theme = self._services.active_theme
        name = Style(theme.text if item.action else theme.muted, bold=bool(item.action))
        about, mark = Style(theme.muted), " "
        if at == self.highlighted:
            name, mark = inverted(theme.accent, theme), "▸"
            about = name._replace(bold=False)
        lines = []
        for n, line in enumerate(wrapped(item.about, self._about_width) or [""]):
            first = fitted("" if n else f" {mark} {item.name}", 3 + self._name_width)
            second = fitted(line, self._about_width)
            lines.append(Text.assemble((first, rich_style(name)), (second, rich_style(about))))
        return Text("\n").join(lines)


class Menu(ScreenPage[Shown]):
    BINDINGS = [key("q,escape", "quit", N_("quit")), BACK, HELP]
    logo, motto = "tilenook", ""

    def __init__(self, controller: Screen[Shown]) -> None:
        super().__init__(controller)
        self._list, self._spaced = MenuList(self.services), False
        self._items: Sequence[Item] = ()
        self._logo = PaintedArea(self._paint_logo, id="logo")

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield Vertical(self._logo, self._list, classes="centred")

    def key_target(self) -> Widget:
        return self._list

    def show(self, state: Shown) -> None:
        is_new = state != self.state or not self._items
        super().show(state)
        if is_new:
            self._items = self.items()
            self._fill()

    def on_resize(self, event: events.Resize) -> None:
        if self._has_room != self._spaced:
            self._fill()

    @property
    def _has_room(self) -> bool:
        return 2 * len(self._items) + _ROWS_BESIDE_THE_LIST <= self.app.size.height

    def _fill(self) -> None:
        self._spaced = self._has_room
        self._list.fill(self._items, spaced=self._spaced)
        self._logo.styles.width = self._list.styles.width

    def conditions(self) -> dict[str, object]:
        return {"quit": self.services.is_first(self), "back": not self.services.is_first(self)}

    action_quit = Page.action_back

    def _paint_logo(self, canvas: Canvas) -> None:
        theme = canvas.theme
        colours = "#f2b84b", "#efe6d8" if theme.dark else "#d2c8b3", "#56b4e9"
        wide = 5 if 6 * len(self.logo) <= canvas.width else 3
        left = (canvas.width - (wide + 1) * len(self.logo) + 1) // 2
        for place, letter in enumerate(self.logo.upper()):
            x, colour = left + (wide + 1) * place, colours[place % len(colours)]
            if letter.isspace():
                continue
            if theme.colour and theme.unicode:
                canvas.fill_pixels(Region(x, 1, wide, 4), colour)
                canvas.write(x + wide // 2, 1, letter, Style(legible_on(colour), bold=True))
            else:
                canvas.box(Region(x, 0, wide, 3), Style(theme.accent))
                canvas.write(x + wide // 2, 1, letter, Style(theme.text, bold=True))
        canvas.centred(4, self.motto, Style(theme.muted))


class Home(Menu[HomeState]):
    def items(self) -> Sequence[Item]:
        state = self.state
        titles = listed((game.title for game in state.games), "and")
        self.motto = _("{games}, with a coach").format(games=titles)
        people = Item(_("People"), _("Today's table, challenges, switching."), "/people")
        return [
            *map(self._challenge_item, state.challenges),
            *map(self._waiting_item, state.waiting),
            *([self._resume_item(_("Continue"))] if state.latest or state.store_error else []),
            *(Item(game.title, game.about, f"/?game={game.name}") for game in state.games),
            Item(_("Daily puzzles"), state.invitation, "/daily"),
            *([people] if state.name else []),
            self._learn_item(),
            *(Item(_(name), _(about), address) for name, about, address in _PAGES),
            Item(_("Quit"), "", self.services.go_back),
        ]

    def subheading(self) -> str:
        return self.state.name and _("You are {name}").format(name=self.state.name)

    def caption(self) -> Message:
        return Message(self.state.store_error, "bad")

    def _learn_item(self) -> Item:
        """The list opens on the lesson that is suggested."""
        about = _("Short lessons. Newcomers start here.")
        if lesson := self.state.lesson:
            about = _("For you: {lesson}.").format(lesson=lesson.title)
        return Item(_("Learn"), about, "/learn")

    def _waiting_item(self, game: GameRow) -> Item:
        about = f"{game.title}: {game.message or ', '.join(game.players)}"
        return Item(_("Your turn"), about, f"/game/{game.id}")

    def _challenge_item(self, row: ChallengeRow) -> Item:
        def ask() -> None:
            accept, decline = (
                partial(self.send, AnswerChallenge(row.id, yes)) for yes in (True, False)
            )
            if row.awaits_you:
                question = _("{challenge} The rules are: {rules}. Do you accept?")
                self.confirm(question.format(challenge=row.text, rules=row.rules), accept, decline)
            else:
                question = sentences(row.text, _("Remove this challenge?"))
                self.confirm(question, partial(self.send, DropChallenge(row.id)))

        return Item(_("A challenge"), row.text, ask if row.awaits_you or row.drop_label else None)

    def _resume_item(self, name: str, *, with_title: bool = True) -> Item:
        if (game := self.state.latest) is None:
            failed = self.state.store_error and _("The saved games cannot be read")
            return Item(name, failed or _("No game is under way"), None)
        about = f"{game.title}, {game.progress}" if with_title else sentence_case(game.progress)
        return Item(name, about, f"/game/{game.id}")


class GameMenu(Home):
    """One game's menu."""

    def __init__(self, controller: HomeScreen) -> None:
        super().__init__(controller)
        self._spec = catalog.spec(controller.query["game"])
        self.logo, self.motto = _(self._spec.title), _(self._spec.blurb)

    @property
    def heading(self) -> str:  # type: ignore[override]
        return self.logo

    def items(self) -> Sequence[Item]:
        game, about = self._spec.name, _("Set up a position, and rank its moves.")
        analyse = Item(_("Analysis board"), about, f"/analysis/{game}")
        sheet = Item(_("Scoresheet"), _("Enter a game played over a board."), f"/sheet/{game}")
        return [
            Item(_("New Game"), "", partial(self.services.set_up, game)),
            self._resume_item(_("Resume"), with_title=False),
            *([analyse] if self._spec.analysis else []),
            *([sheet] if self._spec.scoresheet else []),
            Item(_("Quit"), "", self.services.go_back),
        ]

    def help_topic(self) -> HelpTopic:
        from tilenook.tui.playing import game_help

        return game_help(self._spec.name)


class Today(Menu[TodayState]):
    def subheading(self) -> str:
        return self.state.date

    def items(self) -> Sequence[Item]:
        self.motto = self.state.about
        return [
            Item(g.title, g.about, partial(self.send, PlayToday(g.name))) for g in self.state.games
        ]
