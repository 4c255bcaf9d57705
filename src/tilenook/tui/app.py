"""The app: the stack of pages, the ways between them, and what they share.

Pages are imported as they are opened, to keep the first frame quick.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

from tilenook.coach.thinker import Thinker
from tilenook.core.errors import OUT_OF_MEMORY, TilenookError
from tilenook.core.text import printable
from tilenook.drawing.glyphs import AsciiFilter
from tilenook.drawing.look import THEMES
from tilenook.net import resuming
from tilenook.store import Store
from tilenook.table.plan import Plan
from tilenook.table.protocol import Table, parting
from tilenook.tui.menus import GameMenu, Home
from tilenook.tui.page import Message, Page, fits
from tilenook.tui.settings import FORM, SettingsForm, look_for

_LONGEST_PASTE = 300
_MODIFIER = re.compile(r"(left|right|iso_level.)_(shift|control|alt|super|hyper|meta)|\w+_lock")
"""Kitty's keyboard protocol reports these keys by themselves."""
_NO_COLOUR, _ASCII = NoColor(), AsciiFilter()


class TilenookApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "tilenook"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, store: Store, plan: Plan | None = None, table: Table | None = None) -> None:
        """It opens on the table if there is one, or else on the plan's game, or else at home."""
        super().__init__()
        self.store = store
        self.thinker = Thinker()
        self.plan = plan or Plan("")
        self.last_table = table
        self.settings = store.preferences.get(FORM)
        self.look = look_for(self.settings, not self.no_color)
        for name, look in THEMES.items():
            self.register_theme(
                Theme(
                    name,
                    look.accent,
                    background=look.background,
                    foreground=look.text,
                    dark=look.dark,
                )
            )
        self.theme = self.look.theme

    @property
    def names(self) -> tuple[str, ...]:
        return self.plan.names or (self.settings.get("name", ""),)

    @property
    def page(self) -> Page | None:
        top = self.screen_stack[-1] if self.screen_stack else None
        return top if isinstance(top, Page) else None

    def on_mount(self) -> None:
        if not self.page:
            self.open(GameMenu(self.plan) if self.plan.game else Home())
        if self.last_table:
            self.sit(self.last_table)
        self._tell_notice()

    def _tell_notice(self) -> None:
        if self.page and (notice := self.store.take_notice()):
            self.page.say(Message(notice, "warning"))

    async def on_unmount(self) -> None:
        await self.thinker.close()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            if _MODIFIER.fullmatch(event.key.rpartition("+")[2]):
                return
            printed = event.character if event.is_printable and event.key != "space" else None
            self.send_key(printed or event.key)
        elif isinstance(event, events.Paste):
            if page := self.page:
                self.attempt(partial(page.paste, printable(event.text[:_LONGEST_PASTE]).strip()))
                page.update()
        else:
            await super().on_event(event)

    def send_key(self, key: str) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.exit(return_code=130 if key == "ctrl+c" else 0)
        elif self.page and fits(self.size) and self.return_code is None:
            self.attempt(partial(self.page.press, key))

    def attempt(self, action: Callable[[], object]) -> None:
        """Whatever the user asked for, a failure is a message on the page."""
        try:
            action()
        except TilenookError as error:
            if self.page:
                self.page.complain(error)
        except MemoryError:
            if self.page:
                self.page.complain(TilenookError(OUT_OF_MEMORY))
        self._tell_notice()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [
            *([] if self.look.colour else [_NO_COLOUR]),
            *([] if self.look.unicode else [_ASCII]),
        ]

    def apply_settings(self) -> None:
        self.look = look_for(self.settings, self.look.colour)
        self.theme = self.look.theme
        for widget in self.screen.query("*"):
            widget.refresh()

    def is_first(self, page: Page) -> bool:
        return page in self.screen_stack[:2]

    def open(self, page: Page, *, instead: bool = False) -> None:
        """Put a page on top, or `instead` of the one that is there."""
        if instead:
            self.pop_screen()
        self.push_screen(page)

    def go_back(self, message: str | None = None) -> None:
        if self.page and self.is_first(self.page):
            self.exit()
            return
        self.pop_screen()
        if page := self.page:
            page.reveal()
            page.say(Message(message, "good")) if message else page.update()

    def open_game_menu(self, plan: Plan) -> None:
        self.open(GameMenu(plan))

    def set_up(self, plan: Plan, *, instead: bool = False) -> None:
        from tilenook.tui.setup import Setup

        self.open(Setup(plan), instead=instead)

    def sit(self, table: Table, *, instead: bool = False) -> None:
        from tilenook.tui.playing import Playing

        self.last_table = table
        self.open(Playing(table), instead=instead)

    def resume(self, game_id: int) -> None:
        self.sit(resuming.resume(self.store, game_id))

    def leave(self, table: Table) -> None:
        table.close()
        self.go_back(parting(table))

    def play_again(self, table: Table) -> None:
        same = self.plan.game == table.game.name
        self.set_up(replace(self.plan, seed=None) if same else Plan(table.game.name), instead=True)

    def review(self, game_id: int, *, judged: bool = True) -> None:
        from tilenook.tui.review.page import ReviewPage

        self.open(ReviewPage(game_id, judged=judged))

    def practise(self) -> None:
        from tilenook.tui.practice import PracticePage

        self.open(PracticePage())

    def host(self) -> None:
        from tilenook.tui.friends import HostForm

        self.open(HostForm())

    def join(self) -> None:
        from tilenook.tui.friends import JoinForm

        self.open(JoinForm())

    def show_saved_games(self) -> None:
        from tilenook.tui.saved import SavedGames

        self.open(SavedGames())

    def show_scores(self) -> None:
        from tilenook.tui.statistics import Statistics

        self.open(Statistics())

    def show_settings(self) -> None:
        self.open(SettingsForm())

    def show_help(self, game: str | None = None) -> None:
        from tilenook.tui.help import Help

        self.open(Help(game))
