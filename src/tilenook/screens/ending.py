"""The card at the end of a game. Its result shows at once, and the engine's parts follow."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tilenook.core.errors import TilenookError
from tilenook.core.language import _
from tilenook.screens.parts import Activity
from tilenook.screens.reviewing import match_to_judge, own_seats, review_game
from tilenook.screens.visitor import Visitor
from tilenook.session.base import Session
from tilenook.session.wording import format_result
from tilenook.stats import end_card
from tilenook.stats.wording import Row

Starter = Callable[[str, Callable[[], Coroutine[Any, Any, None]]], None]


class Ending(Struct, frozen=True):
    result: str
    is_won: bool
    scores: str
    standing: tuple[Row, ...]
    """The records beaten, and the new rating."""
    bots: tuple[Row, ...]
    review: tuple[Row, ...] = ()
    reviewing: Activity | None = None


class EndingCard:
    def __init__(
        self, visitor: Visitor, session: Session, start: Starter, wake: Callable[[], None]
    ) -> None:
        self._visitor, self._session, self._start, self._wake = visitor, session, start, wake
        self.ending: Ending | None = None
        self._shown_for: object = None

    def follow(self, game_id: int) -> bool:
        """Come or go as the game stands, which may end, go on and end again. True if it did."""
        session, outcome = self._session, self._session.outcome
        wanted = (outcome, game_id, session.save_error) if outcome.finished else None
        if wanted == self._shown_for:
            return False
        self._shown_for, self.ending = wanted, None
        if wanted:
            # A guest is told nothing from the owner's store.
            own_id = None if self._visitor.guest or session.save_error else session.game_id
            self.ending = Ending(
                format_result(session),
                any(seat in outcome.winners for seat in session.here),
                end_card.format_totals(session),
                tuple(
                    end_card.standing_rows(session.store, session.rules.name, own_id, session.here)
                ),
                (end_card.bots_playing(),) if session.daily else (),
            )
        self._start("ending", partial(self._fill_in, game_id))
        return True

    async def _fill_in(self, game_id: int) -> None:
        visitor = self._visitor
        if self.ending is None:
            return
        try:
            if not game_id or (self._session.save_error and not self._session.offers_help):
                raise TilenookError(_("It has not been saved."))
            match = await visitor.in_thread(partial(match_to_judge, visitor, game_id))
            if jobs := end_card.bots_jobs(match):
                self._show(bots=(await end_card.ask_bots(visitor.engine, match, jobs),))
            review = await review_game(visitor, game_id, match, lambda a: self._show(reviewing=a))
            rows = end_card.review_rows(match, review, own_seats(visitor, game_id, match))
        except TilenookError as error:
            rows = [end_card.no_review(visitor.explain(error))]
        self._show(review=tuple(rows), reviewing=None)

    def _show(self, **parts: Any) -> None:
        self.ending = self.ending and replace(self.ending, **parts)
        self._wake()
