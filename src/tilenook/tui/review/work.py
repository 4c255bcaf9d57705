"""Opening a game, and having it reviewed while the page stays alive."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilenook.coach.jobs import ReviewGame
from tilenook.coach.keeping import keep_review
from tilenook.coach.review import REVIEWING, Review, steadied
from tilenook.core.match import AnyMatch
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.look import Ink
from tilenook.table.local import LocalTable
from tilenook.tui.page import Page

if TYPE_CHECKING:
    from tilenook.tui.app import TilenookApp

_BAR = 50


def open_saved(shell: "TilenookApp", game_id: int) -> tuple[AnyMatch, int | None, Sequence[int]]:
    """The match, its id, and the seats played here. What could not be saved is still at hand."""
    table = shell.last_table
    if isinstance(table, LocalTable) and table.warning and (table.game_id or 0) == game_id:
        return table.match, None, table.here
    games = shell.store.games
    return games.load(game_id)[0], game_id, games.seats_here(game_id)


class Reviewing:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.activity, self.share = REVIEWING, 0.0

    async def run(self, game_id: int | None, match: AnyMatch) -> Review:
        """As the page's worker, this is cancelled when the page goes."""
        shell = self._page.shell
        job = ReviewGame(match.record())
        review = await shell.thinker.ask(match.game, job, steadied(self._report))
        keep_review(shell.store, game_id, match, review)
        return review

    def paint(self, canvas: Canvas, about: str) -> None:
        look, y, filled = canvas.look, canvas.height // 2, round(_BAR * self.share)
        canvas.write(0, y - 2, about, Ink(look.text, bold=True), canvas.width, "centre")
        x = canvas.write((canvas.width - _BAR) // 2, y, "█" * filled, Ink(look.accent))
        canvas.write(x, y, "░" * (_BAR - filled), Ink(look.muted))
        text = f"{self.activity}: {self.share:.0%}"
        canvas.write(0, y + 2, text, Ink(look.muted), canvas.width, "centre")

    def _report(self, activity: str, share: float) -> None:
        self.activity, self.share = (activity, share) if activity else (REVIEWING, 0)
        self._page.update()
