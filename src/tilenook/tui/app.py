"""The app: the stack of pages, and the `Services` that they share.

Pages are imported as they are opened, to keep the first frame quick.
"""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager

from textual import events
from textual.app import App
from textual.filter import LineFilter, NoColor
from textual.theme import Theme as TextualTheme

from tilenook.core.errors import OUT_OF_MEMORY, TilenookError
from tilenook.core.match import AnyMatch
from tilenook.core.text import printable
from tilenook.drawing.glyphs import AsciiFilter
from tilenook.drawing.theme import THEMES, theme_for
from tilenook.session.base import Session
from tilenook.session.engine_client import EngineClient
from tilenook.session.plan import Plan
from tilenook.session.wording import tell_parting
from tilenook.store import Store
from tilenook.store.preferences import SETTINGS
from tilenook.tui.menus import GameMenu, Home
from tilenook.tui.page import HelpTopic, Message, Page, Services, fits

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
        first_page: Callable[[], Page] = Home,
    ) -> None:
        """The app opens on the session if any, else on the plan's game, else on the first page."""
        super().__init__()
        self.store, self.plan, self.last_session = store, plan or Plan(""), session
        self._first_page = first_page
        self.engine_client = EngineClient()
        self.settings = store.preferences.get(SETTINGS)
        self.active_theme = theme_for(self.settings, not self.no_color)
        self._mounting: list[Awaitable[object]] = []
        self._use_theme()

    @property
    def names(self) -> tuple[str, ...]:
        return self.plan.names or (self.settings.get("name", ""),)

    @property
    def page(self) -> Page | None:
        top = self.screen_stack[-1] if self.screen_stack else None
        return top if isinstance(top, Page) else None

    def on_mount(self) -> None:
        services: Services = self  # The type checker holds the app to what pages expect.
        services.open(GameMenu(self.plan) if self.plan.game else self._first_page())
        with self._showing_errors():
            if self.last_session:
                self.play(self.last_session)

    async def on_unmount(self) -> None:
        await self.engine_client.close()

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
        self.app_focus = True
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
            message = Message(
                OUT_OF_MEMORY if isinstance(error, MemoryError) else str(error), "bad"
            )
        if page := self.page:
            if notice := self.store.take_notice():
                message = Message(notice, "warning")
            page.say(message) if message else page.update()

    def get_line_filters(self) -> Sequence[LineFilter]:
        theme = self.active_theme
        return [*([] if theme.colour else [_NO_COLOUR]), *([] if theme.unicode else [_ASCII])]

    def apply_settings(self) -> None:
        self.active_theme = theme_for(self.settings, self.active_theme.colour)
        self._use_theme()
        for widget in self.screen.query("*"):
            widget.refresh()

    def _use_theme(self) -> None:
        ours = THEMES[self.active_theme.name]
        colours = {"background": ours.background, "foreground": ours.text, "surface": ours.surface}
        # A menu paints its own highlight, and a field is plain until it is typed in.
        variables = {
            "footer-key-foreground": ours.accent,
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

    def show_help(self, topic: HelpTopic) -> None:
        from tilenook.tui.help import Help

        self.open(Help(topic))

    def set_up(self, plan: Plan, *, instead: bool = False) -> None:
        from tilenook.tui.setup import Setup

        self.open(Setup(plan), instead=instead)

    def play(self, session: Session, *, instead: bool = False) -> None:
        from tilenook.tui.playing import Playing

        self.last_session = session
        self.open(Playing(session), instead=instead)

    def resume(self, game_id: int) -> None:
        from tilenook.web.host import resume

        self.play(resume(self.store, game_id))

    def leave(self, session: Session) -> None:
        session.close()
        self.go_back(tell_parting(session))

    def analyse(self, game: str, match: AnyMatch | None = None, at: int = 0) -> None:
        from tilenook.coach.analysis import Analysis
        from tilenook.tui.analysis import AnalysisPage

        self.open(AnalysisPage(Analysis(game, match, at)))

    def review(self, game_id: int, *, judged: bool = True) -> None:
        from tilenook.tui.review.page import ReviewPage

        self.open(ReviewPage(game_id, judged=judged))
