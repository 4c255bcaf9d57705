"""The list of saved games."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from tilenook import catalog
from tilenook.core.text import counted
from tilenook.drawing.board import Key
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.store.summary import Summary, local_time
from tilenook.tui.chooser import Choice, Chooser
from tilenook.tui.page import BACK, HELP, Message, Page, Sheet

_HEADINGS = ("Id", "Game", "Score", "State", "Played", "Rules", "Players")
_WIDTHS = (5, 10, 17, 24, 16, 28, 42)


class SavedGames(Page):
    heading = "Saved games"

    def __init__(self) -> None:
        super().__init__()
        self._chooser = Chooser([], self.shell.send_key)
        self._games: list[Summary] = []
        self.reveal()

    def reveal(self) -> None:
        self._games = self.shell.store.games.all()
        self._chooser.replace([Choice(_cells(s), partial(self._open, s)) for s in self._games])

    def body(self) -> Iterable[Widget]:
        yield Sheet(self._paint)

    def subheading(self) -> str:
        return counted(len(self._games), "game")

    def caption(self) -> Message:
        if not self._games:
            return Message()
        saved = self._games[self._chooser.index]
        about = f"{saved.variant}, {counted(saved.moves, 'move')}: {', '.join(saved.players)}"
        return Message(about, "muted")

    def keys(self) -> Sequence[Key]:
        if not self._games:
            return super().keys()
        verb = "review" if self._games[self._chooser.index].finished else "resume"
        return (
            *(Key("Enter", verb, "enter"), Key("p", "replay", "p"), Key("r", "review", "r")),
            *(Key("d", "delete", "d"), BACK, HELP),
        )

    def handle(self, key: str) -> None:
        game_id = self._games[self._chooser.index].id if self._games else None
        if game_id and key in ("p", "r"):
            self.shell.review(game_id, judged=key == "r")
        elif game_id and key in ("d", "delete"):
            question = f"Delete game {game_id} for good? Its score stays in the history."
            self.confirm(question, partial(self._delete, game_id))
        elif not self._chooser.handle(key):
            super().handle(key)

    def _open(self, saved: Summary) -> None:
        (self.shell.review if saved.finished else self.shell.resume)(saved.id or 0)

    def _delete(self, game_id: int) -> None:
        self.shell.store.games.delete(game_id)
        self.reveal()
        self.say(f"Game {game_id} is deleted.")

    def _paint(self, canvas: Canvas) -> None:
        muted = Ink(canvas.look.muted)
        if not self._games:
            text = "No game yet. Each is saved here as you play it."
            canvas.write(0, canvas.height // 2, text, muted, canvas.width, "centre")
            return
        x = 3
        for heading, width in zip(_HEADINGS, _WIDTHS, strict=True):
            x = canvas.write(x, 1, heading, muted._replace(bold=True), width) + 1
        area = Region(0, 2, canvas.width, canvas.height - 3)
        self._chooser.paint(canvas, area, _WIDTHS, clicks=2)


def _cells(saved: Summary) -> tuple[str, ...]:
    return (
        *(str(saved.id), catalog.GAMES[saved.game].title, " : ".join(map(str, saved.scores))),
        *(saved.standing, local_time(saved.played), saved.variant, ", ".join(saved.players)),
    )
