"""Opening a game, and having it reviewed while the page stays alive."""

from collections.abc import Callable, Sequence

from tilenook import catalog
from tilenook.coach import wording
from tilenook.coach.review import REVIEWING, Review, review_progress
from tilenook.coach.review_cache import note_help, save_review, would_help
from tilenook.core.errors import WordListNeeded, without_tip
from tilenook.core.match import AnyMatch
from tilenook.core.settings import Setting
from tilenook.drawing.canvas import Canvas
from tilenook.drawing.theme import Style
from tilenook.session.engine_jobs import ReviewGame
from tilenook.session.local import LocalSession
from tilenook.store.files import check_no_secrets
from tilenook.tui.choice import Choice
from tilenook.tui.page import Page, Services

_BAR = 50


def open_saved(services: Services, game_id: int) -> tuple[AnyMatch, int | None, Sequence[int]]:
    """The match, its id, and the seats played here. What could not be saved is still at hand."""
    last, games = services.last_session, services.store.games
    if isinstance(last, LocalSession) and last.trouble and (last.game_id or 0) == game_id:
        return last.match, None, last.here
    return games.load(game_id)[0], game_id, games.seats_here(game_id)


def with_word_list(page: Page, match: AnyMatch, go_on: Callable[[AnyMatch], object]) -> None:
    """Go on with the match to judge. If its word list is not here, the player chooses another."""
    try:
        judged = catalog.for_review(match)
    except WordListNeeded as error:
        about = f"{without_tip(error)} By another list, the grades count for nothing."
        field = Setting("Judge it with", about, "list", error.choices[0], tuple(error.choices))
        choice = Choice(
            "Choose a word list", field, lambda by: go_on(catalog.for_review(match, by))
        )
        page.call_later(page.services.open, choice)  # The page itself may not be open yet.
    else:
        go_on(judged)


class HelpGuard:
    """Advice on a game that is not over is help, so the player is asked first, once."""

    def __init__(self, page: Page, match: AnyMatch, game_id: int | None) -> None:
        self._page, self._match, self._game_id = page, match, game_id
        self.must_ask = would_help(match)

    def allow(self, action: Callable[[], None]) -> None:
        def accept() -> None:
            note_help(self._page.services.store, self._game_id, self._match)
            self.must_ask = False
            action()

        check_no_secrets(self._match)
        if self.must_ask:
            self._page.confirm("This game is not over. Go on, and mark it as helped?", accept)
        else:
            action()


class Reviewing:
    def __init__(self, page: Page, match: AnyMatch, asked: str) -> None:
        self._page, self._match, self._asked = page, match, asked
        self.activity = REVIEWING, 0.0

    async def run(self, game_id: int | None) -> Review:
        """As the page's worker, this is cancelled when the page goes."""
        services, match, progress = self._page.services, self._match, review_progress(self._tell)
        job = ReviewGame(match.record(), self._asked)
        review = await services.engine_client.ask(match.rules, job, progress)
        save_review(services.store, game_id, match, review)
        return review

    def paint(self, canvas: Canvas) -> None:
        theme, y, (activity, share) = canvas.theme, canvas.height // 2, self.activity
        about, filled = wording.headline(self._match), round(_BAR * share)
        canvas.write(0, y - 2, about, Style(theme.text, bold=True), canvas.width, "centre")
        x = canvas.write((canvas.width - _BAR) // 2, y, "█" * filled, Style(theme.accent))
        canvas.write(x, y, "░" * (_BAR - filled), Style(theme.muted))
        canvas.write(
            0, y + 2, f"{activity}: {share:.0%}", Style(theme.muted), canvas.width, "centre"
        )

    def _tell(self, activity: str, share: float) -> None:
        self.activity = (activity, share) if activity else (REVIEWING, 0)
        self._page.update()
