"""The card that lies over the board when a game ends."""

from collections.abc import Iterator
from functools import partial

from textual.geometry import Region
from textual.worker import Worker

from tilenook import catalog
from tilenook.coach.levels import level_for
from tilenook.coach.review_cache import cached_review
from tilenook.core.errors import TilenookError
from tilenook.core.match import AnyMatch
from tilenook.drawing.canvas import Canvas, wrapped
from tilenook.drawing.keys import possible
from tilenook.drawing.painted import Painted
from tilenook.drawing.theme import Style
from tilenook.session.base import Session
from tilenook.session.local import LocalSession
from tilenook.session.wording import tell_result
from tilenook.stats import end_card
from tilenook.stats.wording import Row
from tilenook.tui.page import Page, describe_progress
from tilenook.tui.reviewing import Reviewing, open_saved

_WIDTH, _LABEL_WIDTH, _MARGIN = 80, 13, 7
_OUTSIDE = 4
"""Blank columns beside the frame, where scraps of the board's words would show."""
_TEXT_WIDTH = _WIDTH - _LABEL_WIDTH - 2 * _MARGIN
_GUESTS_REMATCH = Row("Rematch", "", "The host can begin one, and send you a new invitation.")
_ROWS_AROUND = 3
"""The title bar, the message line and the footer."""


class EndCard(Painted):
    """The result shows at once. The engine's parts follow, unless the page is left first."""

    DEFAULT_CSS = f"EndCard {{ layer: message; position: absolute; width: {_WIDTH}; }}"

    def __init__(self, page: Page, session: Session) -> None:
        super().__init__()
        self._page, self._session = page, session
        self._worker: Worker[None] | None = None
        self._reviewing: Reviewing | None = None
        self._standing: list[Row] = []
        self._bots: list[Row] = []
        self._review: list[Row] = []
        self._ending: object = None
        self.display = False

    def follow(self) -> None:
        """Come or go as the game stands. It may go on after its end, and end again."""
        session, store = self._session, self._page.services.store
        game_id = None if session.trouble else session.game_id
        ending = (session.outcome, game_id) if session.outcome.finished else None
        if ending == self._ending:
            return
        self._ending, self.display = ending, False
        self.pause()
        if ending is None:
            return
        self._standing = end_card.standing_rows(store, session.rules.name, game_id, session.here)
        self._bots, self._review, self.display = [], [], True
        self.go_on()

    def go_on(self) -> None:
        """Have the engine do what is still missing."""
        if self._ending and not self._worker:
            if self._page.is_active:
                self._worker = self._page.run_worker(self._fill_in)
            self.place()

    def pause(self) -> None:
        """The engine does one thing at a time, and another page or move may need it."""
        if self._worker:
            self._worker.cancel()
        self._worker = self._reviewing = None

    def place(self) -> None:
        if not self._ending:
            return
        width, height = self.app.size
        rows = min(len(self._lines()) + 2, height - _ROWS_AROUND)
        self.styles.height = rows
        self.styles.offset = (width - _WIDTH) // 2, (height - _ROWS_AROUND - rows) // 2 + 1
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        theme, area = canvas.theme, Region(_OUTSIDE, 0, canvas.width - 2 * _OUTSIDE, canvas.height)
        canvas.box(area, Style(theme.accent))
        for y, (label, text, style) in enumerate(self._lines()[: canvas.height - 2], 1):
            if label is None:
                canvas.write(area.x + 1, y, text, style, area.width - 2, "centre")
            else:
                canvas.write(_MARGIN, y, label, Style(theme.accent))
                canvas.write(_MARGIN + _LABEL_WIDTH, y, text, style)
        self._paint_keys(canvas, canvas.height - 2)

    def _paint_keys(self, canvas: Canvas, y: int) -> None:
        theme = canvas.theme
        again = "rematch" if self._session.rules.seats > 1 else "play again"
        words = {"r": "review", "g": again, "n": "other options", "tab": "see the board"}
        keys = [(b, word) for name, word in words.items() for b in possible(self._page, name)]
        x = (canvas.width - sum(len(f"{b.key_display} {word}    ") for b, word in keys) + 4) // 2
        canvas.write(_OUTSIDE + 1, y, "", Style(theme.text), canvas.width - 2 * _OUTSIDE - 2)
        for binding, word in keys:
            end = canvas.write(x, y, binding.key_display or "", Style(theme.accent, bold=True))
            end = canvas.write(end + 1, y, word, Style(theme.text))
            canvas.button(
                Region(x, y, end - x, 1), partial(self._page.services.send_key, binding.key)
            )
            x = end + 4

    async def _fill_in(self) -> None:
        services, session = self._page.services, self._session
        if session.pending and not session.game_id:
            return  # A guest has yet to be sent the record.
        try:
            if session.trouble and not isinstance(session, LocalSession):
                raise TilenookError("It has not been saved.")
            match, game_id, _ = open_saved(services, session.game_id or 0)
            match = catalog.for_review(match)
            if not self._bots:
                await self._ask_bots(match)
            if not self._review:
                asked = level_for(services.store, match.rules.name, game_id or 0)
                self._reviewing = Reviewing(self._page, match, asked)
                review = cached_review(services.store, game_id, match, asked)
                review = review or await self._reviewing.run(game_id)
                self._review = end_card.review_rows(match, review, self._session.here)
        except TilenookError as error:
            self._review = [end_card.no_review(str(error))]
        self.place()

    async def _ask_bots(self, match: AnyMatch) -> None:
        if jobs := end_card.bots_jobs(match):
            engine = self._page.services.engine_client
            self._bots = [await end_card.ask_bots(engine, match, jobs)]
            self.place()

    def _lines(self) -> list[tuple[str | None, str, Style]]:
        """Each has a label or is centred. Where room is short, the gaps go, and then the notes."""
        room = self.app.size.height - _ROWS_AROUND - 2
        for gaps, notes in (True, True), (False, True), (False, False):
            if len(lines := list(self._laid_out(gaps, notes))) <= room:
                break
        return lines

    def _laid_out(self, gaps: bool, notes: bool) -> Iterator[tuple[str | None, str, Style]]:
        theme, session = self.theme, self._session
        plain, muted = Style(theme.text), Style(theme.muted)
        gap = [("", "", plain)] * gaps
        won = any(seat in session.outcome.winners for seat in session.here)
        headline = Style(theme.good if won else theme.accent, bold=True)
        scores = end_card.tell_effort(session) or end_card.tell_scores(session)
        for text, style in (tell_result(session), headline), (scores, plain):
            yield from ((None, line, style) for line in wrapped(text, _WIDTH - 2 * _MARGIN))
        playing = [end_card.BOTS_PLAYING] * bool(session.daily)
        activity = self._reviewing.activity if self._reviewing else ("Reviewing", 0)
        waiting = [Row(end_card.ACCURACY, "", describe_progress(*activity)[:_TEXT_WIDTH])]
        rematch = [] if any(possible(self._page, "g")) else [_GUESTS_REMATCH]
        parts = self._standing, self._bots or playing, self._review or waiting, rematch
        for rows in filter(None, parts):
            yield from gap
            for label, value, note, tone in rows:
                style = Style(getattr(theme, tone or "text"), bold=bool(tone))
                texts = [(line, style) for line in wrapped(value, _TEXT_WIDTH)]
                texts += [
                    (line, muted) for line in wrapped(note, _TEXT_WIDTH) if notes or not value
                ]
                yield from ((label * (not n), *text) for n, text in enumerate(texts))
        yield from gap
        yield "", "", plain  # The keys go here.
