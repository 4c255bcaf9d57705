"""The home menu, and each game's own."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.core.text import counted
from tilenook.drawing.board import Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink, legible_on
from tilenook.store.summary import Summary
from tilenook.table import plan as plans
from tilenook.table.plan import Plan
from tilenook.tui.chooser import Choice, Chooser
from tilenook.tui.page import BACK, HELP, Page, Sheet

_CHOOSE = Key("↑↓", "choose"), Key("Enter", "open", "enter")
_WIDTH, _NAME_WIDTH = 72, 18


class Menu(Page):
    logo = "tilenook"
    motto = ""

    def __init__(self) -> None:
        super().__init__()
        self.chooser = Chooser([], self.shell.send_key)
        self.reveal()

    def choices(self) -> Sequence[Choice]:
        raise NotImplementedError

    def reveal(self) -> None:
        self.chooser.replace(self.choices())

    def body(self) -> Iterable[Widget]:
        yield Sheet(self._paint)

    def keys(self) -> Sequence[Key]:
        return *_CHOOSE, Key("q", "quit", "q") if self.shell.is_first(self) else BACK, HELP

    def handle(self, key: str) -> None:
        if not self.chooser.handle(key):
            super().handle(key)

    def _paint(self, canvas: Canvas) -> None:
        count = len(self.chooser.choices)
        pitch = 2 if 2 * count + 7 <= canvas.height else 1
        top = (canvas.height - 6 - pitch * count) // 2
        _paint_logo(canvas, top, self.logo)
        canvas.write(0, top + 4, self.motto, Ink(canvas.look.muted), canvas.width, "centre")
        area = Region((canvas.width - _WIDTH) // 2, top + 6, _WIDTH, pitch * count)
        self.chooser.paint(canvas, area, (_NAME_WIDTH, _WIDTH - _NAME_WIDTH - 5), pitch)


def _paint_logo(canvas: Canvas, y: int, word: str) -> None:
    look = canvas.look
    colours = ("#f2b84b", "#efe6d8", "#56b4e9") if look.dark else ("#f2b84b", "#d2c8b3", "#56b4e9")
    left = (canvas.width - 6 * len(word) + 1) // 2
    for place, letter in enumerate(word.upper()):
        x, colour = left + 6 * place, colours[place % len(colours)]
        if look.colour and look.unicode:
            canvas.fill_pixels(Region(x, 2 * y + 1, 5, 4), colour)
            canvas.write(x + 2, y + 1, letter, Ink(legible_on(colour), bold=True))
        else:
            canvas.box(Region(x, y, 5, 3), Ink(look.accent))
            canvas.write(x + 2, y + 1, letter, Ink(look.text, bold=True))


def _describe(saved: Summary) -> str:
    scores = " : ".join(map(str, saved.scores))
    return f"score {scores} after {counted(saved.moves, 'move')}"


class Home(Menu):
    motto = "2048, Scrabble and Battleship, with a coach"

    def choices(self) -> Sequence[Choice]:
        shell = self.shell
        last = shell.store.games.resumable()
        about = f"{catalog.entry(last.game).title}, {_describe(last)}" if last else "No game yet"
        return [
            *(
                Choice((game.title, game.blurb), partial(shell.open_game_menu, Plan(game.name)))
                for game in catalog.GAMES.values()
            ),
            Choice(("Continue", about), partial(shell.resume, last.id or 0) if last else None),
            Choice(
                ("Daily challenge", "The same game for everyone today."),
                lambda: shell.open(Daily()),
            ),
            Choice(("Practice", "Try your past mistakes again."), shell.practise),
            Choice(("Host a game", "Invite a friend at another terminal."), shell.host),
            Choice(("Join a game", "Take up a friend's invitation."), shell.join),
            Choice(("Saved games", "Resume, replay, review or delete."), shell.show_saved_games),
            Choice(("Scores", "History, bests and statistics."), shell.show_scores),
            Choice(("Settings", "Your name, the theme and animation."), shell.show_settings),
            Choice(("Quit", ""), shell.go_back),
        ]


class Daily(Menu):
    heading = "Daily challenge"
    logo = "daily"
    motto = "Everyone gets the same game today, and the first attempt counts."

    def subheading(self) -> str:
        return f"{plans.today()} UTC"

    def choices(self) -> Sequence[Choice]:
        return [
            Choice((game.title, self._standing(game.name)), partial(self._play, game.name))
            for game in catalog.GAMES.values()
        ]

    def _standing(self, game: str) -> str:
        store = self.shell.store
        first = store.games.first_daily(game, plans.today())
        if first is None:
            return "Not played yet"
        for saved in store.games.all(game):
            if saved.id == first:
                return f"{saved.standing[0].upper()}{saved.standing[1:]}, {_describe(saved)}"
        return "Played already"

    def _play(self, game: str) -> None:
        self.shell.sit(plans.daily(self.shell.store, game, self.shell.names))


class GameMenu(Menu):
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        entry = catalog.entry(plan.game)
        self.heading, self.logo, self.motto = entry.title, entry.title, entry.blurb
        super().__init__()

    def choices(self) -> Sequence[Choice]:
        shell, saved = self.shell, self.shell.store.games.resumable(self.plan.game)
        return [
            Choice(("New Game", ""), partial(shell.set_up, self.plan)),
            Choice(
                ("Resume", _describe(saved).capitalize() if saved else "No saved game"),
                partial(shell.resume, saved.id or 0) if saved else None,
            ),
            Choice(("Quit", ""), shell.go_back),
        ]

    def handle(self, key: str) -> None:
        if key in ("?", "f1"):
            self.shell.show_help(self.plan.game)
        else:
            super().handle(key)
