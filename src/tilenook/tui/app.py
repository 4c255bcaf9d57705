"""The app: the stack of pages, and the `Services` that they share.

Pages are imported as they are opened, to keep the first frame quick.
"""

import re
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.filter import LineFilter, NoColor
from textual.theme import Theme as TextualTheme

from tilenook.core.errors import OUT_OF_MEMORY, TilenookError
from tilenook.core.language import _
from tilenook.core.text import printable
from tilenook.drawing.glyphs import AsciiFilter
from tilenook.drawing.theme import THEMES, theme_for
from tilenook.screens.addresses import load_class, open_screen
from tilenook.screens.base import Screen
from tilenook.screens.parts import Message
from tilenook.screens.visitor import Visitor
from tilenook.session.base import Session
from tilenook.session.engine_client import EngineClient
from tilenook.session.hosting import awaits_guests
from tilenook.session.open_games import OpenGames
from tilenook.session.plan import Plan
from tilenook.store import Store
from tilenook.store.database import StoreFailed
from tilenook.store.preferences import SETTINGS
from tilenook.tui.page import HelpTopic, Page, Services, fits

_PAGES = {
    "HomeScreen": "menus.Home",
    "TodayScreen": "menus.Today",
    "SetupScreen": "setup.Setup",
    "PlayScreen": "playing.Playing",
    "QuestionScreen": "question.QuestionPage",
    "ReviewScreen": "review.page.ReviewPage",
    "AnalysisScreen": "analysis.AnalysisPage",
    "ScoresheetScreen": "scoresheet.ScoresheetPage",
    "PracticeScreen": "practice.menu.PracticeMenu",
    "RoundScreen": "practice.page.PracticePage",
    "LearnScreen": "learn.LearnMenu",
    "LessonScreen": "learn.LessonPage",
    "WordsScreen": "practice.words.WordsPage",
    "CardsScreen": "practice.cards.CardsPage",
    "DailyScreen": "daily.menu.DailyPuzzles",
    "PuzzleScreen": "daily.page.PuzzlePage",
    "GamesScreen": "saved.SavedGames",
    "ScoresScreen": "statistics.Statistics",
    "ProgressScreen": "progress.ProgressPage",
    "PeopleScreen": "people.PeoplePage",
    "SettingsScreen": "settings.SettingsForm",
}
_OWN_PAGES = {"/host": "friends.HostForm", "/join": "friends.JoinForm"}
"""Those that a browser does without."""
_SECONDS_A_ROUND, _SECONDS_OF_ATTENTION = 1, 300
_MAX_PASTE_LENGTH = 1000
_MODIFIER = re.compile(
    r"(.*\+)?((left|right|iso_level.)_(shift|control|alt|super|hyper|meta)|\w+_lock)"
)
"""Kitty's keyboard protocol reports these keys by themselves."""
_NO_COLOUR, _ASCII = NoColor(), AsciiFilter()


class TilenookApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "tilenook"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        store: Store,
        plan: Plan | None = None,
        session: Session | None = None,
        address: str = "/",
    ) -> None:
        """The app opens on the session if any, else on the plan's game, else on the address."""
        super().__init__()
        self.store, self.plan, self.last_session = store, plan or Plan(""), session
        self._first_address = f"/?game={plan.game}" if plan else address
        self._engine = engine = EngineClient()
        self.next_person: int | None = None
        self.visitor = Visitor(store, OpenGames(store), engine, given_names=self.plan.names)
        self._version = store.database.version()
        self.settings = store.preferences.get(SETTINGS)
        self.active_theme = theme_for(self.settings, not self.no_color)
        self._last_key = time.monotonic()
        self._mounting: list[Awaitable[object]] = []
        self._use_theme()
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Choosing the first theme would have every style read twice before the first frame."""
        if self._styled_for != self.theme:
            self._styled_for = self.theme
            super().refresh_css(animate)

    @property
    def page(self) -> Page | None:
        top = self.screen_stack[-1] if self.screen_stack else None
        return top if isinstance(top, Page) else None

    def on_mount(self) -> None:
        services: Services = self  # The type checker holds the app to what pages expect.
        try:
            services.go(self._first_address)
        except TilenookError as error:  # The home menu opens even without the saved games.
            services.go("/")
            if self.page:
                self.page.show_error(error)
        with self._showing_errors():
            if self.last_session:
                self.play(self.last_session)
        self.set_interval(_SECONDS_A_ROUND, self._follow_store)

    async def on_unmount(self) -> None:
        await self._engine.close()

    async def on_event(self, event: events.Event) -> None:
        """Textual would pass a key along before the one ahead of it had opened a page or moved the
        focus. Here each is finished first, so keys that are typed ahead go where they should."""
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        while self._mounting:
            await self._mounting.pop()
        name = event.key if isinstance(event, events.Key) else ""
        if name in ("ctrl+c", "ctrl+q"):
            self.exit(return_code=130 if name == "ctrl+c" else 0)
        page = self.page
        if not page or not fits(self.size) or self.return_code is not None or _MODIFIER.match(name):
            return
        self.app_focus, self._last_key = True, time.monotonic()
        with self._showing_errors():
            if isinstance(event, events.Paste):
                page.paste(printable(event.text[:_MAX_PASTE_LENGTH]).strip())
            else:
                typed = event.character if event.is_printable and name != "space" else None
                await page.press(typed or name)

    def send_key(self, name: str) -> None:
        self.post_message(events.Key(name, None))

    def attempt(self, action: Callable[[], object]) -> None:
        with self._showing_errors():
            action()

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Whatever the user asked for, a failure is a message on the page."""
        message = None
        try:
            yield
        except (TilenookError, MemoryError) as error:
            told = _(OUT_OF_MEMORY) if isinstance(error, MemoryError) else str(error)
            message = Message(told, "bad")
        if page := self.page:
            if notice := self.store.take_notice():
                message = Message(notice, "warning")
            page.say(message) if message else page.update()

    def get_line_filters(self) -> Sequence[LineFilter]:
        theme = self.active_theme
        return [*([] if theme.colour else [_NO_COLOUR]), *([] if theme.unicode else [_ASCII])]

    def apply_settings(self, settings: dict[str, str]) -> None:
        self.settings |= settings
        self.active_theme = theme_for(self.settings, self.active_theme.colour)
        self._use_theme()
        for widget in self.screen.query("*"):
            widget.refresh()

    def _use_theme(self) -> None:
        ours = THEMES[self.active_theme.name]
        colours = {"background": ours.background, "foreground": ours.text, "surface": ours.surface}
        # A menu paints its own highlight, and a field is plain until it is typed in.
        variables = {
            "block-cursor-background": "transparent",
            "block-cursor-blurred-background": "transparent",
            "block-cursor-text-style": "none",
            "input-selection-background": ours.accent,
            "input-selection-foreground": ours.background,
            "input-cursor-background": ours.accent,
            "input-cursor-foreground": ours.background,
            "input-cursor-text-style": "reverse",
        }
        self.register_theme(
            TextualTheme(ours.name, ours.accent, dark=ours.dark, variables=variables, **colours)  # type: ignore[arg-type]
        )
        self.theme = ours.name

    def is_first(self, page: Page) -> bool:
        return page in self.screen_stack[:2]

    def open(self, page: Page, *, instead: bool = False) -> None:
        """Put a page on top, or `instead` of the one that is there."""
        if instead:
            self.pop_screen()
        self._mounting.append(self.push_screen(page))

    def go_back(self, message: str = "") -> None:
        if self.page and self.is_first(self.page):
            self.exit()
            return
        self.pop_screen()
        if page := self.page:
            page.reload()
            page.say(Message(message, "good")) if message else page.update()

    def switch_to(self, person: int) -> None:
        """The app ends, and `run_app` opens it again as that person, in their language."""
        self.next_person = person
        self.exit()

    def show_help(self, topic: HelpTopic) -> None:
        from tilenook.tui.help import Help

        self.open(Help(topic))

    def look_up(self, words: Sequence[str]) -> None:
        from tilenook.tui.lookup import LookupPage
        from tilenook.tui.screen_page import ScreenPage

        if pages := [page for page in self.screen_stack if isinstance(page, ScreenPage)]:
            self.open(LookupPage(pages[-1], words))

    def open_screen(self, address: str) -> Screen[Any]:
        return open_screen(self.visitor, address)

    def go(self, address: str, *, instead: bool = False) -> None:
        game = re.fullmatch(r"/game/(\d+)/?", address)
        if address in _OWN_PAGES:
            self.open(load_class(f"tui.{_OWN_PAGES[address]}")(), instead=instead)
        elif game and awaits_guests(self.store, int(game[1])):
            from tilenook.server.host import host_again

            self.play(host_again(self.store, int(game[1])), instead=instead)
        elif address == "/" and self.page:  # Home may be beneath already.
            while len(self.screen_stack) > 2:
                self.pop_screen()
            self._show(self.open_screen(address), instead=True)
        else:
            self._show(self.open_screen(address), instead=instead)

    def set_up(self, game: str, *, again: bool = False) -> None:
        """Open a game's form, on the command line's flags if they were for it."""
        from tilenook.screens.setup import SetupScreen

        flags = replace(self.plan, seed=None) if again else self.plan
        form = SetupScreen(self.visitor, {"game": game}, flags if flags.game == game else None)
        self._show(form, instead=again)

    def play(self, session: Session, *, instead: bool = False) -> None:
        from tilenook.screens.play import PlayScreen

        self._show(PlayScreen(self.visitor, {}, session), instead=instead)

    def _show(self, controller: Screen[Any], *, instead: bool) -> None:
        name = type(controller).__name__
        is_games_menu = name == "HomeScreen" and "game" in controller.query
        kind = load_class(f"tui.{'menus.GameMenu' if is_games_menu else _PAGES[name]}")
        try:
            page = kind(controller)
            page.show(page.state)
        except TilenookError:
            controller.close()
            raise
        self.open(page, instead=instead)

    def _follow_store(self) -> None:
        """Other programs write to the store too, and a save that failed is tried again."""
        self.visitor.games.catch_up()
        with suppress(StoreFailed):  # Whoever is at the terminal needs no notice on their phone.
            if time.monotonic() < self._last_key + _SECONDS_OF_ATTENTION:
                self.store.turns.note_told()
            if not self.store.people.name_of(self.store.person):
                self.exit(return_code=1, message=_("That person is no longer here."))
        before, self._version = self._version, self.store.database.version()
        if self.page and before != self._version:
            self.page.reload()
