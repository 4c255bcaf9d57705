"""The home menu, the daily games, and each game's own menu."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.containers import Vertical
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tilenook import catalog
from tilenook.coach.daily.days import invitation
from tilenook.core.text import counted, listed
from tilenook.drawing.canvas import Canvas, fitted
from tilenook.drawing.keys import BACK, HELP, key, legend
from tilenook.drawing.theme import Style, legible_on, rich_style
from tilenook.session import plan as plans
from tilenook.session.plan import Plan
from tilenook.store.database import StoreFailed
from tilenook.store.dates import today
from tilenook.store.summary import Summary
from tilenook.tui.page import HelpTopic, Page, PaintedArea, Services

_WIDTH, _NAME_WIDTH = 72, 19
_ROWS_BESIDE_THE_LIST = 10
_PAGES = (
    ("Today's game", "A whole game, the same for everyone today.", "menus.Daily"),
    ("Practice", "Try your past mistakes again.", "practice.menu.PracticeMenu"),
    ("Host a game", "Invite a friend, at a phone or a terminal.", "friends.HostForm"),
    ("Join a game", "Take up a friend's invitation.", "friends.JoinForm"),
    ("Saved games", "Resume, replay, review or delete.", "saved.SavedGames"),
    ("Progress", "Your records, rating and habits.", "progress.ProgressPage"),
    ("Scores", "History, bests and statistics.", "statistics.Statistics"),
    ("Settings", "Your name, the theme and the level of advice.", "settings.SettingsForm"),
)
"""The home menu's pages. Each is imported when it is opened, to keep the first frame quick."""


class Item(NamedTuple):
    name: str
    about: str
    action: Callable[[], object] | None
    """Without one, the item is disabled."""


class MenuList(OptionList):
    BINDINGS = [
        legend("↑↓", "cursor_down", "choose"),
        key("k", "cursor_up"),
        key("j", "cursor_down"),
        key("enter,space", "select", "open"),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(markup=False)
        self._services, self._items = services, list[Item]()

    def fill(self, items: Sequence[Item], *, spaced: bool) -> None:
        """The highlight stays on its item, or on the next that is enabled."""
        old = self._items[self.highlighted].name if self.highlighted is not None else None
        self._items = [row for item in items for row in [item, Item("", "", None)][: 1 + spaced]]
        prompts = map(self._prompt, range(len(self._items)), self._items)
        self.set_options(
            Option(p, disabled=not i.action) for p, i in zip(prompts, self._items, strict=True)
        )
        start = next((at for at, item in enumerate(self._items) if item.name == old), 0)
        self.highlighted = next(
            (at for at, it in enumerate(self._items) if at >= start and it.action), None
        )
        self._draw_prompts()

    def watch_highlighted(self, highlighted: int | None) -> None:
        self._draw_prompts()

    def action_select(self) -> None:
        """Textual would post a message, and the next key could then overtake it."""
        if self.highlighted is not None and (action := self._items[self.highlighted].action):
            self._services.attempt(action)

    def _draw_prompts(self) -> None:
        for at, item in enumerate(self._items[: self.option_count]):
            if (prompt := self._prompt(at, item)) != self.options[at].prompt:
                self.replace_option_prompt_at_index(at, prompt)

    def _prompt(self, at: int, item: Item) -> Text:
        theme = self._services.active_theme
        name = Style(theme.text if item.action else theme.muted, bold=bool(item.action))
        about, mark = Style(theme.muted), " "
        if at == self.highlighted:
            name, mark = Style(theme.accent, theme.background, bold=True, reverse=True), "▸"
            about = name._replace(bold=False)
        return Text.assemble(
            (f" {mark} {fitted(item.name, _NAME_WIDTH)}", rich_style(name)),
            (fitted(item.about, _WIDTH - _NAME_WIDTH - 3), rich_style(about)),
        )


class Menu(Page):
    BINDINGS = [key("q,escape", "quit", "quit"), BACK, HELP]
    logo = "tilenook"
    motto = ""

    def __init__(self) -> None:
        super().__init__()
        self._list = MenuList(self.services)
        self._items: Sequence[Item] = ()
        self._spaced = False

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield Vertical(PaintedArea(self._paint_logo, id="logo"), self._list, classes="centred")

    def key_target(self) -> Widget:
        return self._list

    def reload(self) -> None:
        self._items = self.items()
        self._fill()

    def on_compose(self) -> None:
        self.services.attempt(self.reload)

    def on_resize(self, event: events.Resize) -> None:
        if self._has_room != self._spaced:
            self._fill()

    @property
    def _has_room(self) -> bool:
        return 2 * len(self._items) + _ROWS_BESIDE_THE_LIST <= self.app.size.height

    def _fill(self) -> None:
        self._spaced = self._has_room
        self._list.fill(self._items, spaced=self._spaced)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        first = self.services.is_first(self)
        return {"quit": first, "back": not first}.get(action, True)

    action_quit = Page.action_back

    def _resume_item(self, name: str, game: str | None = None) -> Item:
        try:
            saved = self.services.store.games.resumable(game)
        except StoreFailed as error:
            self.show_error(error)
            return Item(name, "The saved games cannot be read", None)
        if saved is None:
            return Item(name, "No game is under way", None)
        about = _describe(saved)
        about = about.capitalize() if game else f"{catalog.spec(saved.game).title}, {about}"
        return Item(name, about, partial(self.services.resume, saved.id or 0))

    def _paint_logo(self, canvas: Canvas) -> None:
        theme = canvas.theme
        colours = "#f2b84b", "#efe6d8" if theme.dark else "#d2c8b3", "#56b4e9"
        left = (canvas.width - 6 * len(self.logo) + 1) // 2
        for place, letter in enumerate(self.logo.upper()):
            x, colour = left + 6 * place, colours[place % len(colours)]
            if theme.colour and theme.unicode:
                canvas.fill_pixels(Region(x, 1, 5, 4), colour)
                canvas.write(x + 2, 1, letter, Style(legible_on(colour), bold=True))
            else:
                canvas.box(Region(x, 0, 5, 3), Style(theme.accent))
                canvas.write(x + 2, 1, letter, Style(theme.text, bold=True))
        canvas.write(0, 4, self.motto, Style(theme.muted), canvas.width, "centre")


class Home(Menu):
    motto = f"{listed((spec.title for spec in catalog.GAMES.values()), 'and')}, with a coach"

    def items(self) -> Sequence[Item]:
        return [
            self._puzzles_item(),
            *(
                Item(s.title, s.blurb, partial(self._open, "menus.GameMenu", Plan(s.name)))
                for s in catalog.GAMES.values()
            ),
            self._resume_item("Continue"),
            *(Item(name, about, partial(self._open, page)) for name, about, page in _PAGES),
            Item("Quit", "", self.services.go_back),
        ]

    def _puzzles_item(self) -> Item:
        about = ""
        with suppress(StoreFailed):  # The item for the saved games tells of it.
            about = invitation(self.services.store)
        return Item("Daily puzzles", about, partial(self._open, "daily.menu.DailyPuzzles"))

    def _open(self, page: str, *arguments: object) -> None:
        module, name = page.rsplit(".", 1)
        self.services.open(getattr(import_module(f"tilenook.tui.{module}"), name)(*arguments))


class Daily(Menu):
    heading = "Today's game"
    logo = "daily"
    motto = "Everyone gets the same game today, and the first attempt counts."

    def subheading(self) -> str:
        return f"{today()}"

    def items(self) -> Sequence[Item]:
        games = catalog.GAMES.values()
        return [Item(s.title, self._standing(s.name), partial(self._play, s.name)) for s in games]

    def _standing(self, game: str) -> str:
        games = self.services.store.games
        if (first := games.first_daily(game, f"{today()}")) is None:
            return f"Not played yet: {plans.daily_rules(game)}"
        for saved in games.where("id = ?", first):
            return f"{saved.standing[0].upper()}{saved.standing[1:]}, {_describe(saved)}"
        return "Played already"

    def _play(self, game: str) -> None:
        self.services.play(plans.daily(self.services.store, game, self.services.names))


class GameMenu(Menu):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan, spec = plan, catalog.spec(plan.game)
        self.heading, self.logo, self.motto = spec.title, spec.title, spec.blurb

    def items(self) -> Sequence[Item]:
        game = self._plan.game
        about = "Set up a position, and rank its moves."
        analyse = Item("Analysis board", about, partial(self.services.analyse, game))
        return [
            Item("New Game", "", partial(self.services.set_up, self._plan)),
            self._resume_item("Resume", game),
            *([analyse] if catalog.spec(game).analysis else []),
            Item("Quit", "", self.services.go_back),
        ]

    def help_topic(self) -> HelpTopic:
        from tilenook.tui.playing import game_help

        return game_help(self._plan.game)


def _describe(saved: Summary) -> str:
    unit = catalog.spec(saved.game).scoring.unit
    scores = f"{unit + 's' if unit else 'score'} {' : '.join(map(str, saved.scores))}"
    return f"{scores} after {counted(saved.moves, 'move')}"
